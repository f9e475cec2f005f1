"""`crossboard check`."""

from typing import Annotated

import typer

from crossboard.archive.checking import FEW_GAMES, Referee, Verdicts, numbered
from crossboard.archive.verdict_counts import VerdictCounts
from crossboard.cli.batch import Batch, Games, Strict
from crossboard.cli.common import AllowPass, AsJson, console
from crossboard.cli.groups import Group
from crossboard.record.model import Record
from crossboard.referee.report import Level, Report


def _referee(
    level: Annotated[Level, typer.Option(help="How far to judge.")] = "rules",
    strict: Strict = False,
    allow_pass: AllowPass = False,
) -> Referee:
    return Referee(level, strict, allow_pass)


Refereeing = Annotated[Referee, Group(_referee)]


def check(referee: Refereeing, *, as_json: AsJson = False, batch: Games) -> None:
    """Referee games.

    Exits with 0 if all are valid, 1 if some are not, 2 if it could not run.
    """
    print_verdicts = _print_json if as_json else _print_for_a_person
    raise batch.exit(print_verdicts(batch, referee))


def _print_json(batch: Batch, referee: Referee) -> bool:
    all_valid = True
    with batch.running(referee.json_lines) as parts:
        for part in parts:
            valid, template = part.result
            all_valid &= valid
            batch.print_bytes(numbered(template, part.index, part.games))
    return all_valid


def _print_for_a_person(batch: Batch, referee: Referee) -> bool:
    from crossboard.cli.verdict import summary_text, verdict_text

    total, work = VerdictCounts(), Verdicts(referee)
    # Verdicts wait until it is known whether the games are few enough for all to be shown.
    waiting: list[tuple[Record, Report, bool]] = []

    def print_waiting() -> None:
        for record, report, has_siblings in waiting:
            if total.games <= FEW_GAMES or not report.valid:
                batch.before_printing()
                text = verdict_text(record, report, referee.level, has_siblings)
                console().print(text, end="\n\n")
        waiting.clear()

    with batch.running(work) as parts:
        for part in parts:
            counts, verdicts = part.result
            total.add(counts)
            for record, report in verdicts:
                report.index += part.index
                waiting.append((record, report, part.has_siblings))
            if total.games > FEW_GAMES:
                work.are_few = False
                print_waiting()
        print_waiting()
    if total.games or not batch.inputs.failures:
        console().print(summary_text(total))
    return not total.invalid
