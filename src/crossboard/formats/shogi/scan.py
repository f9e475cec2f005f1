"""Plain lines of moves in CSA, KIF and KI2, turned into steps just as the careful readers would.

Each function adds steps from `at`, which is on `line`, until a line is not plain. It returns where
that line starts, and its number. The text must end in zeros, at which every scan stops.
"""

from crossboard.formats.shogi.parsed import Step
from crossboard.limits import MAX_PLIES
from crossboard.notation import SIDES

PADDING = "\0" * 8


def csa(text: str, at: int, line: int, steps: list[Step]) -> tuple[int, int]:
    """+7776FU, and perhaps T12 after it."""
    while text[at] in "+-" and _digits_end(text, at + 1) == at + 5 and len(steps) <= MAX_PLIES:
        if not ("A" <= text[at + 5] <= "Z" and "A" <= text[at + 6] <= "Z"):
            break
        end, seconds = at + 7, 0.0
        if text[end] in ",\n" and text[end + 1] == "T":
            stop = _digits_end(text, end + 2)
            if stop > end + 2 and text[stop] == "\n":
                end, seconds = stop, _number(text, end + 2, stop)
        if text[end] != "\n":
            break
        steps.append(Step(text[at : at + 7], line, "", SIDES[text[at] == "-"], seconds))
        line += 1 + (end > at + 7 and text[at + 7] == "\n")
        at = end + 1
    return at, line


def kif(text: str, at: int, line: int, steps: list[Step], first_number: int) -> tuple[int, int]:
    """12 ７六歩(77)   ( 0:05/00:01:12)+, if that number is due; or ▲７六歩 △３四歩."""
    while len(steps) <= MAX_PLIES:
        start = _past_spaces(text, at)
        if text[start] in "▲△":
            end = _unnumbered(text, start, line, steps)
        else:
            end = _numbered(text, start, line, steps, first_number + len(steps))
        if not end:
            break
        at, line = end + 1, line + 1
    return at, line


def _numbered(text: str, start: int, line: int, steps: list[Step], due: int) -> int:
    """Where the line ends; or 0 if it is not plain."""
    at = _digits_end(text, start)
    if at == start or text[at] != " " or _number(text, start, at) != due:
        return 0
    end = _move_end(text, at + 1)
    if not end:
        return 0
    move, seconds = text[at + 1 : end].replace("\u3000", " "), 0.0
    at = _past_spaces(text, end)
    if text[at] == "(":
        at = _past_spaces(text, at + 1)
        colon = _digits_end(text, at)
        if colon == at or text[colon] != ":" or _digits_end(text, colon + 1) != colon + 3:
            return 0
        seconds = 60 * _number(text, at, colon) + _number(text, colon + 1, colon + 3)
        at = colon + 3
        if text[at] != "/":
            return 0
        while text[at + 1] in " 0123456789:":
            at += 1
        if text[at + 1] != ")":
            return 0
        end = at = at + 2
    if text[at] == "+":
        end = at = at + 1
    at = _past_spaces(text, at)
    if text[at] != "\n":
        return 0
    steps.append(Step(move, line, text[start:end], None, seconds))
    return at


def _unnumbered(text: str, at: int, line: int, steps: list[Step]) -> int:
    found: list[Step] = []
    while text[at] in "▲△" and (end := _move_end(text, at + 1)) and len(found) < 100:
        move = text[at:end].replace("\u3000", " ")
        found.append(Step(move, line, move, SIDES[text[at] == "△"]))
        at = _past_spaces(text, end)
    if text[at] != "\n":
        return 0
    steps.extend(found)
    return at


def _move_end(text: str, at: int) -> int:
    """Past a square, a piece, a few more such characters, and perhaps (77); or 0."""
    if text[at] == "同":
        at += 2 if text[at + 1] == "\u3000" else 1
    elif "１" <= text[at] <= "９" and text[at + 1] in "一二三四五六七八九":
        at += 2
    else:
        return 0
    if text[at] not in "歩香桂銀金角飛玉王と杏圭全馬龍竜成":
        return 0
    at += 1
    while text[at] in "香桂銀左右直上寄引打不成":
        at += 1
    has_origin = text[at] == "(" and _digits_end(text, at + 1) == at + 3 and text[at + 3] == ")"
    return at + 4 if has_origin else at


def _past_spaces(text: str, at: int) -> int:
    while text[at] == " ":
        at += 1
    return at


def _digits_end(text: str, start: int) -> int:
    """Of nine at the most."""
    at = start
    while "0" <= text[at] <= "9" and at < start + 9:
        at += 1
    return at


def _number(text: str, start: int, end: int) -> float:
    number = 0.0
    for at in range(start, end):
        number = number * 10 + (ord(text[at]) - ord("0"))
    return number
