"""Reading the games of a block, or of a whole stream, in any format and encoding."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import accumulate, islice, pairwise
from typing import BinaryIO

from msgspec.structs import replace

from crossboard.errors import CrossboardError, Problem, RecordError
from crossboard.formats import building, text
from crossboard.formats.base import ReadOptions, Span
from crossboard.formats.line_count import count_lines
from crossboard.formats.registry import reader_named
from crossboard.formats.stream import binary
from crossboard.formats.stream.cutting import BLOCK_BYTES, Block, blocks, too_large
from crossboard.formats.stream.seams import unbroken_seams
from crossboard.formats.stream.signatures import JSON_TITLE, family_of
from crossboard.limits import MAX_GAME_BYTES
from crossboard.record.model import Record

Entry = tuple[Record, str, str]
"""A game, its text just as the file has it, and that text's encoding."""

# Anything may follow the end of these readers' games, with no warning.
_LENIENT = "kif", "ki2", "wxf", "dhtmlxq"
_PROSE = r"(?m)^(?!true|false|null)(?:[^\W\d]|--)[^\n{}\[\]]*+$"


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
        yield binary.read_game(block)
        return
    if block.problem:
        yield _unreadable(block, block.problem, block.line), "", "utf-8"
        return
    found = False
    # In JSON Lines, each line stands or falls alone.
    may_have_title = block.opens and block.reader in ("json_games", "json_array")
    if title := may_have_title and re.match(JSON_TITLE, block.data):
        block = replace(
            block, data=block.data[title.end() :], line=block.line + count_lines(title[0])
        )
    for entry in _read_joined(block):
        if title and not found:
            message = "the words above this line are not JSON, and are skipped"
            building.warn(entry[0], "notation", None, block.line, message)
        found = True
        if block.quoted:
            _warn_if_quoted(block, entry)
        yield entry
    if not found and block.opens and block.closes and block.reader != "json_array":
        problem = _located(RecordError("there is no game here"), block.line)
        yield _unreadable(block, problem, block.line), block.data.decode("latin-1"), "latin-1"


def _read_joined(block: Block) -> Iterator[Entry]:
    """To look for files that were joined in the middle of a line would slow every block down, so
    that waits for a game that shows signatures of it."""
    has_looked = bool(block.options.format) or len(block.data) > 4 * BLOCK_BYTES
    for count, entry in enumerate(_read_bytes(block)):
        if (entry[0].problems or block.reader in _LENIENT) and not has_looked:
            has_looked = _may_be_joined(block, entry)
            if has_looked and (seams := unbroken_seams(block.data, block.reader)):
                yield from islice(_read_apart(block, seams), count, None)
                return
        yield entry


def _may_be_joined(block: Block, entry: Entry) -> bool:
    record, original, encoding = entry
    if block.reader in ("wxf", "dhtmlxq", "json_array"):  # the seam is outside the text of any game
        return True
    last_line = original[original.rfind("\n", 0, len(original.rstrip())) + 1 :]
    if not record.problems and not re.search("[A-Za-z：\ufeff]", last_line):
        return False
    suspect = original if record.problems else last_line
    return bool(unbroken_seams(suspect.encode(encoding, "replace"), block.reader))


def _read_apart(block: Block, seams: list[int]) -> Iterator[Entry]:
    yield from _read_bytes(replace(block, data=block.data[: seams[0]], closes=True))
    line = block.line + count_lines(block.data[: seams[0]])
    for start, end in pairwise([*seams, len(block.data)]):
        data = block.data[start:end]
        for part in blocks(BytesIO(data), block.source, block.options, name="-"):
            if part.problem:  # it is no file after all, so let the block's reader say what is amiss
                yield from _read_bytes(replace(block, data=data, line=line))
            else:
                closes = block.closes or end < len(block.data)
                yield from _read_bytes(replace(part, line=part.line + line - 1, closes=closes))
        line += count_lines(data)


def _read_bytes(block: Block) -> Iterator[Entry]:
    encoding = block.options.encoding or "utf-8"
    try:
        decoded = block.data.decode(encoding)
    except UnicodeError:
        if block.options.encoding:
            return _in_told_encoding(block, encoding)
        return _in_own_encodings(block)
    return _read_text(block, decoded, encoding, block.line)


def _in_told_encoding(block: Block, encoding: str) -> Iterator[Entry]:
    """A game that is not in it does not cost those that can be told apart from it."""
    sure, line = reader_named(block.reader).BOUNDARIES.start, block.line
    cuts = [match.end() for match in re.finditer(sure, block.data)] if sure else []
    for start, end in pairwise([0, *cuts, len(block.data)]):
        data = block.data[start:end]
        try:
            decoded = data.decode(encoding)
        except UnicodeError as error:
            at = line + count_lines(data[: getattr(error, "start", 0)])
            problem = _located(RecordError(f"the text is not {encoding}"), at)
            yield _unreadable(block, problem, line), data.decode("latin-1"), "latin-1"
        else:
            yield from _read_text(block, decoded, encoding, line)
        line += count_lines(data)


def _in_own_encodings(block: Block) -> Iterator[Entry]:
    from crossboard.formats.stream.decoding import decoded_games, is_all_shift_jis

    if family_of(block.reader) == "kif" and is_all_shift_jis(block.data):
        yield from _read_text(block, block.data.decode("cp932"), "cp932", block.line)
        return

    def spans(draft: str) -> Iterator[Span]:
        with suppress(RecordError):  # it is reported when the games are read
            yield from _spans(block, draft)

    parts = decoded_games(block.data, spans)
    ends = list(accumulate(len(part.text) for part in parts))
    whole, start = "".join(part.text for part in parts), 0
    for record, original, _ in _read_text(block, whole, "utf-8", block.line):
        start = whole.find(original, start)
        own = parts[bisect_right(ends, start) : bisect_left(ends, start + len(original)) + 1]
        start += len(original)
        for doubt in dict.fromkeys(part.doubt for part in own if part.doubt and original):
            building.warn(record, "notation", None, record.line, doubt)
        encodings = {part.encoding for part in own if not part.data.isascii()} or {"utf-8"}
        if len(encodings) == 1 and (encoding := encodings.pop()):
            yield record, original, encoding
        else:
            yield record, b"".join(part.data for part in own).decode("latin-1"), "latin-1"


def _warn_if_quoted(block: Block, entry: Entry) -> None:
    record, original, _ = entry
    last = record.line + count_lines(original.rstrip().encode(errors="replace"))
    index = bisect_left(block.quoted, record.line, key=lambda lines: lines[1])
    if index < len(block.quoted) and block.quoted[index][0] <= last:
        message = "the game is quoted as in a mail, so the > before its lines is left out"
        building.warn(record, "notation", None, record.line, message)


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
    if block.reader.startswith("json"):
        plain = plain.replace("\ufeff", " ")
        if block.quoted:  # JSON has no place for the mail's own words
            plain = re.sub(_PROSE, lambda line: " " * len(line[0]), plain)
    if block.reader == "json_array":
        from crossboard.formats.json.array import elements

        return elements(plain, block.opens, block.closes)
    return reader_named(block.reader).split(plain)


def _located(error: CrossboardError, line: int) -> Problem:
    error.ply = 0 if error.code == "bad-feen" else error.ply
    return error.at_line(line).as_problem()


def _unreadable(block: Block, problem: Problem, line: int) -> Record:
    record = Record.unreadable(problem)
    record.source, record.line = block.source, line
    return record
