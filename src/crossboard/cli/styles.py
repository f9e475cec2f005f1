"""`crossboard styles`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from crossboard.api.actor import Actor
from crossboard.api.board import Board, scene_of
from crossboard.cli.common import AsJson, StyleFiles, can_print_glyphs, console, print_json
from crossboard.errors import StyleError
from crossboard.notation import Piece, QualifiedPiece
from crossboard.styles import describe, registry
from crossboard.styles.schema import Style


def styles(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME or GAN]", help="A style; a pair: chess/shogi; or a piece: shogi:+p."
        ),
    ] = None,
    style_files: StyleFiles = None,
    as_json: AsJson = False,
    as_toml: Annotated[
        bool, typer.Option("--toml", help="Print the style as a file to edit.")
    ] = False,
) -> None:
    """List the styles, or explain a style, a pair or a piece."""
    if as_toml:
        if not name:
            raise typer.BadParameter("name the style to print", param_hint="--toml")
        typer.echo(registry.toml_of(_style(name).name).encode(), nl=False)
    elif as_json:
        _print_for_a_program(name)
    elif name is None:
        known = map(registry.get_style, registry.style_names())
        rows = [(s.name, s.letter, "{}×{}".format(*s.board), s.about) for s in known]
        _print_table(("Style", "Letter", "Board", ""), rows)
    elif ":" in name:
        explain_piece(_actor(name))
    elif "/" in name:
        explain_game(*registry.styles_named(name))
    else:
        _explain_style(_style(name))


def _style(name: str) -> Style:
    """By its name or its letter."""
    if len(name) == 1 and not registry.known_name(name):
        return registry.style_for_letter(name.upper(), ())
    return registry.get_style(name)


def _print_for_a_program(name: str | None) -> None:
    if name and ":" in name:
        actor = _actor(name)
        print_json(_piece_facts(registry.get_style(actor.style), _key_of(actor)))
        return
    for style in map(_style, name.split("/", 1) if name else registry.style_names()):
        facts = {"name": style.name, "letter": style.letter, "board": style.board}
        pieces = [_piece_facts(style, key) for key in style.pieces]
        notes = list(describe.style_notes(style))
        print_json(facts | {"about": style.about, "pieces": pieces, "notes": notes})


def _piece_facts(style: Style, key: str) -> dict[str, object]:
    rule = style.pieces[key]
    notes = list(describe.piece_notes(style, rule))
    return {"piece": key, "name": rule.name, "betza": rule.moves, "notes": notes}


def _key_of(actor: Actor) -> str:
    actor.describe()  # This refuses a piece that the style lacks.
    return registry.get_style(actor.style).key_of(actor.piece) or actor.letter


def _actor(text: str) -> Actor:
    """From GAN, or from QPI, which gives the style by its letter."""
    if text.index(":") > 1:
        return Actor.parse(text)
    short = QualifiedPiece.parse(text)
    return Actor(registry.style_for_letter(short.style, [short.piece]).record_name, short.piece)


def explain_game(first: Style, second: Style) -> None:
    from crossboard.styles.describe_pair import pair_notes

    if first is second:
        _explain_style(first)
        return
    console().print(f"{first.name} against {second.name}\n", style="bold")
    try:
        _print_start(first, second)
    except StyleError as error:
        console().print(f"It has no usual start, since {error}.\n")
    console().print("\n".join(pair_notes(first, second)))
    _print_named_starts(first, second)
    for style in first, second:
        console().print(f"\n{style.name}", style="bold")
        _print_pieces(style)
        console().print("\n".join(describe.own_notes(style)))
    example = Actor(second.record_name, Piece(next(iter(second.pieces))[-1], "second"))
    console().print(f"\nFor a piece's moves as a diagram: crossboard styles {example}", style="dim")


def _explain_style(style: Style) -> None:
    console().print(f"{style.name} ({style.letter})  {style.about}\n", style="bold")
    with suppress(StyleError):  # One army of a game may be too large to meet itself.
        _print_start(*registry.game_named(style))
    _print_pieces(style)
    console().print("\n" + "\n".join(describe.style_notes(style)))
    _print_named_starts(*registry.game_named(style))


def _print_named_starts(first: Style, second: Style) -> None:
    from crossboard.styles.named_starts import SHUFFLED, named_starts

    with suppress(StyleError):
        rows = [
            (each.name, "" if each.score is None else f"{each.score:.0%}", each.about)
            for each in named_starts(first, second)[1:]
        ]
        if first.shuffled or second.shuffled:
            rows.append((SHUFFLED, "", "by chance, as in a new game; or give its number"))
        if rows:
            console().print()
            _print_table(("--start", f"{first.title} scores" * any(r[1] for r in rows), ""), rows)


def _print_start(first: Style, second: Style) -> None:
    from crossboard.view.terminal import board_text

    scene = scene_of(Board.start(first, second))
    console().print(board_text(scene, letters=not can_print_glyphs()), end="\n\n")


def _print_pieces(style: Style) -> None:
    rows = [
        (key, rule.name, rule.moves, "; ".join(describe.piece_notes(style, rule)))
        for key, rule in style.pieces.items()
    ]
    _print_table(("Piece", "Name", "Betza", ""), rows)


def explain_piece(actor: Actor, faces_down: bool = False) -> None:
    style = registry.get_style(actor.style)
    rule = style.pieces[_key_of(actor)]
    console().print(f"{actor}: {actor.describe()}", style="bold")
    console().print("\n".join([f"Betza: {rule.moves}", *describe.piece_notes(style, rule)]))
    console().print("\n" + describe.diagram(actor.piece, rule, faces_down))


def _print_table(titles: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    from rich.table import Table

    table = Table(*titles, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console().print(table, soft_wrap=False)
