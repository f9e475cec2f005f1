"""Which format a text begins in, from its first few thousand bytes and its name."""

import re
from itertools import islice

from crossboard.errors import CrossboardError, RecordError
from crossboard.formats.base import ReadOptions
from crossboard.formats.registry import FORMATS, format_named, format_of_suffix, reader_named
from crossboard.formats.stream import signatures
from crossboard.formats.stream.signatures import INDENT, SIGNATURES, family_of, pattern, proofs
from crossboard.record.model import is_cut_short

HEAD = 64 * 1024

_TRIAL_BYTES = 8 * 1024
_MOST_TRIALS = 20
_JSON = re.compile(
    rb'(?>\s|\xef\xbb\xbf|//[^\n]*\n)*+(?:\{\s*(?:("[^"\n]*+"\s*+:|//|\Z)|["}])'
    rb"|\[\s*(?:(\{|//|\Z)|[\[\]]))"
)


def detect(head: bytes, name: str, told: str | None) -> str:
    """The name of the reader for a file, from its start, its name and what the user has told."""
    hint = format_named(told) if told else format_of_suffix(name)
    if told and hint and hint.reader != "json_games":
        return hint.reader
    hinted = "toml_game" if name.lower().endswith(".toml") else hint.reader if hint else ""
    head = signatures.with_newlines(head[:HEAD].replace(b"\r\n", b"\n"))
    like_json = _JSON.match(head)
    if like_json and like_json.lastindex:
        family = "json"
    else:
        family = _family(head + b"\n", family_of(hinted), bool(like_json))
    if family == "json":
        return _json_layout(head, hint is FORMATS["jsonl"]) or (
            hinted if family_of(hinted) == "json" else "json_games"
        )
    if family == "kif":
        return "ki2" if _is_ki2(head, hinted) else "kif"
    return family


def is_game(data: bytes, at: int, family: str) -> bool:
    """Whether the proof on the line at `at` is borne out, by another or by being readable."""
    data = data[at : at + _TRIAL_BYTES] + b"\n"
    following = next(islice(proofs(data), 1, None), (len(data), ""))
    if following[1] == family or signatures.line_pattern(SIGNATURES[family].opening).match(data):
        return True
    if family not in ("pgn", "fen"):  # only their proofs have been seen to pass for titles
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
    """The first game that is borne out decides, since files may have been joined. Failing that,
    the name does, unless the text is all for another format."""
    doubtful = []
    for at, family in islice(proofs(head), _MOST_TRIALS):
        if family == hinted:
            return family
        if (hinted, family) == ("wxf", "pgn") and b"[" not in head[at : at + 9]:
            return hinted  # with no header, WXF is numbered moves like any others
        if not signatures.is_in_comment(head, at) and is_game(head, at, family):
            return family
        doubtful.append(family)
    if hinted and not doubtful:
        return "json" if is_like_json and head.lstrip()[:1] == b"[" else hinted
    if hinted in SIGNATURES and (hinted == "pgn" or _count(head, SIGNATURES[hinted].opening)):
        return hinted
    return doubtful[0] if doubtful else _by_weak_signs(head)


def _by_weak_signs(head: bytes) -> str:
    counts = {family: _count(head, each.opening) for family, each in SIGNATURES.items()}
    counts["toml_game"] = counts["wxf"] = 0  # too much else looks like theirs
    for family, moves in signatures.MOVES_AFTER_WORDS.items():
        counts[family] += 2 * bool(pattern(moves).search(head))
    likeliest = max(counts, key=counts.__getitem__)
    if counts[likeliest]:
        return likeliest
    if re.match(rb'(?>\s|\xef\xbb\xbf)*+[{\["]', head):
        return "json"
    raise RecordError(
        "this is not a game in any known format; if it is one, name its format with --from"
    ).at_line(1)


def _count(head: bytes, sign: str) -> int:
    return len(pattern(f"^{INDENT}(?:{sign})").findall(head))


def _is_ki2(head: bytes, hinted: str) -> bool:
    """One reader takes both, so this only names the file of rejects."""
    if family_of(hinted) == "kif":
        return hinted == "ki2"
    return not re.search(rb"\(\d\d\)|#KIF", head[:_TRIAL_BYTES])


def _json_layout(head: bytes, hinted_lines: bool) -> str:
    """Nothing, if the text does not begin as JSON does."""
    if title := re.match(signatures.JSON_TITLE, head):
        head = head[title.end() :]
    text = head.decode(errors="replace").lstrip("\ufeff")
    lines = [
        line for line in map(str.strip, text.split("\n", 20)[:20]) if line[:2] not in ("", "//")
    ]
    if not lines:
        return "json_games"
    if lines[0][0] == "[":
        return "json_array" if _JSON.match(head) else ""
    records = [line[0] == "{" and '"setup"' in line for line in lines[:3]]
    whole = [line[-1] == "}" and line.count("{") == line.count("}") for line in lines[:3]]
    one_a_line = any(map(min, records[1:], whole[1:])) or (records[0] and whole[0] and hinted_lines)
    if one_a_line or (hinted_lines and len(lines[0]) > HEAD // 2):
        return "json_lines"
    return "json_games" if _JSON.match(head) else ""
