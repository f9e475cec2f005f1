"""Warnings that point at the caller's own line."""

import sys
import warnings

from crossboard.errors import EditWarning

_MOST_LOSSES_NAMED = 5


def warn_of_losses(lost: list[str]) -> None:
    if lost:
        named, more = "; ".join(lost[:_MOST_LOSSES_NAMED]), len(lost) - _MOST_LOSSES_NAMED
        warn(f"left out of the game: {named}" + (f"; and {more:,} more" if more > 0 else ""))


def warn(message: str, category: type[Warning] = EditWarning) -> None:
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(
        ("crossboard.", "contextlib")
    ):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)
