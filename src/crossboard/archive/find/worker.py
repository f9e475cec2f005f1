"""Searching a block, reading no more of each game than it takes."""

from collections.abc import Callable
from functools import partial
from typing import Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crossboard.archive.find import duplicates
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import Match, Matcher, matcher_for
from crossboard.archive.find.summary import Summary, with_result
from crossboard.errors import Problem
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.reading import read_block
from crossboard.notation import Status
from crossboard.record.model import Record, is_cut_short
from crossboard.referee.check import check

T = TypeVar("T")

Need = Literal["text", "summary", "record"]


class Candidate(Struct):
    """A game that matches, while it is still in its worker."""

    record: Record
    """Whole if that was asked for; else perhaps its headers alone."""
    match: Match
    text: str
    """Just as its file has it."""
    encoding: str
    reader: str
    heading: Summary | None
    """What its headers say, if its moves were not read."""

    def summary(self) -> Summary:
        """With its styles and result, if that was asked for."""
        return self.heading or with_result(self.record)


class Hit(Struct, Generic[T]):
    """What was made of a game that matches. A worker's `index` counts within its block."""

    index: int
    match: Match
    value: T
    fingerprint: int = 0
    statement: bytes = b""
    source: str = ""


class Fault(Struct):
    """Why a game could not be read or played as far as was needed."""

    index: int
    problem: Problem


class Searched(Struct, Generic[T]):
    hits: list[Hit[T]] = []
    faults: list[Fault] = []


class Searcher(Struct, Generic[T], frozen=True):
    """A `Work`. `make` gives the value of each hit from what `need` names; it and they must
    pickle."""

    filters: Filters
    make: Callable[[Candidate], T]
    need: Need = "record"
    only_for: str | None = None
    """The one reader for which `need` is enough. Then the others must give whole records."""

    def __call__(self, block: Block) -> tuple[int, Searched[T]]:
        matcher, searched = matcher_for(self.filters), Searched[T]()
        is_enough = self.only_for in (None, block.reader)
        prefilter = _Prefilter(
            matcher, self.need if is_enough and not self.filters.drops_copies else "record"
        )
        index = -1
        entries = read_block(replace(block, options=replace(block.options, prefilter=prefilter)))
        for index, (record, text, encoding) in enumerate(entries):
            if record is prefilter.unwanted:
                continue
            if record is prefilter.heading:
                match, heading = Match() if prefilter.is_match else None, prefilter.summary
            else:
                match, heading = self._test(matcher, record, index, searched), None
            if match:
                candidate = Candidate(record, match, text, encoding, block.reader, heading)
                searched.hits.append(self._hit(index, candidate))
        return index + 1, searched

    def _test(
        self, matcher: Matcher, record: Record, index: int, searched: Searched[T]
    ) -> Match | None:
        report = partial(_report_fault, searched, index, record)
        if record.problems and is_cut_short(record):
            report()
            return matcher.test(record) if record.setup else None
        return matcher.test(record, report)

    def _hit(self, index: int, game: Candidate) -> Hit[T]:
        if not self.filters.drops_copies:
            return Hit(index, game.match, self.make(game))
        # First, since they are quicker while nobody has asked for the record's moves.
        fingerprint = duplicates.fingerprint(game.record, game.text)
        statement = duplicates.packed_statement(game.record)
        return Hit(index, game.match, self.make(game), fingerprint, statement)


def _report_fault(searched: Searched[T], index: int, record: Record) -> None:
    errors = [each for each in record.problems if each.severity == "error"]
    if not errors and record.status != Status.ILLEGAL_MOVE:
        errors = check(record, allow_pass=True).errors
    searched.faults += [Fault(index, error.at_line(record.line)) for error in errors[:1]]


class _Prefilter:
    """It remembers the last heading that settled its game."""

    def __init__(self, matcher: Matcher, need: Need) -> None:
        filters, self._matcher, self._need = matcher.filters, matcher, need
        self.unwanted, self.words, self.matcher_from = (
            Record(""),
            matcher.words(),
            matcher.matcher_from,
        )
        self.matches_moves = matcher.needs_board and not (filters.invert or matcher.needs_game)
        self.matches_variations = filters.variations
        self.reads_tags = matcher.has_conditions or not (matcher.needs_board or need == "record")
        self.heading: Record | None = None
        self.summary: Summary | None = None
        self.is_match = False

    def is_settled_by(self, heading: Record) -> bool:
        if not self.reads_tags:
            return False
        summary = self._matcher.recorded(heading)
        verdict = self._matcher.verdict(summary)
        lacks_result = self._need == "summary" and not (summary.winner and summary.styles)
        if verdict is None or (verdict and (self._need == "record" or lacks_result)):
            return False
        self.heading, self.summary, self.is_match = heading, summary, verdict
        return True
