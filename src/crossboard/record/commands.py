"""The figures that programs leave in the comments on a move."""

import re
from collections.abc import Iterable

_CLOCK = re.compile(r"\[%clk\s+(\d{1,6}):(\d\d?):(\d\d?(?:\.\d+)?)\s*\]")
_PAWNS = re.compile(r"\[%eval\s+(?:#([-+]?\d{1,6})|([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+)))[\s,\]]")
_SHOGI_MATE = re.compile(r"評価値[ =]*([-+]?)詰 *(\d{1,6})|詰み=([先後])手勝ち:(\d{1,6})")
# KIF names the value. CSA has '** and then the value, of which a reader keeps the one or two stars.
_SHOGI_POINTS = re.compile(r"(?:評価値[ =]*|^'?\*\*? +)([-+]?\d{1,9})(?![\d.])", re.MULTILINE)


def evaluation(comments: Iterable[str]) -> tuple[int | None, int | None]:
    """Hundredths of a pawn, or else the distance to mate. Both are positive for the first side."""
    for comment in comments:
        if match := _PAWNS.search(comment):
            return (None, int(match[1])) if match[1] else (round(float(match[2]) * 100), None)
        if match := _SHOGI_MATE.search(comment):
            sign = -1 if match[1] == "-" or match[3] == "後" else 1
            return None, sign * int(match[2] or match[4])
        if match := _SHOGI_POINTS.search(comment):
            return int(match[1]), None
    return None, None


def clock_reading(comments: Iterable[str]) -> float | None:
    """A reading stays in its comment where the game's time control does not account for it."""
    for comment in comments:
        if match := _CLOCK.search(comment):
            return int(match[1]) * 3600 + int(match[2]) * 60 + float(match[3])
    return None
