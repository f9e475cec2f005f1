"""Reading and writing games, in any format."""

import errno
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO, TextIOBase
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from crossboard.api.edits import naming_the_field, require_game, without_misfits
from crossboard.api.game import Game
from crossboard.api.warning import warn
from crossboard.errors import ConversionWarning, CrossboardError, RecordError, kind_of, require_type
from crossboard.formats import writing
from crossboard.formats.base import Written
from crossboard.formats.pcn.first_edition import read_fast
from crossboard.formats.registry import checked_options, writer_of
from crossboard.formats.stream.reading import read_stream
from crossboard.formats.xiangqi import signs
from crossboard.record.model import Record
from crossboard.record.schema import Sides, validate_meta, validated

Source = str | os.PathLike[str] | BinaryIO

_HOLD_ANY_ANNOTATIONS = "pcn", "jsonl"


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

    require_source(source)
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
    if type(text) is bytes:
        data = text
    elif isinstance(text, str):
        data = text.encode(errors="surrogatepass")
    else:
        require_type("text", text, bytes | bytearray | memoryview, "text or bytes")
        data = bytes(text)
    if format is None and encoding is None and (record := read_fast(data)) is not None:
        return Game._of(record)
    options = checked_options(format, "utf-8" if isinstance(text, str) else encoding, style)
    if signs.binary_format(data, "", options.format) or signs.is_page(data, ""):
        return _only(read(BytesIO(data), format=format, encoding=options.encoding, style=style))
    return _only(map(Game._of, read_stream(BytesIO(data), "", options)))


def dumps(game: Record, to: str = "pcn") -> str:
    """A game's text. Warns, with ConversionWarning, of what the format has no place for, and
    raises ConversionError if it cannot hold the game at all."""
    require_type("to", to, str, "a format's name")
    written = written_game(game, to)
    _warn_of_left_out(to, written.left_out)
    return written.text


def write(
    games: Record | Iterable[Record], path: str | os.PathLike[str], to: str | None = None
) -> int:
    """Write one game or many, as they come, and give their number. The name says the format, unless
    `to` does, and the compression. It warns as `dumps` does; if it raises, no file has changed."""
    from crossboard.archive.convert import job
    from crossboard.archive.convert.games import write_table, write_texts
    from crossboard.archive.convert.worker import SHIFT_JIS, for_shift_jis
    from crossboard.archive.input.compression import without_suffix

    games = [games] if isinstance(games, Record) else games
    if isinstance(games, str | bytes | os.PathLike) or not isinstance(games, Iterable):
        raise TypeError(f"games: expected a Game or an iterable of them, got {kind_of(games)}")
    require_type("path", path, str | os.PathLike, "a path")
    require_type("to", to, str | None, "a format's name")
    if os.fspath(path).endswith(("/", os.sep)) or Path(path).is_dir():
        raise IsADirectoryError(errno.EISDIR, "name a file, not a folder", os.fspath(path))
    name = without_suffix(os.fspath(path)).lower()
    to = (to or job.format_by_suffix(name)).lower()
    text_format = "jsonl" if to == job.PARQUET else to
    writer_of(text_format)
    encoding = job.encoding_by_suffix(to, name)
    left_out: Counter[str] = Counter()
    count = 0

    def texts() -> Iterator[str]:
        nonlocal count
        for count, game in enumerate(games, 1):
            require_type(f"game {count}", game, Record, "a Game")
            try:
                written = written_game(game, text_format)
                text = for_shift_jis(written.text) if encoding == SHIFT_JIS else written.text
            except CrossboardError as error:
                error.args = (f"game {count}: {error}",)
                raise
            left_out.update(written.left_out)
            yield text
        # Before the file appears, since a program may have made warnings errors.
        parts = [f"{part} (in {n:,} of {count:,} games)" for part, n in left_out.items()]
        _warn_of_left_out(to, parts if count > 1 else list(left_out))

    if to == job.PARQUET:
        write_table(texts(), Path(path))
    else:
        write_texts(texts(), Path(path), to, encoding)
    return count


def require_source(source: Source, name: str = "source") -> Source:
    if isinstance(source, TextIOBase):
        raise TypeError(f'{name}: expected a binary stream, got one of text; open it with "rb"')
    if not (isinstance(source, str | os.PathLike) or hasattr(source, "read")):
        hint = "; `loads` reads bytes" if isinstance(source, bytes) else ""
        raise TypeError(f"{name}: expected a path or a binary stream, got {kind_of(source)}{hint}")
    return source


def written_game(game: Record, to: str) -> Written:
    game = require_game(game) if to.lower() in _HOLD_ANY_ANNOTATIONS else without_misfits(game)
    if game._unread is None:  # What breaks the schema would not read back.
        validate_meta(game.facts)
        validated(game.sides, Sides, "sides")
    with naming_the_field(game):
        written = writing.write(game, to)
        written.text.encode()
    return written


def _warn_of_left_out(to: str, parts: list[str]) -> None:
    if parts:
        warn(f"{to} has no place for: {', '.join(parts)}", ConversionWarning)


def _only(games: Iterator[Game]) -> Game:
    found = list(islice(games, 2))
    for game in found:
        game.require_whole()
    if len(found) != 1:
        place = f"{found[0].source}: " if found and found[0].source else ""
        reason = "there is more than one game; use crossboard.read" if found else "there is no game"
        raise RecordError(place + reason, "schema")
    return found[0]
