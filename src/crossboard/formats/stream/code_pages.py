"""Which code page a game is in, when it is not UTF-8."""

import codecs
import re
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from itertools import islice

from msgspec import Struct

from crossboard.errors import RecordError
from crossboard.formats.stream.encoding import encoding_named

# Each with a weight for how often games are kept in it.
_CODE_PAGES = {
    "cp1252": 1.1,
    "cp1250": 1.0,
    "iso8859-2": 0.9,
    "cp1251": 1.0,
    "koi8-r": 0.5,
    "cp866": 0.5,
    "cp874": 1.0,
    "cp932": 1.0,
    "euc_jp": 0.4,
    "gb18030": 1.0,
    "cp950": 1.0,
    "cp949": 1.0,
}
_CHARDET_NAMES = {"cp950": "big5hkscs", "euc_jp": "euc_jis_2004"}
# A character of everyday use, in each double-byte code page: punctuation, kana, the first level.
_EVERYDAY = {
    "cp932": rb"[\x81-\x83\x88-\x98].",
    "euc_jp": rb"[\xa1\xa3-\xa5\xb0-\xcf][\xa1-\xfe]",
    "gb18030": rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp950": rb"[\xa1-\xc6].",
    "cp949": rb"[\xa1\xa3\xb0-\xc8][\xa1-\xfe]",
}
# Moves and keywords, which only the right code page spells.
_SHOGI = (
    '[先後上下]手(?:の持駒)?[：:"]|手合割|手数-'
    r"|[1-9１-９][一二三四五六七八九][歩香桂銀金角飛玉]|[▲△]\d\d"
)
_XIANGQI = (
    "[车車马馬炮砲包兵卒相象仕士帅帥将將俥傌前后後中][^\\s][进進退平][一二三四五六七八九１-９1-9]"
)
_RUSSIAN = r"(?<![^\s.])(?:Кр|[КФЛС])[a-h1-8]?[-x:]?[a-h][1-8]"
_PROOFS = {
    _SHOGI: ("cp932", "euc_jp"),
    _XIANGQI: ("gb18030", "cp950", "cp932"),
    _RUSSIAN: ("cp1251", "cp866", "koi8-r"),
}
_DECLARATION = rb"(?im)^[#'][^\r\n]{0,40}?encoding=([-\w]++)"
_TRADITIONS = {
    rb'(?i:"shogi"|"header")| S/s"|[-+]\d{4}[A-Z]{2}|^P[I1]|startpos': ("cp932", "euc_jp"),
    rb'(?i:xiangqi|chinese chess|\[Red |WXF|ICCS)| X/x"|\. ?[A-Za-i]\d(?:-?[A-I]|[.=+])\d': (
        "gb18030",
        "cp950",
    ),
    rb'(?i:makruk|thai)| M/m"': ("cp874",),
}
_TRADITION_WEIGHT = 4.0
_AMID_LATIN = rb"(?<![\x80-\xff])(?:[A-Za-z][\x80-\xff]{1,2}[a-z]|[\x80-\xff]{1,2}[a-z]{3})"
_SYMBOL_IN_A_WORD = "[A-Za-z][¶¦¬¹³¼¾¥¤¨¯ˇ˘˛˝]|[±¶¦©®¬¹³¼¾£¥¤¨¯ˇ˘˛˝][a-z]|[a-z][«»¡¿][a-z]"
_EVERYDAY_CONFIDENCE = 0.05
_SAMPLE = 8 * 1024
# Letters that are the same in the Western and Central European pages, and Western punctuation.
_SHARED = "[ÁÂÄÇÉËÍÎÓÔÖÚÜÝßáâäçéëíîóôöúüýŠšŽž]"
_PLAINLY_WESTERN = (
    rf"(?=.*?[A-Za-z]{{2}})(?>[ -~‘’“”„…–]|{_SHARED}{{1,2}}+(?!{_SHARED}))*+"
    r"|[ -~]*+(?>[½°–—…\xa0][ -~]*+)++"
)


class Evidence(Struct, frozen=True):
    """How likely each code page is, in shares that come to 1. If `is_sure`, there is one."""

    shares: dict[str, float]
    is_sure: bool = False

    @property
    def likeliest(self) -> str:
        return max(self.shares, key=self.shares.__getitem__)


def evidence_of(data: bytes) -> Evidence:
    words = _words(data)
    if _is_plainly_western(words):
        return Evidence({"cp1252": 1.0}, is_sure=True)
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - _SAMPLE // 4, 0) if first else 0
    sample = data[start : start + _SAMPLE]
    if sure := _proved(sample) or _declared(data):
        return Evidence({sure: 1.0}, is_sure=True)
    usual = next(
        (pages for sign, pages in _TRADITIONS.items() if re.search(sign, sample, re.MULTILINE)), ()
    )
    return _weighed(words, usual)


def _words(data: bytes) -> bytes:
    """The first that are not ASCII. Cutting one short may split a character, so few are."""
    lines = (line for line in BytesIO(data) if not line.isascii())
    words = (word for line in lines for word in line.replace(b'"', b" ").split())
    return b" ".join(islice((word[:4000] for word in words if not word.isascii()), 60)) or b"-"


def _proved(sample: bytes) -> str | None:
    for sign, pages in _PROOFS.items():
        counts = {
            page: len(re.findall(sign, sample[: _SAMPLE // 2].decode(page, "replace")))
            for page in pages
        }
        best = max(counts, key=counts.__getitem__)
        if counts[best]:
            return best
    return None


def _declared(data: bytes) -> str | None:
    """Files get saved anew with the old declaration, so it must fit."""
    if match := re.search(_DECLARATION, data[:200]):
        with suppress(RecordError, UnicodeError):
            encoding = encoding_named(match[1].decode())
            if data.decode(encoding).startswith(data[:1].decode()) and not _is_stale(
                data, encoding
            ):
                return encoding
    return None


def _is_stale(data: bytes, encoding: str) -> bool:
    return encoding in _EVERYDAY and _everyday_share(data[:_SAMPLE], encoding) < 0.5


@lru_cache(maxsize=4096)
def _weighed(words: bytes, usual: tuple[str, ...]) -> Evidence:
    everyday = {page: _everyday_share(words, page) for page in _EVERYDAY}
    # This spares most CSA files both a warning and the time that chardet takes to load.
    if "cp932" in usual and everyday["cp932"] > 0.8 and _fits(words, "cp932"):
        return Evidence({"cp932": 1.0}, is_sure=True)
    confidences = _confidences(words)
    scores = {}
    for page, weight in _CODE_PAGES.items():
        if _fits(words, page):
            score = confidences.get(page, 0.0) + 0.001
            # chardet has learnt from prose, and thinks little of the characters in names.
            if page in everyday:
                score = (score + _EVERYDAY_CONFIDENCE) * everyday[page] ** 4 + 0.0001
            elif re.search(_SYMBOL_IN_A_WORD, words.decode(page)):
                score /= 10
            scores[page] = score * weight * (_TRADITION_WEIGHT if page in usual else 1)
    return Evidence({page: score / sum(scores.values()) for page, score in scores.items()})


def _confidences(words: bytes) -> dict[str, float]:
    import chardet

    pages = {codecs.lookup(_CHARDET_NAMES.get(page, page)).name: page for page in _CODE_PAGES}
    found = chardet.detect_all(
        words, ignore_threshold=True, compat_names=False, include_encodings=pages
    )
    named = ((codecs.lookup(each["encoding"] or "ascii").name, each) for each in reversed(found))
    return {pages[name]: each["confidence"] for name, each in named if name in pages}


def _fits(words: bytes, page: str) -> bool:
    try:
        return not re.search("[\x80-\x9f]", words.decode(page))
    except UnicodeDecodeError:
        return False


def _everyday_share(words: bytes, page: str) -> float:
    characters = re.findall(rb"(?s)[\x80-\xff].?", words)
    is_everyday = re.compile(_EVERYDAY[page]).match
    # One in the middle of a Latin word is an accented letter and the letter after it.
    amid_latin = len(re.findall(_AMID_LATIN, words))
    return max(sum(map(bool, map(is_everyday, characters))) - amid_latin, 0) / (
        len(characters) or 1
    )


def _is_plainly_western(words: bytes) -> bool:
    return all(
        len(word) < 100 and re.fullmatch(_PLAINLY_WESTERN, word)
        for word in words.decode("cp1252", "replace").split(" ")
    )
