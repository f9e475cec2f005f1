"""A node's evaluation, clock and arrows, which files keep as commands in its comments."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from crossboard.errors import RecordError, require_type
from crossboard.formats.exporting import is_timed
from crossboard.formats.pgn.clocks import readings_give_times
from crossboard.kernel.tree import ROOT, Tree
from crossboard.record import commands
from crossboard.record.clock import Clocks
from crossboard.record.commands import COLOURS, Arrow, Score
from crossboard.record.model import Record
from crossboard.record.schema import is_seconds
from crossboard.referee.start import clocks_of

_LETTERS = {name: letter for letter, name in COLOURS.items()}


def _replaced(comments: list[str], old: Any, new: str) -> list[str]:
    """The new command goes first, where readers look for it."""
    kept = [rest for each in comments if (rest := old.sub("", each).strip())]
    return [f"{new} {kept[0]}".strip(), *kept[1:]] if kept else [new] if new else []


def with_evaluation(comments: list[str], given: Score | int | None) -> list[str]:
    require_type("evaluation", given, Score | int | None, "a Score, hundredths of a pawn or None")
    score = Score(given) if isinstance(given, int) else given
    if score is None:
        return _replaced(comments, commands.EVALUATION, "")
    number = score.points if score.mate is None else score.mate
    if type(number) is not int or abs(number) >= 10**6 or None not in score:
        reason = "expected either points or a mate, as a whole number below a million"
        raise RecordError(f"evaluation: {reason}, got {score}", "schema")
    command = f"[%eval {number / 100:.2f}]" if score.mate is None else f"[%eval #{number}]"
    return _replaced(comments, commands.EVAL, command)


def with_arrows(comments: list[str], arrows: Iterable[Arrow]) -> list[str]:
    listed: dict[str, list[str]] = {"csl": [], "cal": []}
    for origin, target, colour in arrows:
        name, ends = ("csl", origin) if origin == target else ("cal", f"{origin}{target}")
        listed[name].append(f"{_LETTERS[colour]}{ends}")
    new = "".join(f"[%{name} {','.join(each)}]" for name, each in listed.items() if each)
    return _replaced(comments, commands.DRAWING, new)


def _readings(game: Record, tree: Tree, plies: int) -> list[float | None]:
    """What the mover's clock showed after each of the main line's first moves."""
    clocks, found = clocks_of(game), list[float | None]()
    for ply in range(1, plies + 1):
        clock = clocks.running()
        clocks.spend(tree.seconds(tree.node_at(ply)))
        found.append(None if clock is None else clock.seconds)
    return found


def clock_after(game: Record, tree: Tree, node: int) -> float | None:
    """A reading in a comment is the last word. Without one, the moves' times give it."""
    reading = commands.clock_reading(tree.comments.get(node, ()))
    if reading is not None or node == ROOT or not tree.is_main(node) or not is_timed(game):
        return reading
    clocks: Clocks = clocks_of(game)
    clocks.spend_all(tree, tree.ply(node) - 1)
    clock = clocks.running()
    return clock.seconds if clock is not None and clock.spend(tree.seconds(node)) else None


def with_clock(game: Record, tree: Tree, node: int, seconds: float | None) -> list[str]:
    """The node's comments. Where the time control accounts for the reading, it goes into the times
    of this move and of its side's next, and every other reading stays."""
    if seconds is not None and not (is_seconds(seconds) and seconds < 1e9):
        raise RecordError(f"clock: expected seconds from 0, or None, got {seconds!r}", "schema")
    comments = tree.comments.get(node, [])
    if seconds is None or _retimes(game, tree, node, seconds):
        return _replaced(comments, commands.CLOCK, "")
    minutes, rest = divmod(round(seconds, 6), 60)
    time = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{'0' if rest < 10 else ''}"
    return _replaced(comments, commands.CLOCK, f"[%clk {time}{commands.decimal(rest)}]")


def _retimes(game: Record, tree: Tree, node: int, seconds: float) -> bool:
    if node == ROOT or not tree.is_main(node) or not is_timed(game):
        return False
    clocks, other = clocks_of(game), copy(tree)
    if not (clocks.first and clocks.second):
        return False
    for ply, reading in enumerate(_readings(game, tree, tree.length), 1):
        other.set_seconds(other.node_at(ply), reading or 0)
    other.set_seconds(node, seconds)
    is_readable = readings_give_times(clocks.first.periods + clocks.second.periods)
    if not is_readable or clocks.time_by_readings(other) < tree.length:
        return False
    for ply in range(tree.ply(node), tree.length + 1):
        tree.set_seconds(tree.node_at(ply), other.seconds(tree.node_at(ply)))
    return True
