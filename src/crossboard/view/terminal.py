"""Boards, hands, clocks and moves as text for a terminal."""

import re
from collections.abc import Collection, Sequence

from rich.cells import cell_len
from rich.text import Text

from crossboard.notation.square import file_name
from crossboard.view import words
from crossboard.view.labels import files_by_edge, shogi_ranks
from crossboard.view.scene import ClockFace, Figure, Frame, Player, Point, Scene, slopes

Line = list[tuple[str, str]]
"""Its parts, each with its style."""

# Both can be read on a light ground and on a dark one.
_SIDE_STYLES = "bold dark_orange3", "bold deep_sky_blue3"
_DEEPEST_INDENT = 8
_JANGGI_STYLES = "bold deep_sky_blue3", "bold red3"
# Few terminals' fonts have these pieces, so they take their heirs' characters, as in books.
_HEIRS = {"ferz": "♛", "alfil": "♝", "khan": "♚"}
# Controls, the marks that reorder a line, and the halves of characters in odd file names.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """A user's text with nothing in it that a terminal would act on."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def board_text(
    scene: Scene, *, flipped: bool = False, letters: bool = False, marked: Collection[Point] = ()
) -> Text:
    """The board with its coordinates and hands. `marked` squares stand out, as a fault's do."""
    lines = _board_lines(scene, flipped, letters, marked)
    lines += [Text.assemble(*line) for line in tray_lines(scene, flipped, letters)]
    return Text("\n").join(lines)


def tray_lines(scene: Scene, flipped: bool, letters: bool) -> list[Line]:
    titles = ((1, "second "), (0, "first "))[:: -1 if flipped else 1]
    return [
        [(title, "dim"), *line] for side, title in titles for line in _tray(scene, side, letters)
    ]


def _board_lines(
    scene: Scene,
    flipped: bool,
    letters: bool,
    marked: Collection[Point] = (),
    has_moves: bool = False,
    usi: bool = False,
) -> list[Text]:
    """In letters it is a plain grid; else it has shogi's coordinates and xiangqi's river too. One
    that `has_moves` beside it has the coordinates of each side's notation."""
    way = -1 if flipped else 1
    files, margin = range(scene.width)[::way], len(str(scene.height))
    ranks = shogi_ranks(scene.armies, scene.height, letters) * (has_moves or not letters)
    river = None if letters else _river(scene)

    def heading(names: Sequence[str]) -> Text:
        return Text(" " * (margin + 1) + " ".join(f"{names[file]:>2}" for file in files), "dim")

    in_pan = [file_name(file) for file in range(scene.width)]
    by_edge = files_by_edge(scene.armies, scene.width) if has_moves or ranks else ([], [])
    near, far = ([] if names == in_pan else names for names in by_edge[::way])
    near, far = (near, far) if near and far else ([], near or far)
    lines = [heading(far)] if far else []
    for rank in range(scene.height)[::-way]:
        line = Text().append(f"{rank + 1:>{margin}} ", "dim")
        for file in files:
            line.append(_square(scene, (file, rank), letters, (file, rank) in marked))
        if ranks:
            line.append(" " + ranks[rank], "dim")
        if ranks and usi:
            line.append(" " + file_name(scene.height - 1 - rank), "dim")
        line.rstrip()
        lines.append(line)
        if rank + flipped == river:
            lines.append(heading("~" * scene.width))
    return [*lines, *map(heading, filter(None, (near, in_pan)))]


def _river(scene: Scene) -> int | None:
    """How many ranks lie below the river, if it runs between two."""
    banks = {army.river for army in scene.armies}
    return scene.height // 2 if scene.height / 2 in banks else None


def _square(scene: Scene, point: Point, letters: bool, is_marked: bool) -> Text:
    figure = scene.pieces.get(point)
    name = piece_name(figure, letters) if figure else _ground(scene, point)
    style = _side_style(scene, figure.side) if figure else "dim"
    if is_marked or point == scene.check:
        style = "bold white on red"
    elif point in scene.last_move:
        style += " underline"
    # A kanji is two columns wide, so it takes the place of the space after it.
    after = "" if cell_len(name[-1]) > 1 else " "
    return Text(" " * (3 - cell_len(name + after))).append(name, style).append(after)


def _side_style(scene: Scene, side: int) -> str:
    is_janggi = all(army.art == "janggi" for army in scene.armies)
    return (_JANGGI_STYLES if is_janggi else _SIDE_STYLES)[side]


def piece_name(figure: Figure, letters: bool) -> str:
    chessman = _HEIRS.get(figure.glyph, figure.glyph)
    if not letters and figure.is_chessman and chessman in words.WHITE_CHESSMEN:
        return chessman if figure.side else words.WHITE_CHESSMEN[chessman]
    if not letters and len(figure.glyph) == 1 and cell_len(figure.glyph) == 2:
        # Only xiangqi's sides have characters of their own. The v is from shogi's diagrams.
        return ("v" if figure.side and figure.art != "xiangqi" else "") + figure.glyph
    return figure.label.lower() if figure.side else figure.label


def _ground(scene: Scene, point: Point) -> str:
    if any(point in army.goal for army in scene.armies):
        return "*"
    if slope := slopes(scene.armies).get(point):
        return "/" if slope > 0 else "\\"
    palaces = (army.palace for army in scene.armies if army.palace)
    inside = any(a[0] <= point[0] <= b[0] and a[1] <= point[1] <= b[1] for a, b in palaces)
    return ":" if inside else "."


def _tray(scene: Scene, side: int, letters: bool) -> list[Line]:
    """A line for a side's hand, and one for its checks, if it has them."""
    lines = [_hand(scene, side, letters)] if scene.hands[side] else []
    if checks := words.checks_given(scene, side):
        lines.append([("has given ", "dim"), (checks, ""), (" checks", "dim")])
    return lines


def _hand(scene: Scene, side: int, letters: bool) -> Line:
    hand = scene.hands[side]
    verb = "holds" if any(held.droppable for held in hand) else "has taken"
    line = [(verb, "dim")]
    for held in hand:
        count = str(held.count) if held.count > 1 else ""
        name = piece_name(held.figure, letters)
        name = name if len(name) < 2 or name.isascii() else name[1:]
        line += (" ", ""), (count + name, _side_style(scene, held.figure.side))
    return line


def _player(player: Player, side: int, clock: ClockFace | None, scene: Scene) -> Text:
    line = Text("> " if scene.turn == side else "  ")
    line.append(safe(player.name), _side_style(scene, side))
    line.append(f" ({safe(player.style)}{'' if player.elo is None else f', {player.elo}'})")
    if clock:
        line.append(f"  {words.clock_time(clock.seconds)}", "bold")
        period = player.periods[clock.period]
        if clock.moves_left:
            period += f", {clock.moves_left} to go"
        if later := player.periods[clock.period + 1 :]:
            period += f", then {words.periods_in_words(later)}"
        line.append(f"  {period}", "dim")
    return line


def position_text(
    frame: Frame,
    players: Sequence[Player],
    *,
    flipped: bool = False,
    letters: bool = False,
    usi: bool = False,
) -> Text:
    """The board between its two players and their clocks. `usi` labels squares as 5e, too."""
    scene, ends = frame.scene, []
    for side in (0, 1) if flipped else (1, 0):
        ends.append([_player(players[side], side, frame.clocks[side], scene)])
        ends[-1] += [Text.assemble("  ", *each) for each in _tray(scene, side, letters)]
    board = _board_lines(scene, flipped, letters, has_moves=True, usi=usi)
    return Text("\n").join([*ends[0], *board, *ends[1]])


def move_name(own: str, latin: str, pan: str, letters: bool) -> str:
    """A move's own name, unless PAN says the same."""
    name = latin if letters and latin else own
    return "" if name == pan else safe(name)


def moves_text(frames: Sequence[Frame], current: int, *, letters: bool = False) -> Text:
    """A line for each ply of the main line, and under it one for each of its variations."""
    main = [frame for frame in frames[1:] if not frame.variation]
    rows = [_move_cells(frame, letters) for frame in main]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    cells = {frame.ply: row for frame, row in zip(main, rows, strict=True)}
    lines = [Text(" ").append(_comments(frames[0].comments))] if frames[0].comments else []
    depths, continued = {0: 0}, set()
    for index, frame in enumerate(frames[1:], 1):
        parent = frame.parent or 0
        opens_variation = parent in continued
        continued.add(parent)
        depths[index] = depths[parent] + opens_variation
        if not frame.variation:
            lines.append(_main_move(frame, cells[frame.ply], widths, frame.ply == current))
            continue
        number, own, pan, *_ = _move_cells(frame, letters)
        if opens_variation or parent != index - 1:
            lines.append(Text("    " + " |" * min(depths[index], _DEEPEST_INDENT), "dim"))
        elif frame.number.endswith("…"):  # A reply shares the number of the move before it.
            number = ""
        lines[-1].append(_comments(frame.comments_before))
        lines[-1].append(f" {number} {own or pan}" if number else f" {own or pan}")
        lines[-1].append(" (not playable)" if frame.fault else "", "red")
        lines[-1].append(_comments(frame.comments))
    return Text("\n").join(lines)


def _move_cells(frame: Frame, letters: bool) -> list[str]:
    """Its number, its own name, its PAN, its time and its evaluation."""
    own, pan = move_name(frame.move, frame.latin, frame.pan, letters), safe(frame.pan)
    own, pan = (own + frame.glyphs, pan) if own else (own, pan + frame.glyphs)
    number = frame.number.replace("…", "...") if letters else frame.number
    spent = "" if frame.seconds is None else words.time_spent(frame.seconds)
    return [number, own, pan, spent, frame.evaluation]


def _main_move(frame: Frame, cells: list[str], widths: list[int], is_current: bool) -> Text:
    line = Text(">" if is_current else " ")
    styles = "dim", "bold", "", "dim", "dim"
    for cell, width, style, way in zip(cells, widths, styles, "><<>>", strict=True):
        padding = " " * (width - cell_len(cell))
        if width:
            line.append(f" {padding}{cell} " if way == ">" else f" {cell}{padding} ", style)
    line.append(" not played" if frame.fault else "", "red").append(_comments(frame.comments))
    line.rstrip()
    return line


def _comments(comments: Sequence[str]) -> Text:
    return Text("".join(f" {{{safe(' '.join(each.split()))}}}" for each in comments), "italic")
