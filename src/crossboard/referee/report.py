"""The verdict on one game."""

from typing import Any, Literal

from msgspec import Struct

from crossboard.errors import CrossboardError, IllegalMoveError, Problem, RecordError, SetupError
from crossboard.notation import Side, Status
from crossboard.notation.side import Winner

Level = Literal["format", "style", "rules"]
Passed = Literal["none", "format", "style", "rules"]

LEVELS: tuple[Level, ...] = ("format", "style", "rules")
PASSED: tuple[Passed, ...] = ("none", *LEVELS)
_RECORD_CODES = "syntax", "schema", "bad-action", "too-large", "time"


def check_level(level: Level) -> None:
    if level not in LEVELS:
        raise ValueError(f"the level is one of {', '.join(LEVELS)}, not {level!r}")


class Report(Struct, gc=False):
    """`plies` counts those played, and `position` is where they lead."""

    source: str
    index: int
    valid: bool
    passed: Passed
    plies: int
    position: str | None
    to_move: Side | None
    status: Status | None
    winner: Winner | None
    clocks: dict[Side, float | None]
    """The seconds that each side has left in its current period."""
    problems: list[Problem]
    reason: str | None = None
    """Why the game ended, where the board or a clock shows it."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "warning"]

    def to_dict(self) -> dict[str, Any]:
        """The verdict as `check --json` prints it."""
        return {
            "source": self.source,
            "index": self.index,
            "valid": self.valid,
            "passed": self.passed,
            "plies": self.plies,
            "position": self.position,
            "to_move": self.to_move,
            "status": self.status and self.status.value,
            "winner": self.winner,
            "clocks": self.clocks,
            "problems": [
                {
                    "severity": each.severity,
                    "code": each.code,
                    "ply": each.ply,
                    "message": each.message,
                }
                for each in self.problems
            ],
        }


def error_of(problem: Problem) -> CrossboardError:
    """The exception that stands for a problem."""
    kind: type[CrossboardError] = RecordError
    if problem.code in ("unknown-piece", "illegal-setup"):
        kind = SetupError
    elif problem.ply and problem.code not in _RECORD_CODES:
        kind = IllegalMoveError
    return kind(problem.message, problem.code, problem.ply)
