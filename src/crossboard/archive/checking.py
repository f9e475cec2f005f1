# cython: boundscheck=True, wraparound=True
"""Refereeing a block, and packing the verdicts so that little is left for the parent to do."""

import msgspec
from msgspec import Struct

from crossboard.archive.verdict_counts import VerdictCounts
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.reading import read_block
from crossboard.record.model import Record
from crossboard.referee.check import check
from crossboard.referee.report import Level, Report

Verdict = tuple[Record, Report]

FEW_GAMES = 20
"""Up to this many, a person wants to see every verdict."""


class Referee(Struct, frozen=True):
    """How to judge. The methods that take a block are `Work`: they count games within it."""

    level: Level = "rules"
    strict: bool = False
    allow_pass: bool = False

    def check(self, record: Record) -> Report:
        return check(record, self.level, strict=self.strict, allow_pass=self.allow_pass)

    def reports(self, block: Block) -> tuple[int, list[Report]]:
        reports = [self.check(record) for record, _, _ in read_block(block)]
        return len(reports), reports

    def json_lines(self, block: Block) -> tuple[int, tuple[bool, bytes]]:
        """The result is whether all are valid, and the lines, which `numbered` must finish."""
        games, reports = self.reports(block)
        lines = b"".join(map(_json_line, reports)).replace(b"%", b"%%")
        template = lines.replace(b', "index": 0, ', b', "index": %d, ')
        return games, (all(report.valid for report in reports), template)


class Verdicts(Struct):
    """`Work` that gives a block's counts, and the verdicts that a person may be shown."""

    referee: Referee
    are_few: bool = True
    """The caller clears this after FEW_GAMES. A folder of one-game files would otherwise send
    every game back from the workers."""

    def __call__(self, block: Block) -> tuple[int, tuple[VerdictCounts, list[Verdict]]]:
        counts, verdicts = VerdictCounts(), []
        most_valid = FEW_GAMES if self.are_few else 0
        for record, _, _ in read_block(block):
            report = self.referee.check(record)
            if counts.games < most_valid or not report.valid:
                report.index = counts.games
                verdicts.append((record, report))
            counts.count(record, report)
        if counts.games > most_valid:
            verdicts = [(record, report) for record, report in verdicts if not report.valid]
        return counts.games, (counts, verdicts)


def numbered(template: bytes, index: int, games: int) -> bytes:
    return template % tuple(range(index, index + games))


def _json_line(report: Report) -> bytes:
    """The line is ASCII, so that it is the same in every locale and holds no control character."""
    verdict = report.to_dict()
    try:
        line = msgspec.json.format(msgspec.json.encode(verdict), indent=0)
        if line.isascii() and b"\x7f" not in line:
            return line + b"\n"
    except UnicodeEncodeError:
        pass
    import json

    return json.dumps(verdict).encode() + b"\n"
