"""Where one file gives way to the next, in files that were joined together."""

from itertools import islice

from crossboard.formats.stream import signs
from crossboard.formats.stream.detection import is_game
from crossboard.formats.stream.signs import MARK, SIGNS, family_of, line_pattern, pattern

_MOST_FALSE_ALARMS = 2000
_MOST_HEADER_LINES = 500
_LONGEST_LINE = 2000
_SMALL = 32 * 1024
# JSON's layouts share their signs, so these say where one of them ends and another begins.
_ARRAY = r"\[\s*+\{"
_NEXT_JSON = {
    "json_lines": rf"(?<=[\]}}])\s*+(?:{MARK})?(?={_ARRAY}|\{{ *+\n\s*+\")",
    "json_games": rf"(?<=\}})\s*+(?:{MARK})?(?={_ARRAY})",
    "json_array": rf"(?<=\])\s*+(?:{MARK})?(?={_ARRAY}|\{{\s*+\")",
}


def next_format(data: bytes, reader: str, least: int) -> int | None:
    """Where text begins that is not for this reader, if that is at `least` or later."""
    data, host = signs.with_newlines(data), family_of(reader)
    # For a small text, to compile one more pattern would cost more than it saves.
    usual = SIGNS[host].usual if len(data) > _SMALL else ""
    strangers = (each for each in signs.proofs(data, usual) if each[1] != host or host == "json")
    for at, family in islice(strangers, _MOST_FALSE_ALARMS):
        if family == host:
            seam = _next_json(data, at, reader)
        elif _is_also_hosts(data, at, host, family):
            continue
        else:
            seam = _seam_before(data, at, host, family)
        if seam < least or _is_quoted_by(host, data, seam):
            continue
        if is_game(data, at, family):
            return seam
    return None


def unbroken_seams(data: bytes, reader: str) -> list[int]:
    """Where a file that lacked its last line end runs into the next."""
    data, host = signs.with_newlines(data), family_of(reader)
    # A JSON text is full of closing brackets, which the next bracket or a comma follows.
    after = r"[^\s,\]}\"]" if host == "json" else r"[^\s)}]"
    seams = []
    for match in islice(
        pattern(f"(?:{SIGNS[host].closing})(?={after})").finditer(data), _MOST_FALSE_ALARMS
    ):
        seam = _opening_near(data, match.end(), host)
        if seam and not _is_quoted_by(host, data, seam) and not _is_in_remark(data, seam, host):
            seams.append(seam)
    return seams


def _opening_near(data: bytes, at: int, host: str) -> int:
    # The host's own moves may follow one another on a line, and a CSA move may have a comment.
    starts = [MARK, *(each.opening for each in SIGNS.values())]
    starts += [each.proof for family, each in SIGNS.items() if family != host or host == "fen"]
    starts += ["'"] * (host not in ("csa", "kif"))
    # A time or a move counter may have swallowed the 1 of a first move.
    for start in (at, at - 1) if data[at - 1 : at + 1] == b"1." else (at,):
        line = data[start : start + _LONGEST_LINE] + b"\n"
        if any(pattern(each).match(line) for each in starts):
            return start
    return 0


def _is_in_remark(data: bytes, at: int, host: str) -> bool:
    """In a string, or in a shōgi comment, where only a byte order mark is a sure sign."""
    line = data[data.rfind(b"\n", 0, at) + 1 : at]
    if host in ("json", "pgn"):
        return (line.count(b'"') - line.count(b'\\"')) % 2 == 1
    return line[:1] in (b"*", b"'") and not pattern(MARK).match(data, at)


def _next_json(data: bytes, at: int, reader: str) -> int:
    before = data[max(at - _LONGEST_LINE, 0) : at]
    # The line may be that of a record's first key, below the brackets that open it.
    end = at - len(before) + len(before.rstrip(b" \t\n[{\xef\xbb\xbf"))
    match = pattern(_NEXT_JSON[reader]).match(data, end)
    if not match or (reader == "json_lines" and _follows_broken_line(before)):
        return -1
    return max(data.rfind(b"\n", end, match.end()) + 1, end)


def _follows_broken_line(before: bytes) -> bool:
    return not before.rstrip(b" \t\n[{\xef\xbb\xbf").endswith(b"}")


def _is_also_hosts(data: bytes, at: int, host: str, family: str) -> bool:
    """An SFEN with no moves is both a position and a game in USI."""
    return {host, family} == {"usi", "fen"} and bool(line_pattern(signs.LONE_SFEN).match(data, at))


def _seam_before(data: bytes, at: int, host: str, family: str) -> int:
    """Back from a stranger's line, past its headers and its title, to the host's last line."""
    ours, theirs = SIGNS[host], SIGNS[family]
    seam = at
    for _ in range(_MOST_HEADER_LINES):
        if at == 0:
            return 0
        start = data.rfind(b"\n", 0, at - 1) + 1
        bounds = start, min(at, start + _LONGEST_LINE)
        if line_pattern(ours.proof).match(data, *bounds) or (
            line_pattern(ours.opening, ours.rest).match(data, *bounds)
            and not line_pattern(theirs.proof, theirs.opening).match(data, start)
        ):
            if inside := _seam_in_line(data, start, at, host, family):
                return inside
            if not _is_theirs(data, start, at, host, family):
                # JSON cannot have a title, so that stays behind.
                return seam if family in ("json", "toml_game") else _past_blank(data, at)
        if line_pattern(theirs.proof, theirs.opening, theirs.rest).match(data, *bounds):
            seam = start
        at = start
    return seam


def _is_theirs(data: bytes, start: int, end: int, host: str, family: str) -> bool:
    """Of a line that either might have. PGN's signs are the loosest, but for a result's."""
    line = data[start:end].strip()
    if line_pattern(SIGNS[host].proof).match(data, start, end):
        return False
    if family == "json":
        return line in (b"{", b"[", b"[{") or line.startswith((b'"', b"//"))
    if host != "pgn" or pattern(rf"{SIGNS[host].closing}\Z").search(line[-9:]):
        return False
    return bool(line_pattern(SIGNS[family].rest).match(data, start, end))


def _seam_in_line(data: bytes, start: int, end: int, host: str, family: str) -> int:
    """Where the stranger's first line begins, if it was joined to the host's last."""
    theirs = SIGNS[family]
    window = data[start : end + _LONGEST_LINE]
    found = [seam for seam in unbroken_seams(window, host) if seam < end - start]
    if found:
        return start + found[0]
    tail = max(end - start - _LONGEST_LINE, 1)
    opening = pattern(f"{MARK}|{theirs.opening}").search(window, tail)
    if opening and opening.start() < end - start and family not in ("pgn", "fen", "toml_game"):
        return start + opening.start()
    tag = pattern(rf"{MARK}|\[[A-Z]\w*+ \"").search(window, tail, end - start)
    return start + tag.start() if tag and family == "pgn" else 0


def _past_blank(data: bytes, at: int) -> int:
    """So that no cut falls between the halves of a CRLF."""
    while data[at : at + 1] == b"\n":
        at += 1
    return at


def _is_quoted_by(host: str, data: bytes, at: int) -> bool:
    if host == "toml_game":
        return signs.is_in_long_string(data, at)
    return host in ("pgn", "wxf") and signs.is_in_comment(data, at)
