"""From a position and its styles to what a picture shows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product

from crossboard.errors import ConversionError
from crossboard.notation import SIDES, Action, Piece, Position, Square
from crossboard.notation.piece import EPIN
from crossboard.notation.side import in_case
from crossboard.rules.board import BaseBoard
from crossboard.styles import registry
from crossboard.styles.schema import Style
from crossboard.view.scene import Army, Figure, Held, Point, Scene

Styles = tuple[Style | None, Style | None]


def scene_of(board: BaseBoard) -> Scene:
    royal = board.royal_square(board.turn)
    return _scene(
        (board.width, board.height),
        board.pieces().items(),
        [board.hand(side) for side in SIDES],
        board.styles,
        [style.name for style in board.styles],
        SIDES.index(board.turn),
        board.feen(),
        board.last_action,
        (royal.file, royal.rank) if royal and board.is_check() else None,
    )


def scene_without_rules(
    position: Position, styles: Styles, names: Sequence[str], last: Action | None = None
) -> Scene:
    """For unknown styles, and for positions that the rules refuse."""
    if len(position.layers) > 1:
        raise ConversionError(f"a board with layers cannot be drawn: {position}")
    size = max(map(len, position.layers[0])), len(position.layers[0])
    hands, turn = [dict(hand) for hand in position.hands], SIDES.index(position.turn)
    return _scene(size, position.pieces(), hands, styles, names, turn, str(position), last, None)


def lone_piece(style_name: str, piece: Piece) -> Scene:
    style = registry.get_style(style_name)
    position = Position([[[piece]]], ({}, {}), (style.letter, style.letter), piece.side)
    return scene_without_rules(position, (style, style), [style.name] * 2)


def _scene(
    size: tuple[int, int],
    pieces: Iterable[tuple[Square, Piece]],
    hands: Sequence[dict[Piece, int]],
    styles: Styles,
    names: Sequence[str],
    turn: int,
    feen: str,
    last: Action | None,
    check: Point | None,
) -> Scene:
    held, checks = [], []
    for side, hand in enumerate(hands):
        pieces_held = {p: n for p, n in hand.items() if not _is_check_given(p, side, styles)}
        held.append(_hand(pieces_held, side, styles))
        checks.append(sum(hand.values()) - sum(pieces_held.values()))
    moved = [at for at in (last.origin, last.target) if at] if last else []
    return Scene(
        *size,
        armies_of(styles, tuple(names), *size),
        {(at.file, at.rank): _figure(piece, styles) for at, piece in pieces},
        (held[0], held[1]),
        turn,
        feen,
        [(at.file, at.rank) for at in moved],
        check,
        checks_given=(checks[0], checks[1]),
    )


@lru_cache(maxsize=256)
def armies_of(styles: Styles, names: tuple[str, ...], width: int, height: int) -> tuple[Army, Army]:
    first, second = (_army(styles, names[side], side, width, height) for side in (0, 1))
    return first, second


@lru_cache(maxsize=64)
def figures_of(styles: Styles) -> Mapping[str, Figure]:
    """Each side's pieces, and those that it could have in the other's style."""
    figures = {}
    for foreign, side in product((False, True), (0, 1)):
        style = styles[side != foreign]
        for key, rule in style.pieces.items() if style else ():
            for name in key, *rule.also_written:
                piece = Piece.parse(name + "'" * foreign).for_side(SIDES[side])
                figures[str(piece)] = _figure(piece, styles)
    return figures


def figures_in(feens: Iterable[str], styles: Styles) -> Mapping[str, Figure]:
    """Like `figures_of`, with any pieces of these positions that the styles do not have."""
    tokens = {token for feen in feens for token in re.findall(EPIN, feen.rpartition(" ")[0])}
    plain = sorted(token.replace("^", "") for token in tokens)
    return {**figures_of(styles), **{token: _figure(Piece.parse(token), styles) for token in plain}}


def _army(styles: Styles, name: str, side: int, width: int, height: int) -> Army:
    """The zone that holds the royal piece is drawn as a palace, and one that ends in the middle
    and holds other pieces, as a river."""
    style = styles[side]
    if style is None:
        return Army(name, "token", drops=True)
    palace = river = None
    for rule in style.pieces.values():
        zone = style.zones.get(rule.stays_in or "")
        points = zone.points(side, width, height) if zone else ()
        if rule.royal and points:
            palace = min(points), max(points)
        elif zone and zone.ranks == (1, "middle") and height > 1:
            river = (height + 1) // 2
    goal = diagonals = frozenset[Point]()
    if style.endings.goal:
        goal = style.zones[style.endings.goal.zone].points(side, width, height)
    zone = style.zones.get(style.promotion.zone or "")
    if style.art == "sittuyin" and zone and (zone.squares or zone.diagonals):
        diagonals = zone.points(side, width, height)
    checks, other = _checks_to_win(styles, side), styles[1 - side]
    token = (
        in_case(other.royal_key, SIDES[1 - side]) if checks and other and other.royal_key else None
    )
    return Army(name, style.art, palace, river, goal, diagonals, checks, token, style.drops)


def _checks_to_win(styles: Styles, side: int) -> int | None:
    style, other = styles[side], styles[1 - side]
    return style.endings.checks if style and other and other.royal_key else None


def _is_check_given(piece: Piece, side: int, styles: Styles) -> bool:
    """A hand keeps each check as the other side's royal piece. One that was taken has its ^."""
    other = styles[1 - side]
    if not other or not _checks_to_win(styles, side):
        return False
    is_theirs = piece.side != SIDES[side] and not piece.foreign
    return is_theirs and not piece.royal and other.key_of(piece) == other.royal_key


def _hand(hand: dict[Piece, int], side: int, styles: Styles) -> list[Held]:
    style = styles[side]
    order = {key: number for number, key in enumerate(style.pieces)} if style else {}
    return [
        Held(
            _figure(piece, styles),
            hand[piece],
            piece.side == SIDES[side] and (style is None or style.drops),
        )
        for piece in sorted(hand, key=lambda piece: (order.get(piece.letter, 99), str(piece)))
    ]


@lru_cache(maxsize=4096)
def _figure(piece: Piece, styles: Styles) -> Figure:
    side = SIDES.index(piece.side)
    style = styles[side != piece.foreign]
    key = style and style.key_of(piece)
    if not style or not key:
        label = piece.state + piece.letter
        return Figure("token", label, label, f"piece {label}", side, piece.state == "+")
    rule = style.pieces[key]
    glyph = rule.glyph[side] if isinstance(rule.glyph, tuple) else rule.glyph
    promoted = len(key) > 1 or rule.demotes_to is not None
    # A move names janggi's elephant E, though a position has it as B.
    label = (rule.san_letter or key) if len(key) == 1 else key.lstrip("-")
    return Figure(style.art, glyph or key, label, rule.name, side, promoted)
