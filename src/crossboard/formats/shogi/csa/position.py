"""The P lines of CSA, which set out a position."""

import re

from crossboard.errors import RecordError, quote
from crossboard.formats.shogi import starts
from crossboard.formats.shogi.starts import CODE_OF_KEY, KEY_OF_CODE, Layout, key_of, piece_of
from crossboard.limits import check_items
from crossboard.movetext.fen import Start
from crossboard.notation import SIDES, Piece, Side
from crossboard.styles import registry

SIDE_OF_SIGN: dict[str, Side] = {"+": "first", "-": "second"}
SIGNS = {side: sign for sign, side in SIDE_OF_SIGN.items()}

_CODE = "|".join(KEY_OF_CODE)
_PLACED = re.compile(f"([1-9][1-9]|00)({_CODE}|AL)")
_CELL = re.compile(rf"([-+])({_CODE})|\*")
_LONGEST_REMEMBERED = 500


def start(statements: list[tuple[int, str]], turn: Side | None, style: str | None) -> Start:
    """`statements` has each P statement, or each run of them, with its line."""
    texts = tuple([text for _, text in statements]) or ("PI",)
    if sum(map(len, texts)) <= _LONGEST_REMEMBERED:
        try:
            return _remembered_start(texts, turn, style)
        except RecordError:
            pass  # The error is raised again below, with its true line.
    return _layout(statements, turn).start(style)


@registry.cached
def _remembered_start(texts: tuple[str, ...], turn: Side | None, style: str | None) -> Start:
    """An archive's games nearly all start alike."""
    return _layout(list(enumerate(texts)), turn).start(style)


def _layout(statements: list[tuple[int, str]], turn: Side | None) -> Layout:
    layout, ranks, length = Layout(), set(), 0
    each = (one for line, run in statements for one in enumerate(run.split("\n"), line))
    for line, statement in each:
        plain = "".join(statement.upper().split())
        kind, rest = plain[1:2], plain[2:]
        length += len(rest)
        check_items(length, "characters in its position")
        cell = _CELL if kind.isdigit() else _PLACED
        if cell.sub("", rest) or not _place(layout, kind, cell.findall(rest)):
            reason = f"cannot set out the pieces of {quote(statement.rstrip())}"
            raise RecordError(reason, ply=0).at_line(line)
        if kind.isdigit():
            ranks.add(int(kind))
    if ranks and ranks != set(range(1, layout.size + 1)):
        reason = f"the board has {len(ranks)} of its {layout.size} rows"
        raise RecordError(reason, ply=0).at_line(statements[0][0])
    layout.turn = turn or layout.turn
    return layout


def _place(layout: Layout, kind: str, cells: list[tuple[str, str]]) -> bool:
    """Whether the statement makes sense."""
    if kind == "I":
        layout.pieces = starts.handicap_layout(starts.EVEN).pieces
        removed = [(layout.pieces.pop(int(square), None), code) for square, code in cells]
        layout.turn = "second" if cells else "first"
        return all(piece and CODE_OF_KEY[key_of(piece)] == code for piece, code in removed)
    if kind.isdigit():
        layout.size = 5 if (kind, len(cells)) == ("1", 5) else layout.size
        for file, (sign, code) in enumerate(reversed(cells), 1):
            if code:
                layout.pieces[10 * file + int(kind)] = piece_of(
                    KEY_OF_CODE[code], SIDE_OF_SIGN[sign]
                )
        return len(cells) == layout.size
    if kind not in SIDE_OF_SIGN:
        return False
    side = SIDE_OF_SIGN[kind]
    for square, code in cells:
        if (square, code) == ("00", "AL"):
            layout.give_the_rest(side)
        elif square == "00" and KEY_OF_CODE[code] in starts.HAND_ORDER:
            layout.hands[piece_of(KEY_OF_CODE[code], side)] += 1
        elif square == "00" or code == "AL" or int(max(square)) > layout.size:
            return False
        else:
            layout.pieces[int(square)] = piece_of(KEY_OF_CODE[code], side)
    return True


def write(layout: Layout) -> list[str]:
    """Row by row, which every program reads."""
    lines = [f"P{rank}{''.join(map(_cell, row))}" for rank, row in enumerate(layout.rows(), 1)]
    for side in SIDES:
        held = [
            f"00{CODE_OF_KEY[key]}" * layout.hands[piece_of(key, side)] for key in starts.HAND_ORDER
        ]
        lines += [f"P{SIGNS[side]}{''.join(held)}"] if any(held) else []
    return [*lines, SIGNS[layout.turn]]


def _cell(piece: Piece | None) -> str:
    return SIGNS[piece.side] + CODE_OF_KEY[key_of(piece)] if piece else " * "
