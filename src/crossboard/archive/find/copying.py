"""Writing the games found: as their files have them if the format stays, and else converted."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.job import PARQUET, encoding_by_suffix, names_a_folder
from crossboard.archive.convert.outputs import Output, Write
from crossboard.archive.convert.worker import SHIFT_JIS, for_shift_jis
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.worker import Candidate, Searcher
from crossboard.archive.input.sources import Inputs
from crossboard.errors import ConversionError, CrossboardError
from crossboard.formats import writing
from crossboard.formats.line_count import count_lines
from crossboard.formats.registry import FORMATS, format_named, format_of_suffix

_BOM = b"\xef\xbb\xbf"
_IN_ARRAYS = "pcn", "pcn-plies"
_PROMISE_UTF8 = ".kifu", ".ki2u"


class Copy(Struct, frozen=True):
    """One game's bytes. `encoding` is empty where it makes no difference."""

    format: str
    data: bytes
    encoding: str = ""
    left_out: list[str] = []


class Copier(Struct, frozen=True):
    """Gives a copy, or why there can be none. With no `to`, each game keeps its format."""

    to: str | None
    encoding: str
    """The encoding of the games that are converted."""

    def __call__(self, game: Candidate) -> Copy | str:
        own = _own_format(game)
        if own == "pcn" and self.to == "jsonl" and "\n" not in game.text.strip():
            own = "jsonl"
        if own and (self.to or own) == own and game.text:
            is_neutral = FORMATS[own].is_binary or game.text.isascii()
            return Copy(own, game.text.encode(game.encoding), "" if is_neutral else game.encoding)
        to = self.to or "pcn"
        try:
            written = writing.write(game.record, to)
            text = for_shift_jis(written.text) if self.encoding == SHIFT_JIS else written.text
        except CrossboardError as error:
            return str(error)
        encoding = "" if text.isascii() else self.encoding
        return Copy(to, text.encode(self.encoding), encoding, written.left_out)


def _own_format(game: Candidate) -> str | None:
    """TOML, and PCN with comments, have none, since they could not stand among other games."""
    if game.reader in FORMATS:
        return game.reader
    if game.heading:  # JKF is the only JSON that is ever read without its moves.
        return "jkf"
    try:
        setup = msgspec.json.decode(game.text, type=dict[str, msgspec.Raw]).get("setup")
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    if setup is None:
        return "jkf"
    if bytes(setup).startswith(b"{"):
        return "pcn-plies"
    return "jsonl" if game.reader == "json_lines" else "pcn"


class _CopyWriter:
    """Games of one format, with no more added between them than it takes to tell them apart."""

    def __init__(self, format: str, write: Write, name: str) -> None:
        self.format, self._write = FORMATS[format], write
        self._needs_utf8 = name.endswith(_PROMISE_UTF8)
        self._joiner, self._last = writing.Joiner(format), b""
        self.encodings: set[str] = set()

    def add(self, copy: Copy) -> None:
        if copy.format != self.format.name:
            raise ConversionError(
                f"it is {copy.format}, and those before it are {self.format.name}; name one format "
                "with --to, or a folder with -o"
            )
        if self._last and self.format.is_binary:
            raise ConversionError(f"a file of {copy.format} holds one game; name a folder with -o")
        if self._needs_utf8:
            copy = _in_utf8(copy)
        data = copy.data.removeprefix(_BOM) if self._last else copy.data
        if self.format.name in _IN_ARRAYS:
            # Latin-1 takes any bytes through a text unchanged.
            self._write(self._joiner.add(f"{data.strip().decode('latin-1')}\n").encode("latin-1"))
        else:
            self._write(self._gap() + data)
        self._last = data
        self.encodings |= {copy.encoding} - {""}

    def finish(self) -> None:
        if self.format.name in _IN_ARRAYS:
            self._write(self._joiner.finish().encode("latin-1"))
        elif not (self.format.between or self.format.is_binary):
            self._write(self._gap())

    def _gap(self) -> bytes:
        last, between = self._last, self.format.between.encode()
        if not last:
            return b""
        line_end = b"\r\n" if b"\r" in last else b"\n"
        if last.endswith(b"\r"):  # The game's text ended between the halves of a CRLF.
            last, rest = last + b"\n", b"\n"
        else:
            rest = b""
        missing = (2 if between == b"\n" else 1) - count_lines(last[len(last.rstrip()) :])
        return rest + line_end * missing + between.removeprefix(b"\n").replace(b"\n", line_end)


def _in_utf8(copy: Copy) -> Copy:
    if copy.encoding in ("", "utf-8", "latin-1"):  # Latin-1 stands for bytes of no one encoding.
        return copy
    text = re.sub(r"\A(\s*#[^\n]*encoding=)[-\w]+", r"\1UTF-8", copy.data.decode(copy.encoding))
    return Copy(copy.format, text.encode(), "utf-8")


class Copying:
    """Writes the games found, and counts what came of it."""

    def __init__(
        self,
        output: str | None,
        to: str | None,
        filters: Filters,
        inputs: Inputs,
        destinations: Destinations,
        write: Write,
    ) -> None:
        arguments = "find", sorted(msgspec.to_builtins(filters).items())
        self.output = Output(output, names_a_folder(output, inputs), destinations, arguments, write)
        self.to = _format_for(to, self.output.file_name)
        copier = Copier(self.to, encoding_by_suffix(self.to or "", self.output.file_name))
        self.searcher = Searcher(filters, copier, "text", self.to)
        self._copies: _CopyWriter | None = None
        self._source = ""
        self.written = 0
        self.left_out: Counter[str] = Counter()
        self.mixed_encodings: set[str] = set()

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Files appear only if the block ends well, and only if they have a game."""
        with self.output.opened():
            yield
            self._close()
            self.output.publish()

    def add(self, source: str, copy: Copy | str) -> None:
        """Raises ConversionError if this game has to be left out."""
        if isinstance(copy, str):
            raise ConversionError(copy)
        if self.output.folder and (copies := self._copies):
            is_other = source != self._source or copy.format != copies.format.name
            if is_other or copies.format.is_binary:
                self._close()
        self._copies, self._source = self._copies or self._open(source, copy), source
        self._copies.add(copy)
        self.written += 1
        self.left_out.update(copy.left_out)

    def _open(self, source: str, first: Copy) -> _CopyWriter:
        suffixes = FORMATS[first.format].suffixes
        is_legacy = suffixes[0] in _PROMISE_UTF8 and first.encoding != "utf-8"
        suffix = suffixes[1 if is_legacy else 0]
        name = suffix if self.output.folder else self.output.file_name
        return _CopyWriter(first.format, self.output.start_file(source, suffix), name)

    def _close(self) -> None:
        if self._copies:
            self._copies.finish()
            if len(self._copies.encodings) > 1:
                self.mixed_encodings |= self._copies.encodings
        self.output.end_file()
        self._copies = None


def _format_for(to: str | None, name: str) -> str | None:
    if (to or "").lower() == PARQUET or (not to and name.endswith(".parquet")):
        raise ConversionError("for Parquet, write the games to a file and `convert` that")
    format = format_named(to) if to else format_of_suffix(name)
    if format and format.name == "cbl":
        raise ConversionError("cbl can be read but not written; a folder gets each game as cbr")
    return format.name if format else None
