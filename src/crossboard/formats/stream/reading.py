"""Reading the games of a block, or of a whole stream, in any format and encoding."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import BinaryIO

from crossboard.errors import CrossboardError, Problem, RecordError
from crossboard.formats import text
from crossboard.formats.base import ReadOptions, Span
from crossboard.formats.line_count import count_lines
from crossboard.formats.registry import reader_named
from crossboard.formats.stream.cutting import Block, blocks, too_large
from crossboard.formats.stream.encoding import decodings
from crossboard.limits import MAX_GAME_BYTES
from crossboard.record.model import Record, is_cut_short

Entry = tuple[Record, str, str]
"""A game, its text just as the file has it, and that text's encoding."""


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
    if block.problem:
        yield _unreadable(block, block.problem, block.line), "", "utf-8"
        return
    encoding = block.options.encoding or "utf-8"
    try:
        decoded = block.data.decode(encoding)
    except UnicodeError:
        entries = _in_sections(block)
    else:
        entries = _read_text(block, decoded, encoding, block.line)
    found = False
    for entry in entries:
        found = True
        yield entry
    if not found and block.is_first and block.is_last and block.reader != "json_array":
        problem = _located(RecordError("there is no game here"), 1)
        yield _unreadable(block, problem, 1), block.data.decode("latin-1"), "latin-1"


def _in_sections(block: Block) -> Iterator[Entry]:
    """Files get joined together, so each game that can be told apart has its own encoding."""
    sure, line = reader_named(block.reader).BOUNDARIES.start, block.line
    cuts = [match.end() for match in re.finditer(sure, block.data)] if sure else []
    for start, end in pairwise([0, *cuts, len(block.data)]):
        yield from _in_best_encoding(block, block.data[start:end], line)
        line += count_lines(block.data[start:end])


def _in_best_encoding(block: Block, data: bytes, line: int) -> Iterable[Entry]:
    """The right encoding is the one in which the moves parse."""
    encoding = block.options.encoding or "utf-8"
    try:
        return _read_text(block, data.decode(encoding), encoding, line)
    except UnicodeError as error:
        if block.options.encoding:
            at = line + count_lines(data[: getattr(error, "start", 0)])
            problem = _located(RecordError(f"the text is not {encoding}"), at)
            return [(_unreadable(block, problem, line), data.decode("latin-1"), "latin-1")]
    attempts = []
    for encoding, decoded in decodings(data):
        attempts.append(list(_read_text(block, decoded, encoding, line)))
        games = [record for record, _, _ in attempts[-1]]
        if all(game.moves and not is_cut_short(game) for game in games) and games:
            break
    return max(
        attempts,
        key=lambda entries: sum(len(game.moves) + bool(game.setup) for game, _, _ in entries),
    )


def _read_text(block: Block, raw: str, encoding: str, line: int) -> Iterator[Entry]:
    reader, options, source = reader_named(block.reader), block.options, block.source
    plain, has_returns, counted = text.with_same_offsets(raw), "\r" in raw, 0
    try:
        for start, end in _spans(block, plain):
            line += count_lines(plain[counted:start].encode(errors="replace"))
            counted = start
            original = raw[start:end]
            try:
                if (
                    end - start > MAX_GAME_BYTES // 4
                    and len(original.encode(encoding, "replace")) > MAX_GAME_BYTES
                ):
                    raise too_large()
                game = text.with_plain_line_ends(original) if has_returns else original
                record = reader.read(game, line, options)
            except CrossboardError as error:
                record = Record.unreadable(_located(error, line))
            record.source, record.line = source, line
            yield record, original, encoding
    except RecordError as error:
        line += plain.count("\n", counted)
        yield _unreadable(block, _located(error, line), line), "", encoding


def _spans(block: Block, plain: str) -> Iterable[Span]:
    if block.reader == "json_array":
        from crossboard.formats.json.array import elements

        return elements(plain, block.is_first, block.is_last)
    return reader_named(block.reader).split(plain)


def _located(error: CrossboardError, line: int) -> Problem:
    error.ply = 0 if error.code == "bad-feen" else error.ply
    return error.at_line(line).as_problem()


def _unreadable(block: Block, problem: Problem, line: int) -> Record:
    record = Record.unreadable(problem)
    record.source, record.line = block.source, line
    return record
