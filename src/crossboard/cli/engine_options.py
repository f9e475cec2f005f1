"""The options of the commands that run an engine."""

from typing import Annotated

import typer

from crossboard.cli.groups import Group

EngineCommand = Annotated[
    str | None,
    typer.Option(
        "--engine", metavar="COMMAND", help="A UCI, USI or UCCI program; else the built-in one."
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set one of the engine's options."),
]
Seconds = Annotated[float | None, typer.Option(metavar="N", help="Think this long for a move.")]
Nodes = Annotated[int | None, typer.Option(min=1, metavar="N", help="Search this many nodes.")]
Depth = Annotated[int | None, typer.Option(min=1, metavar="N", help="Search this many plies deep.")]
NodesAMove = Annotated[int, typer.Option(min=1, metavar="N", help="Search this many nodes a move.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Another number gives other games.")]
Position = Annotated[
    str | None, typer.Option(metavar="FEEN", help="Start from this FEEN, FEN or SFEN.")
]


def _limits(
    seconds: Seconds = None, nodes: Nodes = None, depth: Depth = None
) -> dict[str, float | None]:
    return {"seconds": seconds, "nodes": nodes, "depth": depth}


Limits = Annotated[dict[str, float | None], Group(_limits)]
