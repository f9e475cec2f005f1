"""Where files were joined: a second format, whose games would else be lost unseen, or a file
that lacked its last line end and runs into the next."""

from collections.abc import Iterator
from itertools import islice

from crossboard.formats.stream import signatures
from crossboard.formats.stream.detection import is_game
from crossboard.formats.stream.signatures import MARK, SIGNATURES, family_of, line_pattern, pattern

_MOST_FALSE_ALARMS = 2000
_LONGEST_LINE = 2000


def may_be_joined(data: bytes, reader: str) -> bool:
    """For speed, this looks inside only the last line, where one file would run into the next."""
    last_line = data.rfind(b"\n", 0, len(data.rstrip())) + 1
    return any(foreign_parts(data, reader, 0 if reader in ("wxf", "dhtmlxq") else last_line))


def foreign_parts(data: bytes, reader: str, since: int = 0) -> Iterator[tuple[int, int, str]]:
    """Where each part starts and ends that is not for this reader, and its format's family. A part
    is empty between two files of the reader's own. Before `since`, one must start a line."""
    own, data = family_of(reader), signatures.with_newlines(data) + b"\n"
    lines = pattern(rf"\n(?!{SIGNATURES[own].usual}|\n|\Z)").finditer(b"\n" + data)
    inside = _after_closings(data, own, since, len(data))
    end = alarms = 0
    for at in sorted([*(line.start() for line in lines), *inside]):
        family = signatures.proof_at(data, at) if at >= end else None
        if not family or _is_own(data, at, reader, family):
            if at > end and _starts_own_file(data, at, reader):
                yield at, at, own
            continue
        if _is_quoted(data, at, end, own, family) or not is_game(data, at, family):
            if (alarms := alarms + 1) == _MOST_FALSE_ALARMS:
                return
            continue
        start = max(_top(data, at, family, own), end)
        later = signatures.proofs(data, at + 1)
        sequel = next((each for each, found in later if _resumes(data, reader, each, found)), 0)
        end = _top(data, sequel, own, family) if sequel else len(data) - 1
        yield start, (end := max(end, data.find(b"\n", at))), family


def _after_closings(data: bytes, family: str, start: int, end: int) -> list[int]:
    closing = pattern(rf'(?:{SIGNATURES[family].closing})(?=[^\s,")\]}}])')
    return [each.end() for each in islice(closing.finditer(data, start, end), _MOST_FALSE_ALARMS)]


def _starts_own_file(data: bytes, at: int, reader: str) -> bool:
    """The other readers find a game in the middle of a line by themselves."""
    if data[at - 1] == ord("\n") or reader not in ("kif", "ki2", "csa", "usi", "fen", "json_lines"):
        return False
    own = SIGNATURES[family_of(reader)]
    if data[data.rfind(b"\n", 0, at) + 1] in b"*'" and data[at] not in b"#'V\xef":
        return False  # A comment may have any of the format's words in it.
    opening = own.proof if reader == "fen" else own.opening
    return bool(pattern(f"{MARK}|{opening}").match(data, at))


def _is_own(data: bytes, at: int, reader: str, family: str) -> bool:
    """WXF numbers its moves as PGN does, and a lone SFEN is both a position and a game in USI."""
    if (reader, family) == ("json_lines", "json"):
        return not pattern(rf"(?:{MARK})?(?:\[|\{{ *+$)").match(data, at)
    if (reader, family) == ("wxf", "pgn"):
        before = data[max(at - _LONGEST_LINE, 0) : at]
        return b"[" not in data[at : at + 9] and before.rfind(b"END") <= before.rfind(b"{")
    if {reader, family} == {"usi", "fen"}:
        return bool(line_pattern(signatures.LONE_SFEN).match(data, at))
    return family == family_of(reader)


def _resumes(data: bytes, reader: str, at: int, family: str) -> bool:
    """Other formats too have numbered moves, and lines within a JSON record."""
    first = {"pgn": r"\[", "json_lines": r'\{ *+"'}.get(reader, "")
    return family == family_of(reader) and bool(pattern(f"(?:{MARK})?{first}").match(data, at))


def _is_quoted(data: bytes, at: int, since: int, own: str, family: str) -> bool:
    if own == "toml_game":
        return signatures.is_in_long_string(data, at)
    return own in ("pgn", "wxf") and family != "json" and signatures.is_in_comment(data, at, since)


def _top(data: bytes, at: int, family: str, above: str) -> int:
    """Where the headers start that lead down to `at`, below text of the family `above`."""
    header = line_pattern(SIGNATURES[family].opening, SIGNATURES[family].header)
    while family != above and data[at - 1 : at] == b"\n":
        reach = max(at - _LONGEST_LINE, 0)
        line = data.rfind(b"\n", reach, reach + len(data[reach:at].rstrip())) + 1
        starts = line, *_after_closings(data, above, max(line, reach), at)
        start = next((each for each in starts if each >= reach and header.match(data, each)), at)
        if start == at:
            break
        at = start
    return at
