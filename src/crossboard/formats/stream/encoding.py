"""Which encoding some bytes are in."""

import codecs
import re
from collections.abc import Iterable
from itertools import islice

from crossboard.errors import RecordError, quote
from crossboard.patterns import lazy

# Python's own codecs of these names lack characters that Windows programs write under them.
_SUPERSETS = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
_WIDE = "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"
_ALPHABETIC = "cp1252", "cp1250", "iso8859-2", "cp1251", "koi8-r", "cp866", "cp874"
_CODE_PAGES = *_ALPHABETIC, "cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949"
_LINES_SAMPLED = 1000
_CHARDET_NAMES = {"big5hkscs": "cp950", "euc_jis_2004": "euc_jp"}

_SHOGI = (
    '[先後上下]手(?:の持駒)?[：:"]|手合割|手数-|[1-9１-９][一二三四五六七八九][歩香桂銀金角飛玉]'
)
_XIANGQI = (
    r"[车車马馬炮砲包兵卒相象仕士帅帥将將俥傌前后後中]\S[进進退平][一二三四五六七八九１-９1-9]"
)
# Other code pages mostly come out of Shift_JIS as half-width kana, or as a kanji amid Latin.
_JAPANESE = r"[^\0-\x7f｡-ﾟ\ue000-\uf8ff\ufffd]"
_JAPANESE_WORD = rf"{_JAPANESE}{{2,}}+|(?<![A-Za-z]){_JAPANESE}(?![a-z])"
# These letters are the same in the Central European code page, whose ń is never before a vowel.
_LATIN = "(?:[ÁÂÄÇÉËÍÎÓÔÖÚÜÝßáâäçéëíîóôöúüýŠšŽž]|[Ññ](?=[aeiouáéíóú]))"
_LATIN_WORD = rf'(?=[^\s"]*?[A-Za-z]{{2}})(?>[!#-~‘’“”„…–]|{_LATIN}{{1,2}}+(?!{_LATIN}))++'
# Only the right encoding spells Western words, moves of shogi, xiangqi or Russian chess, or the
# headers of CSA or .gib.
_NOTATIONS = (
    (lazy(rf'\A(?>(?:{_LATIN_WORD}|[!#-~½°–—…\xa0]*+)[\s"]++)++\Z', re.ASCII), ("cp1252",)),
    (lazy(rf"{_SHOGI}|[▲△]\d\d[歩飛玉金銀]"), ("cp932", "euc_jp", "utf-8", "gb18030", "cp950")),
    (lazy(rf"{_XIANGQI}|[Ａ-Ｚ][１-９][＋－＝][１-９]"), ("gb18030", "cp950", "cp932", "utf-8")),
    (lazy(r"\[(?:[초한]차림|[초한]대국자|대국결과) "), ("cp949",)),
    (lazy(r"(?<![^\s.])(?:Кр|[КФЛС])[a-h1-8]?[-x:]?[a-h][1-8]"), ("cp1251", "cp866", "koi8-r")),
    (lazy(rf"\A(?:['$]|N[-+])(?>[\0-\x7f]++|{_JAPANESE_WORD})++\Z"), ("cp932",)),
)


def encoding_named(name: str) -> str:
    try:
        known = codecs.lookup(name).name
        b"a".decode(known, "ignore")
    except (LookupError, ValueError):
        raise RecordError(f"there is no encoding {quote(name)}; try cp932, gbk or utf-16") from None
    return _SUPERSETS.get(known, known)


def detect_encoding(data: bytes, likely: Iterable[str]) -> str | None:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        include_encodings=likely,
        no_match_encoding=None,
        empty_input_encoding=None,
    )["encoding"]
    return found and _CHARDET_NAMES.get(found, found)


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, named with its byte order so that decoding keeps any mark."""
    if b"\0" not in head[:4096]:
        return None
    # A mark is enough, and chardet would reject it for one broken character further on.
    has_mark = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    found = detect_encoding(head[: 8 if has_mark else 4096], _WIDE)
    if found in ("utf-16", "utf-32"):
        return f"{found}-le" if head.startswith(codecs.BOM_UTF16_LE) else f"{found}-be"
    return found


def code_page_of(lines: Iterable[bytes]) -> tuple[str, bool]:
    """The encoding of a text that is not valid UTF-8, and whether it is only a guess."""
    # Lines of ASCII are left out, since a game's moves would drown its names in the statistics.
    sample = (
        b"\n".join(islice((line for line in lines if not line.isascii()), _LINES_SAMPLED)) + b"\n"
    )
    for notation, encodings in _NOTATIONS:
        for encoding in encodings:
            if notation.search(sample.decode(encoding, "replace")):
                return encoding, False
    return detect_encoding(sample, _CODE_PAGES) or "cp1252", True
