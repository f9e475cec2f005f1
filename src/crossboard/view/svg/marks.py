"""Arrows, and frames round marked squares."""

from math import atan2, degrees, hypot

from crossboard.view.scene import Mark
from crossboard.view.svg.layout import Layout
from crossboard.view.svg.markup import element, number, placed

_COLOURS = {"green": "#12802c", "red": "#cf2318", "yellow": "#ffd21f", "blue": "#1559c7"}
_GREYS = {"green": "#555555", "red": "#000000", "yellow": "#ffffff", "blue": "#a0a0a0"}
_SHAFT, _HEAD, _HEAD_LENGTH = 8, 23, 38  # The widths are from the arrow's middle line.
# An arrow stops short of both centres, so that the pieces there can still be read.
_TAIL_GAP, _TIP_GAP = 26, 12


def mark_shape(layout: Layout, mark: Mark) -> str:
    """In the picture's coordinates. It keeps within the rectangle of its two squares."""
    colour = (_GREYS if layout.monochrome else _COLOURS)[mark.colour]
    # An edge of the opposite tone keeps it clear of any square or piece beneath.
    is_pale = mark.colour == "yellow" or (layout.monochrome and mark.colour == "blue")
    edge = "#6b4a00" if is_pale else "#ffffff"
    x, y = layout.centre(mark.origin)
    if mark.origin == mark.target:
        return element("g", _frame(layout, colour, edge), class_="cb-mark", transform=placed(x, y))
    to_x, to_y = layout.centre(mark.target)
    return element(
        "path",
        class_="cb-arrow",
        d=_arrow(hypot(to_x - x, to_y - y)),
        transform=f"{placed(x, y)} rotate({number(degrees(atan2(to_y - y, to_x - x)))})",
        fill=colour,
        fill_opacity=1 if layout.monochrome else 0.85,
        stroke=edge,
        stroke_width=2.5 if layout.monochrome else 2,
        stroke_opacity=1 if layout.monochrome else 0.7,
        stroke_linejoin="round",
    )


def _arrow(length: float) -> str:
    """Pointing along the x axis."""
    tip, neck = number(length - _TIP_GAP), number(length - _TIP_GAP - _HEAD_LENGTH)
    return (
        f"M{_TAIL_GAP} {_SHAFT}a{_SHAFT} {_SHAFT} 0 0 1 0 {-2 * _SHAFT}"
        f"H{neck}V{-_HEAD}L{tip} 0L{neck} {_HEAD}V{_SHAFT}Z"
    )


def _frame(layout: Layout, colour: str, edge: str) -> str:
    corner = 16 if layout.on_intersections else 10
    return "".join(
        element(
            "rect",
            x=-45,
            y=-45,
            width=90,
            height=90,
            rx=corner,
            fill="none",
            stroke=paint,
            stroke_width=width,
        )
        for paint, width in ((edge, 10), (colour, 6.5))
    )
