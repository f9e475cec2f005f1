"""Where `analyse` puts the games: in a file, in a folder, on standard output, or nowhere."""

import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

from crossboard.api.files import dumps, write
from crossboard.api.game import Game
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.folder import OutputFolder
from crossboard.archive.convert.job import PARQUET, encoding_by_suffix, format_by_suffix, is_folder
from crossboard.archive.convert.worker import SHIFT_JIS, for_shift_jis
from crossboard.archive.input.compression import without_suffix
from crossboard.cli.batch import write_all
from crossboard.errors import ConversionError
from crossboard.formats.registry import format_named, writer_of
from crossboard.formats.writing import Joiner

_HOLD_NO_COMMENTS = "usi", "fen"


class AnalysedGames:
    def __init__(self, output: str | None, to: str | None, destinations: Destinations) -> None:
        self.folder: OutputFolder | None = None
        self._path: Path | None = None
        self._stream = sys.stdout.buffer if output == "-" else None
        if self._stream:
            destinations.claim_standard_output()
        elif output and is_folder(output):
            self.folder = OutputFolder(Path(output), destinations, "analyse")
        elif output:
            self._path = destinations.claim_named(Path(output))
        name = without_suffix(str(self._path or "")).lower()
        self.to = (to or format_by_suffix(name)).lower()
        self._text_format = "jsonl" if self.to == PARQUET else self.to
        writer_of(self._text_format)
        self._encoding = encoding_by_suffix(self.to, name)
        if self.to in _HOLD_NO_COMMENTS:
            raise ConversionError(f"{self.to} has no place for analysis; choose another format")
        if self.to == PARQUET and (self._stream or self.folder):
            raise ConversionError("for Parquet, name a file with -o")

    def require_place_for(self, game: Game) -> None:
        with warnings.catch_warnings(action="ignore"):
            text = dumps(game, self._text_format)
        if self._encoding == SHIFT_JIS:
            for_shift_jis(text)

    def write(self, games: Iterable[Game]) -> None:
        """A folder's file appears as soon as its input is done."""
        if self._path:
            write(games, self._path, self.to)
        elif stream := self._stream:
            self._join(games, lambda data: write_all(stream, data))
        elif self.folder:
            suffix = format_named(self.to).suffixes[0]
            for source, of_source in groupby(games, lambda game: game.source):
                with self.folder:
                    with ExitStack() as cleanup:
                        self._join(of_source, self.folder.file_for(source, suffix, cleanup).write)
                    self.folder.publish()

    def _join(self, games: Iterable[Game], write: Callable[[bytes], None]) -> None:
        joiner = Joiner(self.to)
        for game in games:
            write(joiner.add(dumps(game, self.to)).encode())
        write(joiner.finish().encode())
