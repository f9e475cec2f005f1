"""The lines by which each format is known, as patterns for bytes whose encoding is not known yet.

A new format needs only a line in SIGNATURES, under the name of its reader.
"""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

_MOST_BYTES_OF_A_PROOF = 16 * 1024
_NEVER = "(?!)"
MARK = r"\xef\xbb\xbf"
INDENT = rf"[ \t]*+(?>{MARK}[ \t]*+)*+"


class Signatures(Struct, frozen=True):
    """The patterns match at the start of a line, after its INDENT, but for `closing`."""

    proof: str
    """A line that no title looks like, and no other format has."""
    opening: str = _NEVER
    """A line that a file may begin with. It proves nothing by itself."""
    header: str = _NEVER
    """Any other line that may stand above a game's first proof."""
    closing: str = _NEVER
    """What a file may end with."""
    usual: str = _NEVER
    """How those lines start that can be no other format's, which spares searching them."""
    endings: tuple[str, ...] = ()
    """What a game's text usually ends with. Any other game is searched for a second format."""
    skips_text: bool = True
    """Whether its reader may pass over any text in silence, so that all must be searched."""


def _spelled(words: str, *encodings: str) -> str:
    """A pattern for any of the words, in UTF-8 or in one of the encodings."""
    spellings = dict.fromkeys(
        word.encode(encoding, "ignore").decode("latin-1")
        for word in words.split()
        for encoding in ("utf-8", *encodings)
    )
    return f"(?:{'|'.join(map(re.escape, filter(None, spellings)))})"


def _japanese(words: str) -> str:
    return _spelled(words, "cp932", "euc_jp")


_TAG = (
    r"\[ *+(?:[A-Za-z]\w*+[ \t\xc2\xa0]*+(?:[\"'\x84\x91\x93\xab]|\xe2\x80|\xa1\xb0)"
    r"|(?:Event|Site|Date|White|Black|Red|Result|FEN)[ \xc2\xa0][^\n\]]++\] *+\n(?=\s*+[\[\d]))"
)
_WESTERN_MOVE = (
    r"(?:[A-Za-z\x80-\xff]{0,6}\d?[-x:@]?[a-iA-I]\d|[O0]-[O0]|[PLSGRK](?:\d[1-9a-i])?-\d[1-9a-i]\b)"
)
_DIRECTION = _spelled("进 進 退 平 ＝ ＋ －", "gbk", "big5")
_XIANGQI_MOVE = rf"(?:[-+\w]{{2}}[-+=.]\d(?<!\d\d.\d)|[^\n ]{{3,6}}{_DIRECTION})"
_NUMBER = rf"(?:\d{{1,3}}|{_spelled('１', 'gbk', 'big5')}) ?{_spelled('. ． 、', 'gbk', 'big5')}"
_NUMBERED = rf"{_NUMBER}[. \t]{{0,9}}(?:{_WESTERN_MOVE}|{_XIANGQI_MOVE})"
_BARE_MOVE = r"(?:[a-i]\d-?[a-i]\d|[a-h][34]|N[acfh]3)\s"

_RANK = r"[-+^'~\w]*+"
_BOARD = rf"(?=[\d/]*+[-+^A-Za-z]){_RANK}(?>/{_RANK}){{2,}}+(?:\[\w*+\])?"
_SFEN = r"[+\w]++(?>/[+\w]++){4}(?>(?>/[+\w]++){4})?+ ++[bw] ++[-\w]++(?> ++\d++\b)?+"
_USI_MOVE = r"(?:[1-9][a-i]|[A-Z]\*)[1-9][a-i]"
LONE_SFEN = rf"(?:sfen ++)?{_SFEN} *+$(?!\s*+(?:moves\b|{_USI_MOVE}\+?\s))"

_SIDE = _japanese("▲ △ ▽ ☗ ☖")
_SQUARE = r"(?:[1-9]|\xef\xbc[\x91-\x99]|\x82[P-X]|\xa3[\xb1-\xb9]|" + _japanese("同") + ")"
_SHOGI_MOVE = rf"{_SQUARE}[^\n]{{0,6}}?{_japanese('歩 香 桂 銀 金 角 飛 玉 王 と 馬 龍 竜 成')}"
_COLON = f"(?::|{_japanese('：')})"
_KI2_MOVE = rf"{_SIDE} ?{_SHOGI_MOVE}"

_GIB_TAGS = "대회명 대국일자 초대국자 한대국자 초차림 한차림 대국결과 판"
_JSON_KEY = r'"(?:setup|moves|plies|meta|sides|header|initial)"\s*+:'

SIGNATURES = {
    "pgn": Signatures(
        # A position with moves after it is a game.
        rf"{_TAG}|(?:{_BOARD} [wbr](?> [-\w]{{1,4}}+(?![.\w])){{0,4}}+\s++)?{_NUMBERED}"
        rf"|{_BOARD} [wbr](?> [-\w]{{1,4}}+){{2}}(?> \d++){{0,2}}+\s++"
        rf"(?:\.\.\. ?|moves )?(?!{_USI_MOVE}){_WESTERN_MOVE}(?!\S*/)",
        opening=rf"{_TAG}|{_BARE_MOVE}",
        closing=r"1-0|0-1|1/2-1/2|\*",
        usual=r'\[\w++ "|\d++\.|[a-hBKNOQR][-\w]{1,5}+[+#]? ',
        endings=("1-0", "0-1", "1/2-1/2", " *", "\n*"),
        skips_text=False,
    ),
    "wxf": Signatures(
        r"(?i:FORMAT[ \t]++WXF|START *+\{)",
        opening=r"(?:FORMAT|GAME|RED|BLACK|RESULT|DATE|EVENT)[ \t]",
        closing=r"\}\s*+END",
    ),
    "gib": Signatures(
        rf'\[{_spelled(_GIB_TAGS, "cp949")} *+"',
        header=r"\[(?!/)",
    ),
    "dhtmlxq": Signatures(r"(?i:\[DhtmlXQ\w*+ ?\])", closing=r"(?i:\[/DhtmlXQ\])"),
    "csa": Signatures(
        r"[-+]\d{4}[A-Za-z]{2}(?![A-Za-z] )|P[1-9] *+(?:[-+][A-Za-z]{2}|\*)"
        r"|P(?:I|[-+](?=\d))(?>\d\d[A-Z]{2})*+ *+$",
        opening=r"V[23](?:\.\d)? *+$|N[-+]|'CSA |\$[A-Z_]++:",
        header="'",
        closing=r"%(?:TORYO|CHUDAN|SENNICHITE|TIME_UP|TSUMI|KACHI|JISHOGI|ILLEGAL_MOVE)"
        rf"|[-+]\d{{4}}[A-Z]{{2}}|T\d++|\n/|.(?={MARK}|'CSA encoding|V[23]\.\d *+$)",
        usual=r"[-+T]\d|['$%]|[NP][-+\d]|V\d|[-+/]\n",
        endings=("%TORYO",),
        skips_text=False,
    ),
    "kif": Signatures(
        rf"#KI[F2] |{_japanese('手数')}-|{_japanese('手合割 手の持駒')}{_COLON}"
        rf"|(?:\d++[ \t.]*+{_SIDE}?|{_SIDE} ?){_SHOGI_MOVE}|\+-{{15,27}}\+\s++\|[ v][\x80-\xff]",
        opening=rf"#KI[F2]|# ?-|{_japanese('先手 後手 下手 上手 開始日時 棋戦 表題 手合割 対局日')}"
        rf"(?:{_japanese('の持駒')})?{_COLON}",
        header=rf"#|[^\n *]{{1,40}}?{_japanese('：')}",
        closing=_japanese("勝ち 投了 中断 詰み 詰 千日手 持将棋 歩 香 桂 銀 金 角 飛 玉 成 打")
        + rf"|\d\)\+?|.(?={MARK}|#KI[F2] version|# ?---)",
        usual=r"(?: *+\d++ ++)?[\x80-\xfd](?<!\xef(?=\xbb))|[*#|]",
        endings=("勝ち", "投了", *(f"{digit})" for digit in range(10))),
    ),
    "usi": Signatures(
        rf"(?i:position ++(?:startpos|sfen)\b|startpos(?: ++moves| *+$)|sfen ++\S++ ++[bw]\b)"
        rf"|{_SFEN}\s++(?:moves\b|{_USI_MOVE}\+?\s)",
        opening=r"(?:position ++(?:startpos|sfen)|startpos ++moves)\b",
        closing=rf"{_USI_MOVE}\+?|resign|startpos",
        usual="position ",
    ),
    "fen": Signatures(
        rf"{_BOARD}(?: [wbr]\b| \S*/\S* \w/\w)|(?=\S*k)(?>[+\w]{{1,18}}+/){{7,9}}+[+\w]++ *+$",
        opening=rf"(?=\S*\d){_BOARD} *+$",
        closing=r" \d++ \d{1,3}| [A-Za-z]/[A-Za-z]",
    ),
    "json": Signatures(
        rf"(?:\[\s*+)?(?:\{{\s*+)?{_JSON_KEY}|\[?\{{ ?\"\w++\": ?[^\n]*?{_JSON_KEY}",
        opening=r"(?:\[\s*+)?\{\s*+(?:\"[^\"\n]*+\"\s*+:|//)",
        header=r'[\[{]++ *+$|"|//',
        closing=r"[\]}]",
        usual=r'\{"',
        skips_text=False,
    ),
    "toml_game": Signatures(
        r"\[\[?(?:setup|plies|meta|periods|sides\.\w++)\]|setup(?:\.feen)? *+=",
        opening=r"\[\[?[a-z][\w.]*+\]\]? *+$",
    ),
    # This is no format, but text in it that follows narrower text would be lost in the same way.
    "utf_16": Signatures(r"(?:\xff\xfe|\xfe\xff)[^\n]{0,200}\n?\0|\0?(?:[ -~]\0){8}"),
}
_EACH_PROOF = "|".join(f"(?P<{family}>{each.proof})" for family, each in SIGNATURES.items())
_ANY_PROOF = f"{INDENT}(?:{_EACH_PROOF})"
JSON_TITLE = rb'(?>\xef\xbb\xbf)?+\s*+(?>(?!//)[^\r\n{}\[\]"]++[\r\n]\s*+)++(?=(?:\[\s*+)?\{\s*+")'
MOVES_AFTER_WORDS = {
    "pgn": rf"(?<![\w.])(?=1\D){_NUMBERED}",
    "kif": _KI2_MOVE,
    "dhtmlxq": r"(?i:\[DhtmlXQ_(?:movelist|binit)\])",
}


@cache
def pattern(source: str) -> re.Pattern[bytes]:
    return re.compile(source.encode("latin-1"), re.MULTILINE)


def line_pattern(*signatures: str) -> re.Pattern[bytes]:
    return pattern(f"{INDENT}(?:{'|'.join(signatures)})")


def with_newlines(data: bytes) -> bytes:
    """Each byte keeps its place, and a line may end only with \\n, as the patterns expect."""
    return data.replace(b"\r", b"\n") if b"\r" in data else data


def proof_at(data: bytes, at: int) -> str | None:
    """The family that the line at `at` proves. `data` must end with a line end."""
    match = pattern(_ANY_PROOF).match(data, at, at + _MOST_BYTES_OF_A_PROOF)
    return match.lastgroup if match else None


def proofs(data: bytes, start: int = 0) -> Iterator[tuple[int, str]]:
    """Where each line starts that proves a format, and which family that is."""
    for line in pattern(r"^[^\n]++").finditer(data, start):
        if family := proof_at(data, line.start()):
            yield line.start(), family


def has_proof(data: bytes) -> bool:
    return any(proofs(with_newlines(data) + b"\n"))


def family_of(reader: str) -> str:
    """The readers of one family have the same signatures."""
    return "json" if reader.startswith("json") else "kif" if reader == "ki2" else reader


def is_in_comment(data: bytes, at: int, start: int = 0) -> bool:
    """Whether `at` is within PGN's braces, which count only if they are closed."""
    opened = data.rfind(b"{", start, at)
    if opened < 0 or data.find(b"}", opened, at) >= 0:
        return False
    closed = data.find(b"}", at)
    return closed >= 0 and data.find(b"{", at, closed) < 0


def is_in_long_string(data: bytes, at: int, start: int = 0) -> bool:
    """Whether `at` is within TOML's triple quotes."""
    return any(data.count(quotes, start, at) % 2 for quotes in (b'"""', b"'''"))
