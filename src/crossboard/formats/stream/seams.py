"""Where one file gives way to the next, in files that were joined together."""

from itertools import islice

import msgspec

from crossboard.formats.stream import signatures
from crossboard.formats.stream.detection import is_game
from crossboard.formats.stream.signatures import MARK, SIGNATURES, family_of, line_pattern, pattern

_MOST_FALSE_ALARMS = 2000
_MOST_HEADER_LINES = 500
_LONGEST_LINE = 2000
_BLANK = b" \t\n\xef\xbb\xbf"
_SMALL = 32 * 1024
_CSA_BELOW_COMMENT = rf"'[\s\S]*?^(?:{SIGNATURES['csa'].proof}|{SIGNATURES['csa'].opening})"
# JSON's layouts share their signatures, so these say where one of them ends and another begins.
_ARRAY = r"\[\s*+\{"
_NEXT_JSON = {
    "json_lines": rf"(?<=\}})\s*+(?:{MARK})?(?={_ARRAY}|\{{ *+\n\s*+\")",
    "json_games": rf"(?<=\}})\s*+(?:{MARK})?(?={_ARRAY})",
    "json_array": rf"(?<=\])\s*+(?:{MARK})?(?={_ARRAY}|\{{\s*+\")",
}


def next_format(data: bytes, reader: str, least: int) -> int | None:
    """Where text begins that is not for this reader, if that is at `least` or later."""
    host = family_of(reader)
    if host not in SIGNATURES:
        return None
    if reader == "json_games" and len(data) < _SMALL and _is_one_value(data):
        return None  # the commonest file of all need not wait for any pattern to be compiled
    data, alarms = signatures.with_newlines(data), 0
    # Passing over the usual lines can miss a file that has no header, so a small text is spared it.
    for at, family in signatures.proofs(data, host if len(data) > _SMALL else ""):
        if family == host:
            seam = _next_json(data, at, reader) if host == "json" else -1
            if seam >= least:
                return seam
        elif not _is_also_hosts(data, at, host, family):
            seam = _seam_before(data, at, host, family)
            if seam >= least and not _is_quoted_by(host, data, seam) and is_game(data, at, family):
                return seam
            if (alarms := alarms + 1) > _MOST_FALSE_ALARMS:
                break
    return None


def unbroken_seams(data: bytes, reader: str) -> list[int]:
    """Where a file that lacked its last line end runs into the next."""
    data, host = signatures.with_newlines(data), family_of(reader)
    if host not in SIGNATURES:
        return []
    # A JSON text is full of closing brackets, which the next bracket or a comma follows.
    after = r"[^\s,\]}\"]" if host == "json" else r"[^\s)}]"
    closings = pattern(f"(?:{SIGNATURES[host].closing})(?={after})").finditer(data)
    seams = {_opening_at(data, each.end(), host) for each in islice(closings, _MOST_FALSE_ALARMS)}
    if host in ("kif", "csa"):  # these may end with a comment, or any other words
        starts = islice(pattern(signatures.UNMISTAKABLE).finditer(data), _MOST_FALSE_ALARMS)
        seams.update(
            each.start() for each in starts if _line_before(data, each.start()).strip(_BLANK)
        )
    return sorted(seam for seam in seams if seam and not _is_quoted_by(host, data, seam))


def _opening_at(data: bytes, at: int, host: str) -> int:
    """Where a file opens, just after what might close one; or 0."""
    before = _line_before(data, at)
    if host in ("kif", "csa") and before.startswith((b"*", b"'")):
        return 0
    if host not in ("kif", "csa") and (before.count(b'"') - before.count(b'\\"')) % 2:
        return 0
    # The host's own moves may follow one another on a line, and a CSA move may have a comment.
    starts = [MARK, *(each.opening for each in SIGNATURES.values())]
    starts += [each.proof for family, each in SIGNATURES.items() if family != host or host == "fen"]
    if host not in ("csa", "kif"):
        starts.append(_CSA_BELOW_COMMENT)
    # A time or a move counter may have swallowed the 1 of a first move.
    for start in (at, at - 1) if data[at - 1 : at + 1] == b"1." else (at,):
        line = data[start : start + _LONGEST_LINE] + b"\n"
        if any(pattern(each).match(line) for each in starts):
            return start
    return 0


def _line_before(data: bytes, at: int) -> bytes:
    return data[data.rfind(b"\n", 0, at) + 1 : at]


def _is_one_value(data: bytes) -> bool:
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return False
    return True


def _next_json(data: bytes, at: int, reader: str) -> int:
    """-1 if the layout goes on. The line at `at` may be below the brackets that open its record."""
    before = data[max(at - _LONGEST_LINE, 0) : at]
    end = at - len(before) + len(before.rstrip(_BLANK + b"[{"))
    match = pattern(_NEXT_JSON[reader]).match(data, end)
    return max(data.rfind(b"\n", end, match.end()) + 1, end) if match else -1


def _is_also_hosts(data: bytes, at: int, host: str, family: str) -> bool:
    """WXF numbers its moves as PGN does, and a lone SFEN is both a position and a game in USI."""
    if (host, family) == ("wxf", "pgn"):
        is_open = data.rfind(b"{", 0, at) > data.rfind(b"}", 0, at)
        return is_open and b"[" not in data[at : at + 9]
    return {host, family} == {"usi", "fen"} and bool(
        line_pattern(signatures.LONE_SFEN).match(data, at)
    )


def _seam_before(data: bytes, at: int, host: str, family: str) -> int:
    """Back from a stranger's line, past its headers and its title, to the host's last line."""
    ours, theirs = SIGNATURES[host], SIGNATURES[family]
    seam, any_of_theirs = at, line_pattern(theirs.proof, theirs.opening, theirs.rest)
    for _ in range(_MOST_HEADER_LINES):
        if at == 0:
            return 0
        start = data.rfind(b"\n", 0, at - 1) + 1
        bounds = start, min(at, start + _LONGEST_LINE)
        if host == "wxf" and (end := pattern(ours.closing).search(data, *bounds)):
            return _past_blank(data, end.end())
        if line_pattern(ours.proof).match(data, *bounds) or (
            line_pattern(ours.opening, ours.rest).match(data, *bounds)
            and not line_pattern(theirs.proof, theirs.opening).match(data, start)
        ):
            if inside := _seam_in_line(data, start, at, host):
                return inside
            if not _is_theirs(data, start, at, host, family):
                return (
                    _past_blank(data, at)
                    if _title_may_follow(data[start:at], host, family)
                    else seam
                )
        if any_of_theirs.match(data, *bounds) or pattern(MARK).match(data, start):
            seam = start
        at = start
    return seam


def _title_may_follow(line: bytes, host: str, family: str) -> bool:
    """Lines that neither format is known by might be moves, unless the host's game has ended.
    JSON cannot have a title, and PGN often has words after its result."""
    has_ended = pattern(rf"(?:{SIGNATURES[host].closing})\s*+\Z").search(line[-40:])
    return bool(has_ended) and host != "pgn" and family not in ("json", "toml_game")


def _is_theirs(data: bytes, start: int, end: int, host: str, family: str) -> bool:
    """Of a line that either might have. PGN's signatures are the loosest, but for a result's."""
    line = data[start:end].strip()
    if line_pattern(SIGNATURES[host].proof).match(data, start, end):
        return False
    if family == "json":
        return line in (b"{", b"[", b"[{") or line.startswith((b'"', b"//"))
    if host != "pgn" or pattern(rf"{SIGNATURES[host].closing}\Z").search(line[-9:]):
        return False
    return bool(line_pattern(SIGNATURES[family].rest).match(data, start, end))


def _seam_in_line(data: bytes, start: int, end: int, host: str) -> int:
    """Where the stranger's first line begins, if it was joined to the host's last; or 0."""
    seams = unbroken_seams(data[start : end + _LONGEST_LINE], host)
    if seams and start + seams[0] < end:
        return start + seams[0]
    first = pattern(signatures.UNMISTAKABLE).search(data, start + 1, end + _LONGEST_LINE)
    is_inside = first and first.start() < end and _line_before(data, first.start()).strip(_BLANK)
    return first.start() if first and is_inside and host != "json" else 0


def _past_blank(data: bytes, at: int) -> int:
    """So that no cut falls between the halves of a CRLF."""
    while data[at : at + 1] == b"\n":
        at += 1
    return at


def _is_quoted_by(host: str, data: bytes, at: int) -> bool:
    if host == "toml_game":
        return signatures.is_in_long_string(data, at)
    return host in ("pgn", "wxf") and signatures.is_in_comment(data, at)
