"""Converting a block's games, and accounting for each one that is left out."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct, field

from crossboard.archive.checking import Referee
from crossboard.errors import ConversionError, CrossboardError, Problem, quote
from crossboard.formats import writing
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.reading import read_block
from crossboard.record.model import Record

T = TypeVar("T")

SHIFT_JIS = "cp932"


class Refusal(Struct, frozen=True):
    """A game that is missing from the output, whole or in part. `index` counts within its block."""

    index: int
    message: str
    original: bytes
    encoding: str


class Converted(Struct, Generic[T]):
    reader: str
    output: T
    written: int = 0
    refusals: list[Refusal] = []
    left_out: Counter[str] = field(default_factory=Counter)
    """For each part of a record that the target has no place for, how many games had it."""


def convert_each(block: Block, into: Converted[T], add: Callable[[int, Record], None]) -> int:
    """Gives the number of games. Whatever `add` raises for one becomes its refusal."""
    games = 0
    for record, original, encoding in read_block(block):
        try:
            add(games, record)
        except CrossboardError as error:
            ply = f" (ply {error.ply})" if error.ply else ""
            message = error.as_problem().at_line(record.line).message + ply
            data = original.encode(encoding, "replace")
            into.refusals.append(Refusal(games, message, data, encoding))
        games += 1
    return games


def refuse_errors(problems: tuple[Problem, ...] | list[Problem]) -> None:
    for problem in problems:
        if problem.severity == "error":
            error = ConversionError(problem.message, problem.code, problem.ply)
            error.line = problem.line
            raise error


class TextConverter(Struct, frozen=True):
    """With a `referee`, only valid games are kept."""

    to: str
    encoding: str
    referee: Referee | None

    def __call__(self, block: Block) -> tuple[int, Converted[list[str]]]:
        converted: Converted[list[str]] = Converted(block.reader, [])

        def add(_: int, record: Record) -> None:
            refuse_errors(self.referee.check(record).problems if self.referee else record.problems)
            written = writing.write(record, self.to)
            is_legacy = self.encoding == SHIFT_JIS
            converted.output.append(for_shift_jis(written.text) if is_legacy else written.text)
            converted.written += 1
            if written.left_out:
                converted.left_out.update(written.left_out)

        return convert_each(block, converted, add), converted


def for_shift_jis(text: str) -> str:
    try:
        text.encode(SHIFT_JIS)
    except UnicodeEncodeError as error:
        raise ConversionError(
            f"{quote(text[error.start])} is not in Shift_JIS, the encoding of .kif and .ki2 files; "
            "name the file .kifu or .ki2u to have UTF-8"
        ) from None
    return re.sub(r"\A(#[^\n]*encoding=)[-\w]+", r"\1Shift_JIS", text)
