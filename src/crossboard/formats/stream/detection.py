"""Which format a text is in, from its first few thousand characters."""

import re

from crossboard.errors import RecordError
from crossboard.formats.registry import FORMATS, format_named, format_of_suffix
from crossboard.formats.stream.encoding import decodings
from crossboard.formats.text import with_plain_line_ends

HEAD = 64 * 1024

_JSON = re.compile(r'(?>\s|//[^\n]*\n)*+(?:\{\s*(?:"|\}|//|\Z)|\[\s*(?:[\[\]{]|//|\Z))')
_SQUARE = "(?:[1-9１-９][1-9１-９一二三四五六七八九]|[同仝])"
_SPACE = r"[^\S\n]*+"
# The sign that comes first in the text wins, so that a quotation in a comment misleads nobody.
_SIGNS = {
    "pgn": r'\[[^\S\n]*[A-Za-z]\w*[^\S\n]*"[^\n]*\]',
    "toml": r"\[\[?(?:setup|plies|meta|periods|sides\.\w+)\]|setup(?:\.feen)? *=",
    "wxf": r"FORMAT[^\S\n]+WXF|START *\{",
    "csa": r"V[23](?:\.\d)? *$|N[+-]|P[I1][-+ \d\n]|P[+-]\d\d[A-Z]|[+-]\d{4}[A-Z]{2}",
    "kif": rf"#KIF |手数-+指手|\d+{_SPACE}{_SQUARE}{_SPACE}[^\s\d(]{{1,4}}?(?:[(（]\d\d[)）]|打)",
    "ki2": rf"#KI2 |(?:\d+{_SPACE})?[▲△☗☖▽]{_SPACE}{_SQUARE}",
    "usi": r"(?:position +)?(?:startpos\b|sfen )",
    "fen": r"[-+^'~\w]++(?>/[-+^'~\w]*+){2,}+(?:\[\w*\])?(?: [wbr]\b| \S*/\S* \w/\w| *$)",
}
_FIRST_SIGN = "|".join(f"(?P<{name}>{sign})" for name, sign in _SIGNS.items())
_WEAK_SIGNS = {
    "kif": "(?:手合割|先手|後手|下手|上手|開始日時|[先後上下]手の持駒)[：:]|#KIF",
    "pgn": r"\d+\s*[.．]|(?:[a-i][0-9]-?[a-i][0-9]|[a-h][34]|N[acfh]3)\s",
}


def detect(head: bytes, name: str, told: str | None) -> str:
    """The name of the reader for a file, from its start, its name and what the user has told."""
    try:
        text = head[:HEAD].decode()
    except UnicodeDecodeError as error:
        cut_short = error.start >= HEAD - 3
        whole_lines = head[: head.rfind(b"\n", 0, HEAD) + 1] if len(head) > HEAD else head
        candidates = [] if cut_short else decodings(whole_lines)
        text = candidates[0][1] if candidates else head[:HEAD].decode(errors="ignore")
        text += "".join("\n" + other for encoding, other in candidates[1:] if encoding == "cp932")
    text = with_plain_line_ends(text).lstrip("\ufeff")
    hint = format_named(told) if told else format_of_suffix(name)
    is_json = _JSON.match(text)
    if told and hint and hint.reader != "json_games":
        return hint.reader
    if is_json and (
        text.lstrip()[0] != "{" or '"' in text[:200] or not hint or "json" in hint.reader
    ):
        return _json_layout(text, hint is FORMATS["jsonl"])
    if match := re.search(f"^{_SPACE}(?:{_FIRST_SIGN})", text, re.MULTILINE | re.IGNORECASE):
        return "toml_game" if match.lastgroup == "toml" else str(match.lastgroup)
    if hint:
        return "toml_game" if name.lower().endswith(".toml") else hint.reader
    for reader, sign in _WEAK_SIGNS.items():
        if re.search(f"^{_SPACE}(?:{sign})", text, re.MULTILINE):
            return reader
    if re.match(r'\s*[{\["]', text):
        return "json_games"
    raise RecordError(
        "this is not a game in any known format; if it is one, name its format with --from"
    ).at_line(1)


def _json_layout(text: str, hinted_lines: bool) -> str:
    lines = [
        line for line in map(str.strip, text.split("\n", 20)[:20]) if line[:2] not in ("", "//")
    ]
    if not lines or lines[0][0] == "[":
        return "json_array" if lines else "json_games"
    records = [line[0] == "{" and '"setup"' in line for line in lines[:3]]
    whole = [line[-1] == "}" and line.count("{") == line.count("}") for line in lines[:3]]
    one_a_line = any(map(min, records[1:], whole[1:])) or (records[0] and whole[0] and hinted_lines)
    return (
        "json_lines" if one_a_line or (hinted_lines and len(lines[0]) > HEAD // 2) else "json_games"
    )
