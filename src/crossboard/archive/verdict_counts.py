"""Counts of verdicts, which add up across workers."""

from collections import Counter

from msgspec import Struct, field

from crossboard.record.model import Record, is_cut_short
from crossboard.referee.report import Report


def is_sound_but_illegal(record: Record, report: Report) -> bool:
    """Whether the game fails the rules but would be valid at the level of style."""
    return not report.valid and report.passed == "style" and not is_cut_short(record)


class VerdictCounts(Struct):
    games: int = 0
    invalid: int = 0
    not_refereed: int = 0
    sound_but_illegal: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)

    def count(self, record: Record, report: Report) -> None:
        self.games += 1
        if not report.problems:
            return
        self.invalid += not report.valid
        self.not_refereed += report.valid and any(
            p.code == "unknown-style" for p in report.problems
        )
        self.sound_but_illegal += is_sound_but_illegal(record, report)
        self.errors.update(problem.code for problem in report.errors)
        self.warnings.update(problem.code for problem in report.warnings)

    def add(self, other: "VerdictCounts") -> None:
        self.games += other.games
        self.invalid += other.invalid
        self.not_refereed += other.not_refereed
        self.sound_but_illegal += other.sound_but_illegal
        if other.errors or other.warnings:  # Adding counters is slow even when they are empty.
            self.errors.update(other.errors)
            self.warnings.update(other.warnings)
