"""Playing the games that a file still lacks, and adding each to it as it ends."""

import os
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO

from crossboard.api.files import dumps, read
from crossboard.api.game import Game
from crossboard.archive.atomic import naming
from crossboard.archive.locking import lock
from crossboard.archive.workers.unordered import map_unordered
from crossboard.arena.game import play
from crossboard.arena.plan import Plan
from crossboard.arena.score import Score
from crossboard.errors import ConversionError, ConversionWarning
from crossboard.formats.registry import Format, format_of_suffix
from crossboard.record.model import is_cut_short
from crossboard.referee.check import check

_CAN_GROW = "jsonl", "pgn"
_RULES = ", styles "


@contextmanager
def running(plan: Plan, path: Path) -> Iterator["Run"]:
    """Keeps any other run from the file, and leaves no file that has no game."""
    named = format_of_suffix(path.name)
    if not named or named.name not in _CAN_GROW:
        raise ConversionError(f"{path}: games are added to a .jsonl or a .pgn file")
    with path.open("a+b", buffering=0) as file:
        if not lock(file.fileno()):
            raise ConversionError(f"another arena is using {path}; give this one its own with -o")
        try:
            yield Run(plan, path, named, file)
        finally:
            file.close()
            if path.is_file() and not path.stat().st_size:
                path.unlink()


class Run:
    def __init__(self, plan: Plan, path: Path, format: Format, file: BinaryIO) -> None:
        """Goes on from what is in the file, which must be of the same plan."""
        self._plan, self._path, self._format, self._file = plan, path, format, file
        self._event, self._rules = plan.event(), plan.rules()
        self.score = Score()
        self._text(Game.from_board(plan.starts[0]))  # If writing will fail, it fails now.
        if path.stat().st_size:
            self._resume()

    def games(
        self, total: int, jobs: int | None, scheduler: str | None
    ) -> Generator[Game, None, None]:
        """Each is saved and scored before it is given."""
        missing = (number for number in range(1, total + 1) if number not in self.score.played)
        with closing(map_unordered(partial(_play, self._plan), missing, jobs, scheduler)) as games:
            for game in games:
                game.meta["event"] = self._event + (self._rules and _RULES + self._rules)
                with naming(self._path):
                    self._append(self._text(game))
                self.score.add(game)
                yield game

    def _append(self, text: str) -> None:
        file = self._file
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            text = ("\n" if file.read(1) != b"\n" else "") + self._format.between + text
        data = text.encode()
        try:
            while data:
                data = data[file.write(data) :]
        except BaseException:
            file.truncate(size)
            raise
        os.fsync(file.fileno())

    def _text(self, game: Game) -> str:
        with warnings.catch_warnings(action="ignore", category=ConversionWarning):
            return dumps(game, self._format.name)

    def _resume(self) -> None:
        for game in read(self._path, format=self._format.name):
            place = f"{self._path}, game {game.index + 1}"
            event, _, rules = str(game.meta.get("event")).partition(_RULES)
            if event == self._event and not self._has_our_rules(game, rules):
                raise ConversionError(
                    f"{place} was played with other style files; give those, or another file"
                )
            if is_cut_short(game) or (event == self._event and not game.winner):
                raise ConversionError(f"{place} is damaged; delete it from line {game.line}")
            if event != self._event or "round" not in game.meta:
                raise ConversionError(
                    f"{place} is not of this run; give the same engines and terms, or another file"
                )
            if game.meta["round"] not in self.score.played:
                self.score.add(game)

    def _has_our_rules(self, game: Game, rules: str) -> bool:
        # Release 0.2.0 did not note them, so only the moves can tell.
        if self._rules and not rules:
            return check(game, strict=True).valid
        return rules == self._rules


def _play(plan: Plan, number: int) -> Game:
    """Each game has new processes."""
    first, second = (plan.a, plan.b) if number % 2 else (plan.b, plan.a)
    opening = plan.opening(number)
    started_at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    with first.config.start() as one, second.config.start() as other:
        computers = first.config.computer(one), second.config.computer(other)
        played = play(opening, computers, plan.most_plies, times=(first.time, second.time))
    game = played.match.record
    game.sides["first"]["name"], game.sides["second"]["name"] = first.name, second.name
    game.meta.update(started_at=started_at, round=number)
    if played.note:
        game.end().comment = played.note
    return game
