"""Squares, clocks, hands and positions as text, for captions and for those who cannot see."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from crossboard.notation.square import file_name
from crossboard.view.scene import Mark, Point, Scene

SIDES = ("First side", "Second side")
WHITE_CHESSMEN = dict(zip("♚♛♜♝♞♟", "♔♕♖♗♘♙", strict=True))


@cache
def square_name(point: Point) -> str:
    return f"{file_name(point[0])}{point[1] + 1}"


def clock_time(seconds: float) -> str:
    """As a clock shows it: "1:30:00", "2:58", and with tenths near the end, "0:09.5"."""
    if not math.isfinite(seconds):
        return "∞"
    # Rounding to milliseconds first keeps 8.2999… from showing as 8.2.
    whole, milliseconds = divmod(round(max(seconds, 0) * 1000), 1000)
    hours, minutes, rest = whole // 3600, whole // 60 % 60, whole % 60
    if hours:
        return f"{hours}:{minutes:02}:{rest:02}"
    tenths = f".{milliseconds // 100}" if whole < 20 and milliseconds >= 100 else ""
    return f"{minutes}:{rest:02}{tenths}"


@lru_cache(maxsize=1024)
def time_spent(seconds: float) -> str:
    return f"{round(seconds, 1):g}s" if seconds < 60 else clock_time(min(seconds, 1e15))


def periods_in_words(periods: Iterable[str]) -> str:
    """From the words for each period, with like periods of byoyomi told once."""
    runs = ((words, len(list(run))) for words, run in groupby(periods))
    return ", then ".join(words if count == 1 else f"{count} × {words}" for words, count in runs)


def checks_given(scene: Scene, side: int) -> str:
    """Such as "2 of 3", or nothing if the side does not win by checks."""
    needed = scene.armies[side].checks_to_win
    return f"{scene.checks_given[side]} of {needed}" if needed else ""


def _side_in_words(scene: Scene, side: int) -> Iterator[str]:
    """What there is to tell of a side besides its pieces on the board."""
    for heading, droppable in (("In hand", True), ("Captured", False)):
        kinds = [
            held.figure.name + (f" ×{held.count}" if held.count > 1 else "")
            for held in scene.hands[side]
            if held.droppable == droppable
        ]
        if kinds:
            yield f"{heading}: {', '.join(kinds)}."
    if checks := checks_given(scene, side):
        yield f"Checks given: {checks}."
    if goal := scene.armies[side].goal:
        yield f"Goal: {', '.join(map(square_name, sorted(goal)))}."


def _mark_in_words(mark: Mark) -> str:
    colour, origin, target = mark.colour.capitalize(), *map(square_name, (mark.origin, mark.target))
    if origin == target:
        return f"{colour} mark on {origin}."
    return f"{colour} arrow from {origin} to {target}."


def title(scene: Scene) -> str:
    first, second = (army.style for army in scene.armies)
    pairing = first if first == second else f"{first} against {second}"
    return f"A position in {pairing}, {SIDES[scene.turn].lower()} to move"


def description(scene: Scene) -> str:
    sentences = [f"The board has {scene.width} files and {scene.height} ranks."]
    for side, army in enumerate(scene.armies):
        squares: dict[str, list[str]] = {}
        for point, figure in sorted(scene.pieces.items()):
            if figure.side == side:
                squares.setdefault(figure.name, []).append(square_name(point))
        pieces = "; ".join(f"{name} {', '.join(names)}" for name, names in squares.items())
        sentences.append(f"{SIDES[side]} ({army.style}): {pieces or 'no pieces'}.")
        sentences += _side_in_words(scene, side)
    if scene.last_move:
        sentences.append(f"Last move: {', '.join(map(square_name, scene.last_move))}.")
    if scene.check is not None:
        sentences.append(f"Check on {square_name(scene.check)}.")
    sentences += map(_mark_in_words, scene.marks)
    sentences.append(f"FEEN: {scene.feen}")
    return " ".join(sentences)


FAMILIES = {
    **dict.fromkeys(("chess", "token"), "chess"),
    "shogi": "shōgi",
    **dict.fromkeys(("xiangqi", "janggi"), "xiangqi"),
    **dict.fromkeys(("makruk", "sittuyin", "shatranj"), "makruk"),
}
"""The well-known game that each art is most like."""
