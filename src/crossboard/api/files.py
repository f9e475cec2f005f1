"""Reading and writing games, in any format."""

import os
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import BinaryIO

from crossboard.api.game import Game
from crossboard.errors import ConversionWarning, RecordError
from crossboard.formats import writing
from crossboard.formats.pcn.first_edition import read_fast
from crossboard.formats.registry import checked_options
from crossboard.formats.stream.reading import read_stream
from crossboard.formats.xiangqi import signs
from crossboard.record.model import Record

Source = str | os.PathLike[str] | BinaryIO


def read(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    style: str | None = None,
) -> Iterator[Game]:
    """The games of a file, an archive, a folder or a binary stream, one at a time. A game that
    cannot be read is yielded too, and `check` says why."""
    from crossboard.archive.input.sources import read_games

    return map(Game._of, read_games(source, checked_options(format, encoding, style)))


def load(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    style: str | None = None,
) -> Game:
    """The one game in a file. Raises RecordError if it cannot be read whole."""
    return _only(read(source, format=format, encoding=encoding, style=style))


def loads(
    text: str | bytes,
    *,
    format: str | None = None,
    encoding: str | None = None,
    style: str | None = None,
) -> Game:
    """The one game in a text or in bytes. Raises RecordError if it cannot be read whole."""
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    if format is None and encoding is None and (game := read_fast(data, Game)) is not None:
        return game
    options = checked_options(format, "utf-8" if isinstance(text, str) else encoding, style)
    if signs.binary_format(data, "", options.format) or signs.is_page(data, ""):
        return _only(read(BytesIO(data), format=format, encoding=options.encoding, style=style))
    return _only(map(Game._of, read_stream(BytesIO(data), "", options)))


def dumps(game: Record, to: str = "pcn") -> str:
    """A game's text. Warns, with ConversionWarning, of what the format has no place for, and
    raises ConversionError if it cannot hold the game at all."""
    written = writing.write(game, to)
    if written.left_out:
        message = f"{to} has no place for: {', '.join(written.left_out)}"
        warnings.warn(message, ConversionWarning, stacklevel=2)
    return written.text


def _only(games: Iterator[Game]) -> Game:
    found = list(islice(games, 2))
    for game in found:
        game.require_whole()
    if len(found) != 1:
        place = f"{found[0].source}: " if found and found[0].source else ""
        reason = "there is more than one game; use crossboard.read" if found else "there is no game"
        raise RecordError(place + reason, "schema")
    return found[0]
