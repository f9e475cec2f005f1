"""Unsaved work, kept as PCN files so that it outlasts the server."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from crossboard.api.game import Game
from crossboard.archive.atomic import atomic_write
from crossboard.errors import CrossboardError, TooLargeError
from crossboard.server.folder import STUDY_ID
from crossboard.server.messages import RequestError
from crossboard.server.study.history import Origin, Study

# A draft keeps the game as it was before, so that discarding it never leaves less than that.
_ORIGIN, _SAVED = "study_origin", "study_saved"


class Drafts:
    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder, self._most_bytes = folder, most_bytes

    def write(self, study: Study, game: Game) -> None:
        """A game that is as the user has it elsewhere needs no draft."""
        if game is study.saved:
            self.remove(study)
            return
        record = game.to_dict()
        kept = {_ORIGIN: study.origin, _SAVED: study.saved and study.saved.to_dict()}
        record["meta"] = record.get("meta", {}) | {key: each for key, each in kept.items() if each}
        data = msgspec.json.encode(record) + b"\n"
        if len(data) > self._most_bytes:
            raise TooLargeError(
                f"the study would pass the limit of {self._most_bytes // 1024:,} KiB"
            )
        try:
            self._folder.mkdir(0o700, exist_ok=True)
            with atomic_write(self._path(study), is_private=True) as file:
                file.write(data)
        except OSError as error:
            raise self._refusal(error) from None

    def remove(self, study: Study) -> None:
        try:
            self._path(study).unlink(missing_ok=True)
        except OSError as error:
            raise self._refusal(error) from None

    def read(self, warn: Callable[[str], None]) -> Iterator[Study]:
        """A draft that is damaged is left as it is, and so is a file of the user's own."""
        for path in sorted(self._folder.glob("*.pcn")):
            try:
                game = Game.from_dict(msgspec.json.decode(path.read_bytes()))
                origin = msgspec.convert(game.meta.pop(_ORIGIN, None), Origin | None)
                saved = Game.from_dict(given) if (given := game.meta.pop(_SAVED, None)) else None
            except (OSError, CrossboardError, msgspec.MsgspecError, RecursionError) as error:
                warn(f"{path}: the unsaved study cannot be read: {error}")
                continue
            if re.fullmatch(STUDY_ID, path.stem):
                study = Study(path.stem, game, saved)
                study.origin = origin
                yield study

    def _path(self, study: Study) -> Path:
        return self._folder / f"{study.id}.pcn"

    def _refusal(self, error: OSError) -> RequestError:
        reason = f"the change is not made, as it cannot be kept on disk: {error.strerror}"
        return RequestError(reason, "not-saved")
