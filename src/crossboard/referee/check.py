"""The referee's front door."""

from crossboard.record.model import Record
from crossboard.referee.fast import fast_report
from crossboard.referee.report import Level, Report, check_level
from crossboard.referee.validator import Validator


def check(
    game: Record, level: Level = "rules", *, strict: bool = False, allow_pass: bool = False
) -> Report:
    """Referee one game. With `strict`, warnings count as errors."""
    if level == "rules" and (report := fast_report(game, allow_pass)) is not None:
        return report
    check_level(level)
    return Validator(game, level, allow_pass).report(strict)
