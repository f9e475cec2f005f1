"""What programs leave in the comments on a move: [%clk], [%emt], [%eval], [%cal] and their kin."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crossboard.notation import Square
from crossboard.patterns import lazy

_TIME = r"\s*((?:\d{1,6}:){0,2}\d{1,9}(?:\.\d{1,9})?)\s*\]"
_PAWNS = re.compile(r"\[%eval\s+(?:#([-+]?\d{1,6})|([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+)))[\s,\]]")
EVAL = re.compile(r"\[%eval\s[^][]*\]\s*")
CLOCK = re.compile(rf"\[%clk{_TIME}\s*")
ELAPSED = re.compile(rf"\[%emt{_TIME}")
COMMAND = re.compile(r"\[%[^][]*\]")
_SHOGI_MATE = re.compile(r"評価値[ =]*([-+]?)詰 *(\d{1,6})|詰み=([先後])手勝ち:(\d{1,6})")
# KIF names the value. CSA has '** and then the value, of which a reader keeps the one or two stars.
_SHOGI_POINTS = re.compile(r"(?:評価値[ =]*|^'?\*\*? +)([-+]?\d{1,9})(?![\d.])", re.MULTILINE)
EVALUATION = lazy("|".join(each.pattern for each in (EVAL, _SHOGI_MATE, _SHOGI_POINTS)), re.M)
DRAWING = re.compile(r"\[%c[as]l\s([^][]*)\]\s*")
_SQUARE = "([a-z]{1,2}[1-9][0-9]{0,2})"
_SHAPE = re.compile(f"([GRYB]?){_SQUARE}(?:[-+~]?{_SQUARE})?")

COLOURS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}


class Score(NamedTuple):
    """Hundredths of a pawn, or else the distance to mate. Both are positive for the first side."""

    points: int | None = None
    mate: int | None = None


class Arrow(NamedTuple):
    """An arrow, or a marked square if its ends are the same."""

    origin: Square
    target: Square
    colour: str = "green"


def shapes(comments: Iterable[str]) -> Iterator[Arrow]:
    """What [%cal] and [%csl] draw. Some programs have more colours, which become green."""
    for comment in comments:
        for listed in DRAWING.findall(comment):
            for entry in entries(listed):
                if shape := parse_shape(entry) or parse_shape(re.sub("^[A-Z]", "", entry)):
                    yield shape


def entries(listed: str) -> list[str]:
    return listed.replace(",", " ").split()


def parse_shape(entry: str) -> Arrow | None:
    """`Re2e4` or `Re4`. With no letter it is green."""
    if not (match := _SHAPE.fullmatch(entry)):
        return None
    colour, origin, target = match.groups()
    return Arrow(Square.parse(origin), Square.parse(target or origin), COLOURS[colour or "G"])


def evaluation(comments: Iterable[str]) -> Score:
    """It has neither number if no comment gives one."""
    for comment in comments:
        if "[%eval" in comment and (match := _PAWNS.search(comment)):
            return Score(None, int(match[1])) if match[1] else Score(round(float(match[2]) * 100))
        if comment.isascii() and "*" not in comment:  # The searches below are slow.
            continue
        if match := _SHOGI_MATE.search(comment):
            sign = -1 if match[1] == "-" or match[3] == "後" else 1
            return Score(None, sign * int(match[2] or match[4]))
        if match := _SHOGI_POINTS.search(comment):
            return Score(int(match[1]))
    return Score()


def clock_reading(comments: Iterable[str], command: re.Pattern[str] = CLOCK) -> float | None:
    """A reading stays in its comment where the game's time control does not account for it."""
    for comment in comments:
        if "[%" in comment and (match := command.search(comment)):
            seconds = 0.0
            for part in match[1].split(":"):
                seconds = 60 * seconds + float(part)
            return round(seconds, 6)
    return None


def decimal(seconds: float) -> str:
    return f"{seconds:.6f}".rstrip("0").rstrip(".")
