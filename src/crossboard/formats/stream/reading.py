# cython: boundscheck=True, wraparound=True
"""Reading the games of a block, or of a whole stream, in any format and encoding."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from typing import BinaryIO

from msgspec.structs import replace

from crossboard.errors import CrossboardError, RecordError
from crossboard.formats import building, line_count
from crossboard.formats.base import Reader, ReadOptions, Span
from crossboard.formats.registry import reader_named
from crossboard.formats.stream import binary, decoding
from crossboard.formats.stream.cutting import Block, blocks, too_large
from crossboard.formats.stream.quoting import unquoted
from crossboard.formats.stream.second_format import foreign_parts, may_be_joined
from crossboard.formats.stream.signatures import JSON_TITLE, SIGNATURES, family_of
from crossboard.formats.text import with_plain_line_ends, with_same_offsets
from crossboard.limits import MAX_GAME_BYTES
from crossboard.record.model import Record

Entry = tuple[Record, str, str]
"""A game, its text just as the file has it, and that text's encoding."""

_PROSE = rb"(?<![^\r\n])(?!true|false|null)(?:[A-Za-z\x80-\xff]|--)[^\r\n{}\[\]]*+(?![^\r\n])"


def read_stream(stream: BinaryIO, source: str, options: ReadOptions) -> Iterator[Record]:
    return read_blocks(blocks(stream, source, options))


def read_blocks(in_order: Iterable[Block]) -> Iterator[Record]:
    """Each game, with its `index` within its source."""
    index = 0
    for block in in_order:
        if block.is_first:
            index = 0
        for record, _, _ in read_block(block):
            record.index = index
            index += 1
            yield record


def read_block(block: Block) -> Iterator[Entry]:
    """Each game, readable or not. Its `index` is left for the caller, who sees all the blocks."""
    if isinstance(block, binary.BinaryBlock):
        return iter([binary.read_game(block)])
    if block.problem:
        record = Record.unreadable(block.problem)
        record.source, record.line = block.source, block.line
        return iter([(record, "", "utf-8")])
    data, quotations = unquoted(block.data, block.line)
    if quotations:
        return _read_mail(replace(block, data=data), quotations)
    return _read_titled(block)


def _read_mail(block: Block, quotations: list[Span]) -> Iterator[Entry]:
    if block.reader.startswith("json"):  # JSON has no place for the mail's own words.
        block = replace(block, data=re.sub(_PROSE, b" ", block.data))
    for record, original, encoding in _read_titled(block):
        last = record.line + line_count.count_lines(original.rstrip().encode(errors="replace"))
        index = bisect_left(quotations, record.line, key=lambda lines: lines[1])
        if index < len(quotations) and quotations[index][0] <= last:
            message = "the game is quoted as in a mail, so the > before its lines is left out"
            _warn(block, record, message)
        yield record, original, encoding


def _read_titled(block: Block) -> Iterator[Entry]:
    # In JSON Lines, each line stands or falls alone.
    is_json = block.reader == "json_games"
    if title := is_json and block.is_first and re.match(JSON_TITLE, block.data):
        line = block.line + line_count.count_lines(title[0])
        block = replace(block, data=block.data[title.end() :], line=line)
    entries = _read_one_format(block)
    if first := next(entries, None):
        if title:
            _warn(block, first[0], "the words above this line are not JSON, and are skipped")
        yield first
        yield from entries
    elif block.is_first and block.is_last and not (is_json and b"[" in block.data):
        yield _unreadable(block, RecordError("there is no game here"), block.line, block.data)


def _read_one_format(block: Block) -> Iterator[Entry]:
    """To search every block for joined files would be slow, so it mostly waits for an odd game."""
    signature = None if block.options.format else SIGNATURES.get(family_of(block.reader))
    endings = signature.endings if signature else ()
    if signature and signature.skips_text and may_be_joined(block.data, block.reader):
        yield from _read_joined(block, 0)
        return
    for given, entry in enumerate(_read_bytes(block)):
        record, original, encoding = entry
        is_odd = record.problems or (endings and not original[-16:].rstrip().endswith(endings))
        # One line of JSON Lines may be too little to know another format by.
        if (signature and is_odd) and (
            (block.reader == "json_lines" and not record.setup)
            or may_be_joined(original.encode(encoding, "replace"), block.reader)
        ):
            yield from _read_joined(block, given)
            return
        yield entry


def _read_joined(block: Block, given: int) -> Iterator[Entry]:
    """Each part in another format is an error. The first `given` games are not given again."""
    data, done, line = block.data, 0, block.line
    for start, end, family in [*foreign_parts(data, block.reader), (len(data), len(data), "")]:
        place = block.is_first and not done, block.is_last or bool(family)
        own = Block(block.source, block.reader, block.options, data[done:start], line, *place)
        for entry in _read_bytes(own) if own.data.strip() else ():
            if (given := given - 1) < 0:
                yield entry
        line += line_count.count_lines(own.data)
        if foreign := data[start:end]:
            name = family.removesuffix("_game").replace("_", "-").upper()
            last = line + line_count.count_lines(foreign.rstrip())
            error = RecordError(
                f"{name} starts here, but a file has only one format, so the text down to line "
                f"{last} is not read; pass joined files apart"
            )
            yield _unreadable(block, error, line, foreign)
            given = 0
        done, line = end, line + line_count.count_lines(foreign)


def _read_bytes(block: Block) -> Iterator[Entry]:
    encoding = block.options.encoding or decoding.usual_encoding(block.data, block.reader)
    text = decoding.decoded(block.data, encoding)
    try:
        yield from _read_each_game(block) if text is None else _read_text(block, text, encoding)
    except RecordError as error:  # The splitter has found a fault between the games.
        yield _unreadable(block, error, block.line + line_count.count_lines(block.data))


def _read_text(block: Block, raw: str, encoding: str) -> Iterator[Entry]:
    line, counted, reader = block.line, 0, reader_named(block.reader)
    # Replacing one character is several times quicker than replacing two.
    is_crlf = "\r" in raw and not line_count.count_bare_returns(block.data)
    plain = raw.replace("\r", " ") if is_crlf else with_same_offsets(raw)
    narrow = plain.encode("latin-1", "replace")
    for start, end in _split(block, plain):
        line += line_count.line_ends_in(narrow, counted, start)
        counted, original = start, raw[start:end]
        text = original.replace("\r", "") if is_crlf else original
        yield _read_game(block, reader, text, line), original, encoding


def _read_each_game(block: Block) -> Iterator[Entry]:
    """Each game has its own encoding, and one that is not in the told encoding costs no other."""
    line, counted, told = block.line, 0, block.options.encoding
    for start, end in decoding.byte_spans(block.data, block.reader, told, partial(_split, block)):
        line += line_count.count_lines(block.data[counted:start])
        counted, data = start, block.data[start:end]
        try:
            text, encoding, warning = decoding.decode_game(data, told)
        except UnicodeError as error:
            at = line + line_count.count_lines(data[: getattr(error, "start", 0)])
            yield _unreadable(block, RecordError(f"the text is not {told}").at_line(at), line, data)
            continue
        record = _read_game(block, reader_named(block.reader), text, line)
        if warning:
            _warn(block, record, warning)
        yield record, text if encoding else data.decode("latin-1"), encoding or "latin-1"


def _read_game(block: Block, reader: Reader, text: str, line: int) -> Record:
    try:
        if len(text) > MAX_GAME_BYTES:
            raise too_large()
        record = reader.read(
            with_plain_line_ends(text) if "\r" in text else text, line, block.options
        )
    except CrossboardError as error:
        return _unreadable(block, error, line)[0]
    record.source, record.line = block.source, line
    return record


def _split(block: Block, text: str) -> Iterable[Span]:
    if block.reader != "json_games":
        return reader_named(block.reader).split(text)
    from crossboard.formats.json.splitting import records

    return records(text.replace("\ufeff", " "), block.is_first, block.is_last)


def _warn(block: Block, record: Record, message: str) -> None:
    """The record that stands for every unwanted game is shared, so it must gain no problem."""
    if not (block.options.prefilter and record is block.options.prefilter.unwanted):
        building.warn(record, "notation", None, record.line, message)


def _unreadable(block: Block, error: CrossboardError, line: int, data: bytes = b"") -> Entry:
    error.ply = 0 if error.code == "bad-feen" else error.ply
    record = Record.unreadable(error.at_line(line).as_problem())
    record.source, record.line = block.source, line
    return record, data.decode("latin-1"), "latin-1"
