"""The tray on each side of the board: whose it is, whose turn it is, and what is in hand."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from crossboard.view.scene import Held
from crossboard.view.svg.backdrop import CAPTION, PAPER
from crossboard.view.svg.layout import TRAY_HEIGHT, Layout
from crossboard.view.svg.lettering import fitting_size, latin, spelling, text_width
from crossboard.view.svg.markup import Symbols, element, placed
from crossboard.view.svg.pieces import PieceSet

MIDDLE = TRAY_HEIGHT / 2
_REACH = 64
"""How far a held piece and its badge go from their centre, before they are scaled."""
_PADDING = 8
_TURN_MARK_WIDTH = 42
_NAME_SIZE = 24
_LONGEST_NAME = 20
_SLOT = 112
_CHECKS_REACH = 84
"""Half the width of the count of checks."""
_CHECKS_RED = "#b3201a"
_DROPPABLE_SCALE = 0.8
_TROPHY_SCALE = 0.56
_TROPHY_OPACITY = 0.6


class Item(NamedTuple):
    """Something in a tray, which paints no farther than `reach` from its centre at `x`."""

    markup: str
    look: Hashable
    x: float
    reach: float


def tray_transform(layout: Layout, side: int) -> str:
    """What takes a tray's own coordinates, which the rest of this module uses, to the picture's."""
    return placed(layout.margin, layout.tray_tops[side], layout.tray_scale)


def empty_trays(symbols: Symbols, layout: Layout) -> str:
    return "".join(
        element("g", _empty_tray(symbols, layout, side), transform=tray_transform(layout, side))
        for side in (0, 1)
        if layout.has_trays
    )


def _empty_tray(symbols: Symbols, layout: Layout, side: int) -> str:
    name, size = _name(layout, side)
    x = layout.tray_width - _TURN_MARK_WIDTH - text_width(name, size) / 2
    paint = {"fill": "none", "stroke": "#888888"} if layout.monochrome else {"fill": "#e6dac2"}
    tray = element(
        "rect", class_="cb-tray", width=layout.tray_width, height=TRAY_HEIGHT, rx=8, **paint
    )
    caption = latin(symbols, name, x, MIDDLE - 2, size)
    return tray + element("g", caption, class_="cb-tray-name", fill=CAPTION)


def turn_mark(layout: Layout) -> Item:
    x = layout.tray_width - _TURN_MARK_WIDTH / 2 - 2
    dot = element("circle", cx=x, cy=MIDDLE, r=9, fill="#4c8f1f", stroke="#fff", stroke_width=2)
    return Item(dot, "turn", x, 12)


def checks(symbols: Symbols, layout: Layout, side: int, given: int) -> Item:
    """The count of checks, beside the name of a side that wins by them."""
    text, half = f"checks {given}/{layout.armies[side].checks_to_win}", _CHECKS_REACH - 4
    paper, ink = (_CHECKS_RED, "#ffffff") if given else (PAPER, CAPTION)
    plate = element(
        "rect", x=-half, y=-22, width=2 * half, height=44, rx=22, fill=paper, stroke=CAPTION
    )
    count = latin(symbols, text, 0, -1, fitting_size(text, 26, 2 * half - 22))
    x = _name_left(layout, side) - _PADDING - _CHECKS_REACH
    parts = plate + element("g", count, fill=ink)
    markup = element("g", parts, class_="cb-checks", transform=placed(x, MIDDLE))
    return Item(markup, markup, x, _CHECKS_REACH)


def held_pieces(
    symbols: Symbols, pieces: PieceSet, layout: Layout, side: int, hand: Sequence[Held]
) -> Iterator[Item]:
    """Pieces to drop come first and large, then trophies. All shrink if they would not fit."""
    hand = sorted(hand, key=lambda held: not held.droppable)
    scales = [_DROPPABLE_SCALE if held.droppable else _TROPHY_SCALE for held in hand]
    room = _name_left(layout, side) - 2 * _PADDING
    if layout.armies[side].checks_to_win:
        room -= 2 * _CHECKS_REACH + _PADDING
    squeeze = room / max(room, _SLOT * sum(scales))
    left: float = _PADDING
    for held, full_scale in zip(hand, scales, strict=True):
        scale = full_scale * squeeze
        opacity = 1 if held.droppable else _TROPHY_OPACITY
        drawn = element("use", href=pieces.link(held.figure), opacity=opacity)
        drawn += _badge(symbols, held)
        x = left + 48 * scale
        markup = element("g", drawn, class_="cb-held", transform=placed(x, MIDDLE, scale))
        yield Item(markup, (drawn, scale), x, _REACH * scale)
        left += _SLOT * scale


def _name_left(layout: Layout, side: int) -> float:
    return layout.tray_width - _TURN_MARK_WIDTH - text_width(*_name(layout, side))


def _name(layout: Layout, side: int) -> tuple[str, float]:
    name = spelling(layout.armies[side].style)
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    return name, fitting_size(name, _NAME_SIZE, layout.tray_width / 5)


def _badge(symbols: Symbols, held: Held) -> str:
    if held.count < 2:
        return ""
    count = str(held.count)
    paper, ink, radius = ("#1c140c", "#fff", 19) if held.droppable else ("#f6f0e4", "#4a3d2e", 22)
    disc = element("circle", cx=40, cy=26, r=radius, fill=paper, stroke=ink, stroke_width=2)
    size = fitting_size(count, 1.55 * radius, 1.5 * radius)
    return disc + element("g", latin(symbols, count, 40, 26, size), fill=ink)
