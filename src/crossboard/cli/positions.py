"""`crossboard moves` and `crossboard perft`."""

from typing import Annotated

import typer

from crossboard.api.board import Board
from crossboard.cli.common import AsJson, StartName, StyleFiles, complain, names_styles, print_json
from crossboard.errors import SetupError
from crossboard.live.first_position import require_playable
from crossboard.styles import registry

Position = Annotated[
    str,
    typer.Argument(
        metavar="FEEN", help="A FEEN, FEN or SFEN; or styles, as in chess or chess/shogi."
    ),
]
Styles = Annotated[
    str | None,
    typer.Option("--style", metavar="FIRST[/SECOND]", help="The styles, if the position misleads."),
]


def board_of(position: str, styles: str | None = None, start: str | None = None) -> Board:
    if names_styles(position):
        return Board.start(position, named=start)
    if start is not None:
        raise SetupError("--start and --fair go with the names of two styles, as in chess/shogi")
    first, _, second = (styles or "").partition("/")
    if first and not second:
        return Board(position, *registry.game_named(first))
    return Board(position, first or None, second or None)


def first_board(styles: str | None, position: str | None, start: str | None) -> Board:
    """Where a new game starts."""
    if position is None:
        return Board.start(*registry.styles_named(styles), named=start)
    if start is not None:
        raise SetupError("give --position or name a start, not both")
    return require_playable(board_of(position, styles), position)


def moves(
    position: Position,
    names: Annotated[bool, typer.Option("--names", help="Add each side's own notation.")] = False,
    styles: Styles = None,
    style_files: StyleFiles = None,
    as_json: AsJson = False,
    start: StartName = None,
) -> None:
    """List the legal moves in a position, one a line, in PAN."""
    board = board_of(position, styles, start)
    for action in sorted(board.legal_moves(), key=str):
        if as_json:
            print_json({"move": str(action), "name": board.name_move(action)})
        else:
            print(f"{action}\t{board.name_move(action)}" if names else action)
    if outcome := board.outcome():
        complain(f"the game is over: {outcome.reason}")


def perft(
    position: Position,
    depth: Annotated[int, typer.Argument(min=0, help="How many plies deep.")],
    divide: Annotated[bool, typer.Option("--divide", help="Count under each first move.")] = False,
    styles: Styles = None,
    style_files: StyleFiles = None,
    as_json: AsJson = False,
    start: StartName = None,
) -> None:
    """Count the lines of legal moves from a position."""
    board, counts = board_of(position, styles, start), {}
    for action in sorted(board.legal_moves(), key=str) if divide and depth else ():
        board.push(action)
        counts[str(action)] = count = board.perft(depth - 1)
        board.pop()
        if not as_json:
            print(f"{action}\t{count}")
    total = sum(counts.values()) if counts else board.perft(depth)
    if as_json:
        print_json({"depth": depth, "count": total} | ({"moves": counts} if divide else {}))
    else:
        print(total)
