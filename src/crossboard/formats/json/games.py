"""JSON records, one after another or in arrays. Each may be PCN of either edition, or JKF."""

from crossboard.formats.base import Boundaries, ReadOptions
from crossboard.formats.json import syntax
from crossboard.formats.json.splitting import split as split
from crossboard.formats.pcn import first_edition
from crossboard.limits import check_nesting
from crossboard.record.model import Record

BOUNDARIES = Boundaries()


def read(text: str, line: int, options: ReadOptions) -> Record:
    data = text.encode(errors="surrogatepass")
    if not options.careful and (record := first_edition.read_fast(data)):
        return record
    value, warnings = syntax.decode(text, line)
    record = _from_value(value, line, options)
    record.problems = warnings + record.problems
    return record


def _from_value(value: object, line: int, options: ReadOptions) -> Record:
    if not isinstance(value, dict):
        return first_edition.from_value(value)
    is_jkf = "header" in value or "initial" in value or options.format == "jkf"
    if isinstance(value.get("setup"), dict):
        from crossboard.formats.pcn.later_edition.reading import from_value
    elif is_jkf and "setup" not in value:
        from crossboard.formats.shogi.jkf import from_value
    else:
        return first_edition.from_value(value)
    check_nesting(value)
    return from_value(value, line, options)
