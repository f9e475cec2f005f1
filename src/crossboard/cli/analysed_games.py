"""Where `analyse` puts the games: in a file, in a folder, on standard output, or nowhere."""

import sys
import warnings
from collections.abc import Iterable
from functools import partial
from itertools import groupby

from crossboard.api.files import dumps, write
from crossboard.api.game import Game
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.job import PARQUET, encoding_by_suffix, format_by_suffix, is_folder
from crossboard.archive.convert.outputs import Joined, Output
from crossboard.archive.convert.worker import SHIFT_JIS, for_shift_jis
from crossboard.cli.batch import write_all
from crossboard.errors import ConversionError
from crossboard.formats.registry import writer_of

_HOLD_NO_COMMENTS = "usi", "fen"


class AnalysedGames:
    def __init__(self, output: str | None, to: str | None, destinations: Destinations) -> None:
        self._output: Output | None = None
        print_bytes = partial(write_all, sys.stdout.buffer)
        if output == "-":
            self._output = Output(None, False, destinations, "analyse", print_bytes)
        elif output:
            self._output = Output(output, is_folder(output), destinations, "analyse", print_bytes)
        self.folder = self._output.folder if self._output else None
        name = self._output.file_name if self._output else ""
        self.to = (to or format_by_suffix(name)).lower()
        self._text_format = "jsonl" if self.to == PARQUET else self.to
        writer_of(self._text_format)
        self._encoding = encoding_by_suffix(self.to, name)
        if self.to in _HOLD_NO_COMMENTS:
            raise ConversionError(f"{self.to} has no place for analysis; choose another format")
        if self.to == PARQUET and self._output and not self._output.path:
            raise ConversionError("for Parquet, name a file with -o")

    def require_place_for(self, game: Game) -> None:
        with warnings.catch_warnings(action="ignore"):
            text = dumps(game, self._text_format)
        if self._encoding == SHIFT_JIS:
            for_shift_jis(text)

    def write(self, games: Iterable[Game]) -> None:
        """A folder's file appears as soon as its input is done."""
        if (output := self._output) is None:
            return
        if output.path:
            write(games, output.path, self.to)
            return
        joined = Joined(output, self.to, self._encoding)
        with output.opened():
            for _, of_file in groupby(games, lambda game: output.folder and game.source):
                for game in of_file:
                    joined.write(game.source, [dumps(game, self.to)])
                joined.finish()
