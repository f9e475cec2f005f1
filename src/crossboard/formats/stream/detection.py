"""Which format a text begins in, from its first few thousand bytes and its name."""

import re
from itertools import islice

from crossboard.errors import CrossboardError, RecordError
from crossboard.formats.base import ReadOptions
from crossboard.formats.registry import format_named, format_of_suffix, reader_named
from crossboard.formats.stream import signatures
from crossboard.formats.stream.quoting import unquoted
from crossboard.formats.stream.signatures import INDENT, SIGNATURES, family_of, pattern, proofs
from crossboard.record.model import is_cut_short

HEAD = 64 * 1024

_TRIAL_BYTES = 8 * 1024
_MOST_TRIALS = 20
# Most files start with one of these, which spares compiling and trying all the signatures.
_SURE_START = re.compile(rb"(?P<pgn>\[Event \")|(?P<kif>#KIF )|(?P<csa>'CSA |V[23]\.\d\r?\n[N$'])")
_JSON = (
    rb'(?>\s|\xef\xbb\xbf|//[^\n]*\n)*+(?:\{\s*(?:("[^"\n]*+"\s*+:|//|\Z)|["}])'
    rb"|\[\s*(?:(\{|//|\Z)|[\[\]]))"
)


def detect(head: bytes, name: str, told: str | None) -> str:
    """The name of the reader for a file, from its start, its name and what the user has told."""
    sure = None if told or ".ki2" in name.lower() else _SURE_START.match(head)
    if sure:
        return str(sure.lastgroup)
    hint = format_named(told) if told else format_of_suffix(name)
    if told and hint and hint.reader != "json_games":
        return hint.reader
    hinted = "toml_game" if name.lower().endswith(".toml") else hint.reader if hint else ""
    head = signatures.with_newlines(unquoted(head[:HEAD])[0].replace(b"\r\n", b"\n"))
    like_json = re.match(_JSON, head)
    if like_json and like_json.lastindex:
        family = "json"
    else:
        family = _family(head + b"\n", family_of(hinted), bool(like_json))
    if family == "json":
        return "json_lines" if _is_json_lines(head, hinted == "json_lines") else "json_games"
    return "ki2" if family == "kif" and _is_ki2(head, hinted) else family


def is_game(data: bytes, at: int, family: str) -> bool:
    """Whether the proof on the line at `at` is borne out, by another or by being readable."""
    data = data[at : at + _TRIAL_BYTES] + b"\n"
    following = next(islice(proofs(data), 1, None), (len(data), ""))
    if following[1] == family or signatures.line_pattern(SIGNATURES[family].opening).match(data):
        return True
    if family not in ("pgn", "fen"):  # Only their proofs are like titles.
        return True
    reader = reader_named(family)
    lone = data[: following[0]]
    try:
        text = lone.decode()
    except UnicodeDecodeError:
        return True
    try:
        games = [
            reader.read(text[slice(*span)], 1, ReadOptions())
            for span in islice(reader.split(text), 2)
        ]
    except CrossboardError:
        return False
    return any(game.game_tree.length > 1 or not is_cut_short(game) for game in games)


def _family(head: bytes, hinted: str, is_like_json: bool) -> str:
    """The first game that is borne out decides, since a title may look like one. Failing that,
    the name does, unless the text is all for another format."""
    doubtful = []
    for at, family in islice(proofs(head), _MOST_TRIALS):
        if family == hinted:
            return family
        if family == "utf_16":
            break
        if (hinted, family) == ("wxf", "pgn") and b"[" not in head[at : at + 9]:
            return hinted  # With no header, WXF is numbered moves like any others.
        if not signatures.is_in_comment(head, at) and is_game(head, at, family):
            return family
        doubtful.append(family)
    if hinted and not doubtful:
        return "json" if is_like_json and head.lstrip()[:1] == b"[" else hinted
    if hinted in SIGNATURES and (hinted == "pgn" or _count(head, SIGNATURES[hinted].opening)):
        return hinted
    return doubtful[0] if doubtful else _by_openings(head)


def _by_openings(head: bytes) -> str:
    counts = {family: _count(head, each.opening) for family, each in SIGNATURES.items()}
    counts["toml_game"] = counts["wxf"] = 0  # Too much else looks like their openings.
    for family, moves in signatures.MOVES_AFTER_WORDS.items():
        counts[family] += 2 if pattern(moves).search(head) else 0
    likeliest = max(counts, key=counts.__getitem__)
    if counts[likeliest]:
        return likeliest
    if re.match(rb'(?>\s|\xef\xbb\xbf)*+[{\["]', head):
        return "json"
    raise RecordError(
        "this is not a game in any known format; if it is one, name its format with --from"
    ).at_line(1)


def _count(head: bytes, signature: str) -> int:
    return len(pattern(f"^{INDENT}(?:{signature})").findall(head))


def _is_ki2(head: bytes, hinted: str) -> bool:
    """One reader takes both, so this only names the file of rejects."""
    if family_of(hinted) == "kif":
        return hinted == "ki2"
    return not re.search(rb"\(\d\d\)|#KIF", head[:_TRIAL_BYTES])


def _is_json_lines(head: bytes, is_hinted: bool) -> bool:
    if title := re.match(signatures.JSON_TITLE, head):
        head = head[title.end() :]
    text = head.decode(errors="replace").lstrip("\ufeff")
    lines = [each for each in map(str.strip, text.split("\n")[:20]) if each[:2] not in ("", "//")]
    if not lines or (lines[0][0] == "[" and re.match(_JSON, head)):
        return False
    whole = [
        line[0] + line[-1] == "{}" and '"setup"' in line and line.count("{") == line.count("}")
        for line in lines[:3]
    ]
    is_odd = len(lines[0]) > HEAD // 2 or not re.match(_JSON, head)
    return any(whole[1:]) or (is_hinted and (whole[0] or is_odd))
