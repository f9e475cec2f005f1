"""Verdicts for a person to read."""

from rich.text import Text

from crossboard.archive.verdict_counts import VerdictCounts, is_sound_but_illegal
from crossboard.cli.common import counted
from crossboard.errors import CrossboardError, Problem
from crossboard.notation import Action, Position
from crossboard.present import scenes
from crossboard.present.results import result_of
from crossboard.record.model import Record
from crossboard.referee.report import LEVELS, PASSED, Level, Report
from crossboard.referee.start import start_of
from crossboard.view.terminal import board_text, safe
from crossboard.view.words import clock_time


def verdict_text(record: Record, report: Report, level: Level, numbered: bool) -> Text:
    """One game: the levels that it passes, and its result or else its fault on the board."""
    place = safe(report.source) + (f", game {report.index + 1}" if numbered else "")
    lines = [Text().append(place, "bold")]
    if report.to_move:
        pair = " v ".join(start_of(record).names)
        plies = counted(report.plies, "ply", "plies") + (" played" if report.position else "")
        lines[0].append(f"  {pair}, {plies}", "dim")
    lines.append(Text("  ").append(_levels(report, level)))
    if report.valid:
        lines[-1].append("  " + safe(result_of(report, record))).append(_clocks(report), "dim")
    lines += map(_problem, report.errors)
    if not report.valid and report.position and report.passed != "none":
        lines += (Text("    ").append(line) for line in _board(record, report).split())
    lines += map(_problem, report.warnings)
    if is_sound_but_illegal(record, report):
        lines.append(Text("  Its notation and clocks are sound, so --level style accepts it."))
    return Text("\n").join(lines)


def summary_text(tally: VerdictCounts) -> Text:
    line = Text(counted(tally.games, "game") + ": ", "bold")
    parts = [Text(f"{tally.games - tally.invalid - tally.not_refereed:,} valid", "green")]
    if tally.not_refereed:
        parts.append(Text(f"{tally.not_refereed:,} not refereed (unknown style)", "yellow"))
    if tally.invalid:
        parts.append(Text(f"{tally.invalid:,} invalid", "red"))
    lines = [line.append(Text(", ").join(parts))]
    if tally.sound_but_illegal:
        verb = "passes" if tally.sound_but_illegal == 1 else "pass"
        fact = f"{tally.sound_but_illegal:,} {verb} style but not rules"
        lines.append(Text(f"{fact}: --level style accepts such games"))
    for title, codes in ("errors", tally.errors), ("warnings", tally.warnings):
        if codes and tally.games > 1:
            counts = ", ".join(f"{count:,} {code}" for code, count in sorted(codes.items()))
            lines.append(Text(f"{title}: {counts}", "dim"))
    return Text("\n").join(lines)


def _levels(report: Report, level: Level) -> Text:
    passed = min(PASSED.index(report.passed), PASSED.index(level))
    words = [Text(f"{each} ok", "green") for each in LEVELS[:passed]]
    if passed < PASSED.index(level):
        word, colour = ("not refereed", "yellow") if report.valid else ("FAILS", "bold red")
        words.append(Text(f"{LEVELS[passed]} {word}", colour))
    return Text(", ").join(words)


def _clocks(report: Report) -> str:
    left = [f"{side} {clock_time(s)}" for side, s in report.clocks.items() if s is not None]
    return f"  (clocks: {', '.join(left)})" if left else ""


def _problem(problem: Problem) -> Text:
    place = (
        "" if problem.ply is None else f" at ply {problem.ply}" if problem.ply else " in the setup"
    )
    colour = "red" if problem.severity == "error" else "yellow"
    line = Text("  ").append(problem.severity + place, colour).append(f" [{problem.code}]", "dim")
    return line.append(f": {safe(problem.message)}")


def _board(record: Record, report: Report) -> Text:
    start, marked = start_of(record), []
    try:
        scene = scenes.scene_without_rules(
            Position.parse(str(report.position)), start.styles, start.names
        )
        if report.plies < record.game_tree.length and report.errors[0].ply:
            action = Action.parse(record.game_tree.main_line(report.plies)[0][0])
            marked = [(at.file, at.rank) for at in (action.origin, action.target) if at]
    except CrossboardError:
        return Text(str(report.position))
    return board_text(scene, letters=True, marked=marked)
