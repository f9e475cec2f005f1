"""Which exercises have been solved or failed, and when each comes back."""

from collections.abc import Callable
from pathlib import Path
from time import time

import msgspec
from msgspec import Struct

from crossboard.archive.atomic import atomic_write
from crossboard.server.messages import RequestError

_SECONDS_AFTER_A_FAILURE, _DAY = 120, 86_400


class Attempts(Struct, frozen=True):
    """`streak` counts the times that it has been solved since it was last failed, and `failed` has
    the moves that led to that failure."""

    streak: int
    due: float
    failed: list[str] = []


class _File(Struct):
    exercises: dict[str, Attempts] = {}
    version: int = 1


class Progress:
    """It is apart from the index, which may be thrown away. A damaged file is put aside."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self.attempts = path, dict[str, Attempts]()
        try:
            if path.exists():
                self.attempts = msgspec.json.decode(path.read_bytes(), type=_File).exercises
        except (OSError, UnicodeError, RecursionError, msgspec.MsgspecError) as error:
            self._is_damaged = True
            warn(f"{path}: the progress in practice cannot be read: {error}")
        else:
            self._is_damaged = False

    def fail(self, id: str, moves: list[str]) -> None:
        self._keep(id, Attempts(0, time() + _SECONDS_AFTER_A_FAILURE, moves))

    def solve(self, id: str) -> None:
        """One that was once failed comes back after a day, and then at growing intervals."""
        streak = self.attempts[id].streak + 1 if id in self.attempts else 3
        self._keep(id, Attempts(streak, time() + _DAY * 3 ** min(streak - 1, 6)))

    def _keep(self, id: str, attempts: Attempts) -> None:
        exercises = self.attempts | {id: attempts}
        try:
            if self._is_damaged:
                self._path.rename(f"{self._path}.damaged-{time():.0f}")
                self._is_damaged = False
            with atomic_write(self._path, is_private=True) as file:
                file.write(msgspec.json.encode(_File(exercises)))
        except OSError as error:
            reason = f"your progress cannot be kept on disk: {error.strerror}"
            raise RequestError(reason, "not-saved") from None
        self.attempts = exercises
