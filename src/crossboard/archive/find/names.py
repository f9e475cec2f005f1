"""Comparing names whatever their case, accents and width."""

import re
from functools import lru_cache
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
