"""From bytes to text, when nobody says what the encoding is."""

import codecs
import re
from collections.abc import Iterable, Iterator

from crossboard.errors import RecordError, quote

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The lead bytes, in each double-byte encoding, of punctuation, kana and the commoner characters.
_COMMON_LEADS = {
    "cp932": {*range(0x81, 0x84), *range(0x88, 0x99)},
    "gb18030": {*range(0xA1, 0xA4), *range(0xB0, 0xD8)},
    "cp950": set(range(0xA1, 0xC7)),
}
# Python's own latin-1 and shift_jis lack characters that Windows programs write under those names.
_SUPERSETS = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
_SAMPLE = 20_000


def encoding_named(name: str) -> str:
    try:
        known = codecs.lookup(name).name
        b"a".decode(known, "ignore")
    except (LookupError, ValueError):
        raise RecordError(f"there is no encoding {quote(name)}; try cp932, gbk or utf-16") from None
    return _SUPERSETS.get(known, known)


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the zero bytes beside its spaces and line ends."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:4096:2].count(0), head[1:4096:2].count(0)
    if max(even, odd) * 20 < len(head[:4096]) or max(even, odd) < 2 * min(even, odd) + 2:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Lines and games can be found in UTF-8's bytes, but not in UTF-16's."""
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in chunks:
            yield decoder.decode(chunk).encode()
        yield decoder.decode(b"", final=True).encode()
    except UnicodeDecodeError as error:
        yield error.object[: error.start].decode(error.encoding, "ignore").encode()
        raise RecordError(f"the text stops being {encoding} here: {error.reason}") from None
    except UnicodeError as error:
        raise RecordError(f"the text is not {encoding}: {error}") from None


def decodings(data: bytes) -> list[tuple[str, str]]:
    """Each possible encoding of text that is not UTF-8, with the text; likeliest first."""
    found = []
    for encoding in "cp1252", *_COMMON_LEADS:
        try:
            found.append((encoding, data.decode(encoding)))
        except UnicodeDecodeError:
            if encoding == "cp1252":
                found.append(("latin-1", data.decode("latin-1")))
    found.sort(key=lambda each: -_likelihood(*each))
    # UTF-8 with a few bad bytes, as when a name was cut in the middle of a character.
    mended = data.decode("utf-8", "replace")
    if mended.count("\ufffd") * 4 < len(re.findall(r"[^\x00-\x7f]", mended[:_SAMPLE])):
        found.insert(0, ("utf-8", mended))
    return found


def _likelihood(encoding: str, text: str) -> float:
    """The share of its other-than-ASCII characters that are usual in this encoding's languages."""
    runs = re.findall(r"[^\x00-\x7f]+", text)[:_SAMPLE]
    letters = "".join(runs)[:_SAMPLE]
    if encoding in _COMMON_LEADS:
        coded = [letter.encode(encoding, "replace") for letter in letters]
        # GBK's everyday characters have both bytes high; Big5's do so only half the time.
        least = 0xA1 if encoding == "gb18030" else 0
        usual = sum(c[0] in _COMMON_LEADS[encoding] and c[-1] >= least for c in coded)
        return usual / max(len(letters), 1) - (encoding == "cp950") / 100
    usual = sum(len(run) for run in runs if len(run) < 3 and all(map(_is_western, run)))
    return usual / max(sum(map(len, runs)), 1) - 0.02


def _is_western(character: str) -> bool:
    return (character.isalpha() and character != "ƒ") or character in "‘’“”„–—…½°±€£©«»\xa0"
