"""From a position and its styles to what a picture shows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product

from crossboard.errors import ConversionError
from crossboard.notation import SIDES, Action, Piece, Position
from crossboard.notation.piece import EPIN
from crossboard.notation.side import in_case
from crossboard.present import glyphs
from crossboard.rules.board import BaseBoard
from crossboard.styles import betza, registry
from crossboard.styles.schema import Style
from crossboard.view.scene import Army, Figure, Held, Point, Scene, Way

Styles = tuple[Style | None, Style | None]
Hand = Sequence[Held]


class _Pieces(Mapping[Point, Figure]):
    """Taken from a FEEN when first asked for. A page, which has thousands, never asks."""

    def __init__(self, feen: str, styles: Styles) -> None:
        self._feen, self._styles = feen, styles

    @cached_property
    def _figures(self) -> dict[Point, Figure]:
        pieces = Position.parse(self._feen).pieces()
        return {(at.file, at.rank): figure_of(piece, self._styles) for at, piece in pieces}

    def __getitem__(self, point: Point) -> Figure:
        return self._figures[point]

    def __iter__(self) -> Iterator[Point]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)


def scene_of(board: BaseBoard) -> Scene:
    first, second = styles = board.styles
    royal = board.royal_square(board.turn) if board.is_check() else None
    return scene_from(
        board.width,
        board.height,
        board.feen(),
        styles,
        (first.name, second.name),
        board.last_action,
        (royal.file, royal.rank) if royal else None,
    )


def scene_without_rules(
    position: Position, styles: Styles, names: Sequence[str], last: Action | None = None
) -> Scene:
    """For unknown styles, and for positions that the rules refuse."""
    if len(position.layers) > 1:
        raise ConversionError(f"a board with layers cannot be drawn: {position}")
    width, height = max(map(len, position.layers[0])), len(position.layers[0])
    return scene_from(width, height, str(position), styles, tuple(names), last)


def lone_piece(style_name: str, piece: Piece) -> Scene:
    style = registry.get_style(style_name)
    position = Position([[[piece]]], ({}, {}), (style.letter, style.letter), piece.side)
    return scene_without_rules(position, (style, style), [style.name] * 2)


def scene_from(
    width: int,
    height: int,
    feen: str,
    styles: Styles,
    names: tuple[str, ...],
    last: Action | None = None,
    check: Point | None = None,
) -> Scene:
    _, hands, turn = feen.split(" ")
    held, checks = _hands(hands, styles)
    armies, pieces = armies_of(styles, names, width, height), _Pieces(feen, styles)
    side = int(turn[0].islower())
    return Scene(width, height, armies, pieces, held, side, feen, _ends(last), check, (), checks)


@lru_cache(maxsize=16_384)
def _ends(action: Action | None) -> tuple[Point, ...]:
    ends = (action.origin, action.target) if action else ()
    return tuple((at.file, at.rank) for at in ends if at)


@lru_cache(maxsize=4096)
def _hands(field: str, styles: Styles) -> tuple[tuple[Hand, Hand], tuple[int, int]]:
    """From a FEEN's middle field: what each side holds, and how many checks it has given."""
    (first, first_checks), (second, second_checks) = (
        _hand(text, side, styles) for side, text in enumerate(field.split("/"))
    )
    return (first, second), (first_checks, second_checks)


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
                piece = Piece.parse(name + ("'" if foreign else "")).for_side(SIDES[side])
                figures[str(piece)] = figure_of(piece, styles)
    return figures


def figures_in(feens: Iterable[str], styles: Styles) -> Mapping[str, Figure]:
    """Like `figures_of`, with any pieces of these positions that the styles do not have."""
    tokens = {token for feen in feens for token in re.findall(EPIN, feen.rpartition(" ")[0])}
    plain = sorted(token.replace("^", "") for token in tokens)
    return {
        **figures_of(styles),
        **{token: figure_of(Piece.parse(token), styles) for token in plain},
    }


def _army(styles: Styles, name: str, side: int, width: int, height: int) -> Army:
    """A square zone that holds the royal piece is drawn as a palace, and one that ends in the
    middle and holds other pieces, as a river."""
    style = styles[side]
    if style is None:
        return Army(name, "token", drops=True)
    palace = river = None
    for rule in style.pieces.values():
        zone = style.zones.get(rule.stays_in or "")
        points = zone.points(side, width, height) if zone else ()
        if rule.royal and points:
            (left, near), (right, far) = corners = min(points), max(points)
            palace = corners if right - left < width - 1 and right - left == far - near else palace
        elif zone and zone.ranks == (1, "middle") and height > 1:
            river = (height + 1) // 2
    goal = diagonals = frozenset[Point]()
    if style.endings.goal:
        goal = style.zones[style.endings.goal.zone].points(side, width, height)
    zone = style.zones.get(style.promotion.zone or "")
    if style.art == "sittuyin" and zone and (zone.squares or zone.diagonals):
        diagonals = zone.points(side, width, height)
    checks, token = _checks_to_win(styles, side), _check_token(styles, side)
    markings = palace, river, goal, diagonals
    return Army(name, style.art, *markings, checks, token, style.plays_from_hand, style.notation)


def _checks_to_win(styles: Styles, side: int) -> int | None:
    style, other = styles[side], styles[1 - side]
    return style.endings.checks if style and other and other.royal_key else None


def _check_token(styles: Styles, side: int) -> str | None:
    """A hand keeps each check as the other side's royal piece. One that was taken has its ^."""
    other = styles[1 - side]
    key = other.royal_key if other and _checks_to_win(styles, side) else None
    return key and in_case(key, SIDES[1 - side])


@lru_cache(maxsize=4096)
def _hand(text: str, side: int, styles: Styles) -> tuple[Hand, int]:
    counts = {token: int(count or 1) for count, token in re.findall(rf"(\d*)({EPIN})", text)}
    checks = counts.pop(_check_token(styles, side), 0)
    style, hand = styles[side], {Piece.parse(token): count for token, count in counts.items()}
    order = {key: number for number, key in enumerate(style.pieces)} if style else {}
    drops = style is None or style.plays_from_hand
    return [
        Held(figure_of(piece, styles), hand[piece], drops and piece.side == SIDES[side])
        for piece in sorted(hand, key=lambda piece: (order.get(piece.letter, 99), str(piece)))
    ], checks


@lru_cache(maxsize=4096)
def figure_of(piece: Piece, styles: Styles) -> Figure:
    side = SIDES.index(piece.side)
    style = styles[side != piece.foreign]
    key = style and style.key_of(piece)
    if not style or not key:
        label = piece.state + piece.letter
        return Figure("token", label, label, f"piece {label}", side, piece.state == "+")
    rule = style.pieces[key]
    art, glyph = glyphs.look_of(style, key, side)
    image = rule.image[side] if isinstance(rule.image, tuple) else rule.image
    promoted = len(key) > 1 or rule.demotes_to is not None
    # A move names janggi's elephant E, though a position has it as B.
    label = (rule.san_letter or key) if len(key) == 1 else key.lstrip("-")
    usual = [pattern for pattern, zone in rule.patterns() if not zone]
    rare = [*(pattern for pattern, zone in rule.patterns() if zone), *rule.first_moves()]
    if style.is_castling_king(rule):
        rare += betza.parse("sR")
    return Figure(
        art, glyph, label, rule.name, side, promoted, _ways(usual), _ways(rare), image or ""
    )


def _ways(patterns: Iterable[betza.MovePattern]) -> tuple[Way, ...]:
    return tuple(Way(*p.step, p.reach, p.moves, p.captures, bool(p.hops)) for p in patterns)
