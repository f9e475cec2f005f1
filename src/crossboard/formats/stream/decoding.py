"""The games of bytes that are not all in one encoding, as when files have been joined."""

import re
from bisect import bisect_right
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from crossboard.formats.base import Span
from crossboard.formats.stream.encoding import code_page_of
from crossboard.formats.text import with_same_offsets

_REST_OF_LINE = rb"(\xef\xbb\xbf|[\x80-\xff][^\r\n]*+)"
# These are 手, 歩 and ▲ in UTF-8 and in EUC-JP, and a byte order mark.
_NOT_SHIFT_JIS = *map(str.encode, "手歩▲\ufeff"), b"\xbc\xea", b"\xca\xe2", b"\xa2\xa5"
_ADVICE = "if names or comments look wrong, name the encoding with --encoding"


def usual_encoding(data: bytes, reader: str) -> str:
    """UTF-8, but for KIF and KI2 that is all in Shift_JIS, which is their own. Every game of
    theirs has one of these words, so none can be in another encoding unseen."""
    if reader not in ("kif", "ki2"):
        return "utf-8"
    is_mixed = any(word in data for word in _NOT_SHIFT_JIS)
    return "utf-8" if is_mixed or "手".encode("cp932") not in data else "cp932"


def decode_game(data: bytes, told: str | None) -> tuple[str, str | None, str]:
    """The text, the encoding if that gives the bytes back, and any warning."""
    if told:
        return data.decode(told), told, ""
    if (text := decoded(data, "utf-8")) is not None:
        return text, "utf-8", ""
    # A byte order mark at either end is that of a file that was joined to this one.
    data = data.removeprefix(BOM_UTF8).removesuffix(BOM_UTF8)
    encoding, is_guess = code_page_of(data.splitlines())
    if (text := decoded(data, encoding)) is None:
        warning = f"the text is read as {encoding}, but some bytes are not, and are lost; {_ADVICE}"
        return data.decode(encoding, "replace"), None, warning
    warning = f"the text is not UTF-8, and {encoding} is a guess; {_ADVICE}"
    return text, encoding, warning if is_guess else ""


def byte_spans(
    data: bytes, reader: str, encoding: str | None, split: Callable[[str], Iterable[Span]]
) -> Iterator[Span]:
    """Where `split` finds games. It needs text, since a character's second byte may be a brace."""
    parts = list(_decoded_parts(data, reader, encoding))
    starts = [0, *accumulate(len(text) for _, text, _ in parts)]
    byte_starts = [0, *accumulate(len(part) for part, _, _ in parts)]
    known = known_byte = 0

    def offset(at: int) -> int:
        """Places come in order, so only the text since the last one is encoded again."""
        nonlocal known, known_byte
        index = bisect_right(starts, at, hi=len(parts)) - 1
        start, (_, text, codec) = starts[index], parts[index]
        if not start <= known <= at:
            known, known_byte = start, byte_starts[index]
        known_byte += len(text[known - start : at - start].encode(codec, "surrogateescape"))
        known = at
        return known_byte

    for start, end in split(with_same_offsets("".join(text for _, text, _ in parts))):
        yield offset(start), offset(end)


def _decoded_parts(data: bytes, reader: str, told: str | None) -> Iterator[tuple[bytes, str, str]]:
    encoding = told or usual_encoding(data, reader)
    if (whole := decoded(data, encoding)) is not None:
        yield data, whole, encoding
        return
    parts = re.split(_REST_OF_LINE, data)
    likely = [encoding]
    if not told:
        page, _ = code_page_of(part for part in parts[1::2] if decoded(part, "utf-8") is None)
        is_japanese = reader in ("kif", "ki2") and page in ("euc_jp", "cp932")
        likely = ["utf-8", "euc_jp", "cp932"] if is_japanese else ["utf-8", page]
    for part in parts:
        for encoding in likely:
            if (text := decoded(part, encoding)) is not None:
                break
        yield part, part.decode(encoding, "surrogateescape") if text is None else text, encoding


def decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None
