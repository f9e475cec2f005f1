"""Comparing names whatever their case, accents and width."""

import re
from functools import lru_cache
from itertools import groupby
from unicodedata import normalize

from crossboard.patterns import lazy

# Unicode does not take these apart. Marks outside its first block of them, such as kana's and
# Thai's, make other letters, and so they stay.
_PLAIN = {
    **str.maketrans("øłđðħıŧ’‘ʼ–‐", "olddhit'''--"),
    **str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"}),
    **dict.fromkeys(range(0x300, 0x370)),
}
# Japanese and Chinese names are written both with a space and without.
_SPACE_IN_IDEOGRAPHS = lazy("(?<=[\u3005-\u9fff]) (?=[\u3005-\u9fff])")
_WORD = lazy(r"(?:[a-z0-9]|[^\0-\x7f])+")
# Umlauts written out, and the usual ways to put Russian into Latin letters.
_SPELLINGS = (
    *(("ae", "a"), ("oe", "o"), ("ue", "u"), ("y", "i"), ("j", "i"), ("w", "v"), ("ff", "v")),
    *(("tsch", "ch"), ("tch", "ch"), ("sch", "sh"), ("kh", "ch"), ("ks", "x"), ("ou", "u")),
)


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """In small letters, with no accents, and with one space between words and for a comma."""
    if text.isascii():
        return " ".join(text.lower().replace(",", " ").split())
    plain = normalize("NFKD", normalize("NFKD", text).casefold()).translate(_PLAIN)
    words = normalize("NFC", plain).replace(",", " ").split()
    return _SPACE_IN_IDEOGRAPHS.sub("", " ".join(words))


def is_in(part: str, name: str | None) -> bool:
    """Whether a folded text is part of a name, or is some of its words in another order."""
    name = folded(name or "")
    return part in name or (" " in part and set(part.split()) <= set(name.split()))


def plain_words(part: str) -> list[bytes]:
    """What any name in ASCII that has a folded text must hold, even where quotes are escaped."""
    return [word.encode(errors="replace") for word in re.findall(r'[^ "\\]+', part)]


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a folded name, each in one spelling."""
    return tuple(map(_respelt, _words(name)))


def may_be_one_name(one: str, other: str) -> bool:
    """Whether two folded names share a word, and differ only in the order and the spelling of
    their words, by abbreviations, or by words that just one of them has."""
    first, second = _words(one), _words(other)
    shared = set(name_words(one)) & set(name_words(other))
    numbers = [[word for word in words if word.isdecimal()] for words in (first, second)]
    if not any(len(word) > 1 for word in shared) or (all(numbers) and numbers[0] != numbers[1]):
        return False
    first, second = ([w for w in words if _respelt(w) not in shared] for words in (first, second))
    for word in first[:]:
        if like := next((each for each in second if _is_abbreviation(word, each)), None):
            first.remove(word)
            second.remove(like)
    return not (first and second)


def _words(name: str) -> list[str]:
    return _WORD.findall(name.replace("'", "")) or [name]


def _respelt(word: str) -> str:
    """Short words stay, since Yu is not Yue."""
    if len(word) < 4 or not word.isalpha():
        return word
    for letters, usual in _SPELLINGS:
        word = word.replace(letters, usual)
    return "".join(letter for letter, _ in groupby(word))


def _is_abbreviation(one: str, other: str) -> bool:
    short, full = sorted((one, other), key=len)
    if not full.isalpha() or not full.strip("ivx"):  # I is not short for II
        return False
    return full.startswith(short) and (len(short) == 1 or len(short) + 3 <= len(full))
