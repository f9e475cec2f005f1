"""The empty board that suits a pair of armies, and the highlights that go on it."""

from collections.abc import Iterable

from crossboard.notation.square import file_name
from crossboard.view.labels import files_by_edge, shogi_ranks
from crossboard.view.scene import slopes
from crossboard.view.svg.layout import CELL, Layout
from crossboard.view.svg.lettering import fitting_size, kanji, latin
from crossboard.view.svg.markup import Symbols, element, number, placed

PAPER = "#f6f0e4"
CAPTION = "#6b5b47"
_LINE = "#5a3d1c"
_WOOD = "#e9bf76"
_WATER = "#5b9fc4"
_PALACE = "#a8321f"
_GOAL = "#ffc21a"
_CHESS_SQUARES = ("#efdab4", "#b88b62")
# Paler, so that wedges, discs, palaces and rivers still stand out.
_SHARED_SQUARES = ("#ecd09c", "#d2a56a")

Segment = tuple[float, float, float, float]
"""From one (file, rank) to another. Halves are the edges between squares."""


def backdrop(symbols: Symbols, layout: Layout) -> str:
    paper = element("rect", class_="cb-paper", width=layout.width, height=layout.height, fill=PAPER)
    board = _bare_board(symbols, layout) + _surface(
        layout, fill="none", stroke=_LINE, stroke_width=3
    )
    coordinates = _coordinates(symbols, layout) if layout.coordinates else ""
    return paper + board + _goals(layout) + coordinates


def tight_backdrop(symbols: Symbols, layout: Layout) -> str:
    """For a screen: no margin, the corner at the origin, and coordinates inside the squares."""
    board = symbols.use(_bare_board(symbols, layout) + _goals(layout))
    board += _inner_coordinates(symbols, layout)
    return element("g", board, transform=placed(-layout.left, -layout.top))


def last_move_mark(layout: Layout) -> str:
    if layout.monochrome:  # A tint would pass for a dark square.
        corners = "M-46-26v-20h20M26-46h20v20M46 26v20h-20M-26 46h-20v-20"
        return element("path", d=corners, fill="none", stroke="#000", stroke_width=3)
    corner = 16 if layout.on_intersections else 0
    return element(
        "rect", x=-50, y=-50, width=CELL, height=CELL, rx=corner, fill="#8db82a", fill_opacity=0.5
    )


def check_mark(layout: Layout) -> str:
    """A glow, built of rings. It must show round a wedge or a disc that hides its middle."""
    if layout.on_intersections:
        rings = [element("circle", r=radius) for radius in range(59, 45, -2)]
    else:
        rings = [
            element("rect", x=-half, y=-half, width=2 * half, height=2 * half, rx=(50 - half) * 5)
            for half in range(50, 33, -2)
        ]
    opacity = 0.06 if layout.monochrome else 0.2
    return element("g", "".join(rings), fill="#ee1408", fill_opacity=opacity)


def _bare_board(symbols: Symbols, layout: Layout) -> str:
    return _lined_board(symbols, layout) if layout.on_intersections else _squared_board(layout)


def _surface(layout: Layout, **paint: str | float) -> str:
    width, height = layout.board_width, layout.board_height
    return element("rect", x=layout.left, y=layout.top, width=width, height=height, **paint)


def _lines(layout: Layout, segments: Iterable[Segment], **paint: str | float) -> str:
    path = "".join(
        f"M{number(layout.x(file))} {number(layout.y(rank))}"
        f"L{number(layout.x(to_file))} {number(layout.y(to_rank))}"
        for file, rank, to_file, to_rank in segments
    )
    return element("path", d=path, fill="none", **paint) if path else ""


def _rivers(layout: Layout) -> list[float]:
    """The edges between ranks where a side's bank ends. Usually both sides share one."""
    banks = {
        layout.ranks - army.river if side else army.river
        for side, army in enumerate(layout.armies)
        if army.river is not None
    }
    return [bank - 0.5 for bank in sorted(banks) if 0 < bank < layout.ranks]


def _palaces(layout: Layout) -> list[Segment]:
    """Each palace, from its lowest file and rank to its highest."""
    corners = (army.palace for army in layout.armies if army.palace is not None)
    return [(min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in corners]


def _diagonals(boxes: list[Segment]) -> list[Segment]:
    return [line for a, b, c, d in boxes for line in ((a, b, c, d), (a, d, c, b))]


def _squared_board(layout: Layout) -> str:
    arts = {army.art for army in layout.armies}
    if arts <= {"chess", "token"}:
        board = _chequers(layout, *_CHESS_SQUARES)
    elif "chess" in arts:
        board = _chequers(layout, *_SHARED_SQUARES)
    else:
        board = _surface(layout, fill=_WOOD)
    if not arts <= {"chess", "token"}:
        board += _grid(layout, opacity=0.35 if "chess" in arts else 0.9)
    if arts == {"shogi"} and (layout.files, layout.ranks) == (9, 9):
        board += "".join(
            element("circle", cx=layout.x(file), cy=layout.y(rank), r=5.5, fill=_LINE)
            for file in (2.5, 5.5)
            for rank in (2.5, 5.5)
        )
    board += _promotion_lines(layout)
    return board + _palaces_on_squares(layout) + _rivers_on_squares(layout)


def _promotion_lines(layout: Layout) -> str:
    lines = [
        (file - 0.5, rank - slope / 2, file + 0.5, rank + slope / 2)
        for (file, rank), slope in slopes(layout.armies).items()
    ]
    return _lines(layout, lines, class_="cb-diagonals", stroke=_LINE, stroke_width=2.2)


def _goals(layout: Layout) -> str:
    """Each goal is tinted, inside a border that is chequered like a finishing line."""
    goal = layout.armies[0].goal | layout.armies[1].goal
    if not goal:
        return ""
    points = sorted(goal)
    squares = [(file - 0.5, rank, file + 0.5, rank) for file, rank in points]
    tint = _lines(layout, squares, stroke=_GOAL, stroke_width=CELL, stroke_opacity=0.25)
    edges = [
        (file + (x - y) / 2, rank + (y - x) / 2, file + (x + y) / 2, rank + (y + x) / 2)
        for file, rank in points
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (file + x, rank + y) not in goal
    ]
    border = _lines(layout, edges, stroke="#2a1c10", stroke_width=5.5, stroke_linecap="square")
    border += _lines(
        layout, edges, stroke="#ffffff", stroke_width=3, stroke_dasharray=10, stroke_dashoffset=15
    )
    return element("g", border if layout.monochrome else tint + border, class_="cb-goal")


def _chequers(layout: Layout, light: str, dark: str) -> str:
    # One dashed line a rank, where a rectangle a square would swell a large board's picture.
    rows = [(rank % 2 - 0.5, rank, layout.files - 0.5, rank) for rank in range(layout.ranks)]
    dashes = _lines(layout, rows, stroke=dark, stroke_width=CELL, stroke_dasharray=CELL)
    return _surface(layout, fill=light) + dashes


def _grid(layout: Layout, opacity: float) -> str:
    right, top = layout.files - 0.5, layout.ranks - 0.5
    lines = [(file - 0.5, -0.5, file - 0.5, top) for file in range(1, layout.files)]
    lines += [(-0.5, rank - 0.5, right, rank - 0.5) for rank in range(1, layout.ranks)]
    return _lines(layout, lines, stroke=_LINE, stroke_width=1.8, stroke_opacity=opacity)


def _palaces_on_squares(layout: Layout) -> str:
    boxes = [(a - 0.5, b - 0.5, c + 0.5, d + 0.5) for a, b, c, d in _palaces(layout)]
    walls = "".join(
        element(
            "rect",
            class_="cb-palace",
            x=min(layout.x(a), layout.x(c)),
            y=min(layout.y(b), layout.y(d)),
            width=(c - a) * CELL,
            height=(d - b) * CELL,
            fill=_PALACE,
            fill_opacity=0 if layout.monochrome else 0.1,
            stroke=_PALACE,
            stroke_width=3.5,
        )
        for a, b, c, d in boxes
    )
    diagonals = _diagonals(boxes)
    return walls + _lines(layout, diagonals, stroke=_PALACE, stroke_width=2.5, stroke_opacity=0.7)


def _rivers_on_squares(layout: Layout) -> str:
    waves = "q12.5-7 25 0" + "t25 0" * (4 * layout.files - 1)
    path = "".join(f"M{layout.left} {number(layout.y(rank))}{waves}" for rank in _rivers(layout))
    if not path:
        return ""
    water = element(
        "path", d=path, stroke="#777777" if layout.monochrome else _WATER, stroke_width=15
    )
    ripple = element("path", d=path, stroke="#b5dbee", stroke_width=3)
    return element("g", water + ripple, class_="cb-river", fill="none")


def _lined_board(symbols: Symbols, layout: Layout) -> str:
    """The board of xiangqi and janggi, where pieces stand on the crossings."""
    right, top = layout.files - 1, layout.ranks - 1
    rivers = _rivers(layout)
    starts = [0, *(river + 0.5 for river in rivers)]
    ends = [*(river - 0.5 for river in rivers), top]
    lines: list[Segment] = [(0, rank, right, rank) for rank in range(1, top)]
    for start, end in zip(starts, ends, strict=True):
        lines += [(file, start, file, end) for file in range(1, right)]
    edges = [(0, 0, right, 0), (right, 0, right, top), (right, top, 0, top), (0, top, 0, 0)]

    board = _surface(layout, fill=_WOOD)
    board += _lines(layout, lines, stroke=_LINE, stroke_width=2)
    palaces = _diagonals(_palaces(layout))
    board += _lines(layout, palaces, class_="cb-palace", stroke=_LINE, stroke_width=2)
    board += _lines(layout, edges, stroke=_LINE, stroke_width=4, stroke_linecap="square")
    if (layout.files, layout.ranks) == (9, 10):
        board += _starting_marks(layout)
    if layout.files >= 7:
        board += "".join(_river_names(symbols, layout, river) for river in rivers)
    return board


def _starting_marks(layout: Layout) -> str:
    """The corner marks round the points where cannons and soldiers start."""
    points = [(file, rank) for file in (1, 7) for rank in (2, 7)]
    points += [(file, rank) for file in range(0, 9, 2) for rank in (3, 6)]
    marks = [
        (file + across * 0.07, rank + up * 0.07, file + across * wide, rank + up * high)
        for file, rank in points
        for across in (-1, 1)
        if 0 <= file + across < layout.files
        for up in (-1, 1)
        for wide, high in ((0.2, 0.07), (0.07, 0.2))
    ]
    return _lines(layout, marks, stroke=_LINE, stroke_width=2, stroke_linecap="square")


def _river_names(symbols: Symbols, layout: Layout, rank: float) -> str:
    middle = layout.left + layout.board_width / 2
    characters = "".join(
        kanji(symbols, character, middle + offset * CELL, layout.y(rank), 62)
        for character, offset in zip("楚河漢界", (-2.5, -1.5, 1.5, 2.5), strict=True)
    )
    return element("g", characters, class_="cb-river", fill=_LINE, fill_opacity=0.75)


def _coordinates(symbols: Symbols, layout: Layout) -> str:
    """PAN's below and to the left; for shogi, its own as well, above and to the right."""
    away = layout.margin / 2
    left, right = layout.left - away, layout.left + layout.board_width + away
    above, below = layout.top - away, layout.top + layout.board_height + away
    size = fitting_size(str(layout.ranks), 27, layout.margin - 9)
    files, ranks = range(layout.files), range(layout.ranks)
    labels = [latin(symbols, file_name(file), layout.x(file), below - 2, 27) for file in files]
    labels += [latin(symbols, str(rank + 1), left, layout.y(rank), size) for rank in ranks]
    if layout.shogi_coordinates:
        labels += [latin(symbols, str(layout.files - f), layout.x(f), above, 25) for f in files]
        names = shogi_ranks(layout.armies, layout.ranks, layout.letters)
        labels += [_label(symbols, names[rank], right, layout.y(rank), 28) for rank in ranks]
    return element("g", "".join(labels), class_="cb-caption", fill=CAPTION)


def _inner_coordinates(symbols: Symbols, layout: Layout) -> str:
    """Those that the list of moves uses, in the corners that pieces leave free."""
    left, right = layout.left + 10, layout.left + layout.board_width - 11
    edges = layout.top + layout.board_height - 13, layout.top + 12
    by_edge = files_by_edge(layout.armies, layout.files)
    is_swapped = layout.flipped and all(by_edge)  # A single row stays where readers expect it.
    labels, size = [], 19
    for names, y in zip(by_edge, edges[:: -1 if is_swapped else 1], strict=True):
        labels += [latin(symbols, n, layout.x(file) + 41, y, size) for file, n in enumerate(names)]
    for rank in range(layout.ranks * any(army.notation == "san" for army in layout.armies)):
        x = left + 4 * (len(name := str(rank + 1)) - 1)
        labels.append(latin(symbols, name, x, layout.y(rank) - 38, size))
    for rank, name in enumerate(shogi_ranks(layout.armies, layout.ranks, layout.letters)):
        # In the corner, unless a file's name is there.
        low = layout.y(rank) + 36 - size * (len(name) - 1) / 2 * (not name.isascii())
        labels.append(_label(symbols, name, right, low - 22 * (low > edges[0] - size), size))
    return element("g", "".join(labels), fill=_LINE)


def _label(symbols: Symbols, name: str, x: float, y: float, size: float) -> str:
    """Kanji stand one under the other."""
    if name.isascii():
        return latin(symbols, name, x, y, fitting_size(name, size, size))
    top = y - size * (len(name) - 1) / 2
    return "".join(kanji(symbols, each, x, top + row * size, size) for row, each in enumerate(name))
