"""Putting an edited game in the place of one in a block, in that one's format and encoding."""

import re
from io import BytesIO

from msgspec import Struct
from msgspec.structs import replace

from crossboard.api.files import written_game
from crossboard.api.game import Game
from crossboard.archive.convert.worker import SHIFT_JIS, for_shift_jis
from crossboard.archive.input.compression import without_suffix
from crossboard.errors import ConversionError, quote
from crossboard.formats.json import syntax
from crossboard.formats.registry import FORMATS
from crossboard.formats.stream.cutting import Block, blocks
from crossboard.formats.stream.reading import Entry, read_block
from crossboard.record.model import is_cut_short

NEEDS_UTF_8 = "needs-utf-8"
"""The code of the error for a text that the file's encoding lacks."""

_DECLARED = re.compile(r"(?im)^((?:#KI[F2] |'CSA )[^\r\n]*encoding=)[-\w]+")
_MARGINS = re.compile(r"([\s\ufeff]*+).*?([\s\ufeff\x1a]*)", re.DOTALL)
# What the reader reports for bytes that no one encoding gives back.
_UNDECODED = "latin-1"


class Spliced(Struct, frozen=True):
    block: Block
    format: str
    loses: list[str]


def splice(block: Block, index: int, game: Game, usual_encoding: str) -> Spliced:
    """`usual_encoding` is the file's, for a game that was all ASCII. Raises ConversionError unless
    the new block reads back as it should."""
    entries = list(read_block(block))
    record, original, encoding = entries[index]
    to = _format_of(block.reader, original)
    if is_cut_short(record):
        raise ConversionError("a part of the game could not be read, and would be lost")
    if encoding == _UNDECODED:
        raise ConversionError("the game's text is in no one encoding; name it with --encoding")
    if to == "fen" and game.moves:
        raise ConversionError("the file holds positions, and has no place for moves")
    start, end = _span(block.data, entries[: index + 1])
    encoding = usual_encoding if original.isascii() else encoding
    written = written_game(game, to)
    text = _laid_out_like(original, written.text, block.data)
    new = replace(block, data=block.data[:start] + _encoded(text, encoding) + block.data[end:])
    if _readers(new) != _readers(block) or not _reads_back(new, entries, index, written.text):
        raise ConversionError("the file would not read back as the same games")
    return Spliced(new, to, written.left_out)


def as_utf_8(block: Block, encoding: str) -> Block:
    """A file starts with a byte order mark, by which shogi's programs know it from Shift_JIS."""
    try:
        text = _DECLARED.sub(r"\1UTF-8", block.data.decode(encoding))
    except UnicodeError:
        raise ConversionError("the file's text is in no one encoding") from None
    if block.options.encoding:
        raise ConversionError("--encoding names the file's encoding, so that cannot change")
    has_mark = block.is_first and block.reader in ("kif", "ki2")
    new = replace(block, data=text.encode("utf-8-sig" if has_mark else "utf-8"))
    if [each[0] for each in read_block(new)] != [each[0] for each in read_block(block)]:
        raise ConversionError("the file would not read back as the same games")
    return new


def _format_of(reader: str, original: str) -> str:
    name = reader
    if reader.startswith("json"):
        value = syntax.decode(original.lstrip("\ufeff"), 1)[0]
        setup = value.get("setup") if isinstance(value, dict) else None
        if isinstance(setup, str):
            name = "jsonl" if reader == "json_lines" else "pcn"
        elif setup and reader != "json_lines":
            name = "pcn-plies"
    if name not in FORMATS or not FORMATS[name].is_writable:
        raise ConversionError("the file's format can be read but not written")
    return name


def _span(data: bytes, entries: list[Entry]) -> tuple[int, int]:
    """Where the last of them is. An earlier game may have the very same text."""
    start = end = 0
    for _, original, encoding in entries:
        own = original.encode(encoding, "replace")
        start = data.find(own, end)
        if start < 0:
            raise ConversionError(f"the file's text could not be kept byte for byte in {encoding}")
        end = start + len(own)
    return start, end


def _laid_out_like(original: str, text: str, data: bytes) -> str:
    """With the same line ends, and the same blank lines or byte order mark around it."""
    margins = _MARGINS.fullmatch(original)
    before, after = margins.groups() if margins else ("", "")
    line_end = re.search(rb"\r\n?|\n", original.encode(errors="replace") + data)
    return before + text.strip().replace("\n", line_end[0].decode() if line_end else "\n") + after


def _encoded(text: str, encoding: str) -> bytes:
    try:
        text.encode(encoding)
    except UnicodeEncodeError as error:
        name = "Shift_JIS" if encoding == SHIFT_JIS else encoding
        reason = f"{quote(text[error.start])} is not in {name}, the file's encoding"
        raise ConversionError(reason, NEEDS_UTF_8) from None
    return (for_shift_jis(text) if encoding == SHIFT_JIS else text).encode(encoding)


def _readers(block: Block) -> set[str]:
    """A file's format is inferred from its text, which an edit may sway."""
    name = without_suffix(block.source)
    return {each.reader for each in blocks(BytesIO(block.data), name, block.options)}


def _reads_back(new: Block, old: list[Entry], index: int, text: str) -> bool:
    """Where each game ends, and which encoding it is in, are inferred too."""
    options = replace(new.options, encoding="utf-8")
    alone = Block(new.source, new.reader, options, text.encode(), 1)
    expected = [record for record, _, _ in [*old[:index], *read_block(alone), *old[index + 1 :]]]
    return [record for record, _, _ in read_block(new)] == expected and len(expected) == len(old)
