"""Text from bytes that are not all UTF-8. Files get joined, so each game has its own encoding."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise

from msgspec import Struct

from crossboard.formats import text
from crossboard.formats.base import Span
from crossboard.formats.stream.code_pages import Evidence, evidence_of

_NEIGHBOURS = 5
_NEIGHBOURS_WEIGHT = 3.0
# Blocks are smaller than this, but for one that is a single game.
_LARGEST_MIXED = 2 * 2**20
_SAMPLE = 64 * 1024
_REST_OF_LINE = rb"(\xef\xbb\xbf|[\x80-\xff][^\r\n]*+)"
_RUN = rb"[\x80-\xff]++"
# Text in a code page is hardly ever like these by chance, as it may be like one letter alone.
_SURELY_UTF8 = (
    rb"[\xc2-\xef](?<=(?<![\x80-\xff])(?="
    rb"(?>[\xe0-\xef][\x80-\xbf]{2}|[\xc2-\xdf][\x80-\xbf]){3}"
    rb"|(?>[\xe0-\xef][\x80-\xbf]{2}){2}"
    rb"|(?:(?<=[A-Za-z])(?<![\x80-\xff].)[\xc2-\xc8][\x80-\xbf]|[\xc3-\xc5][\x80-\xbf](?=[a-z]{2})"
    rb"|\xc2\xbd|[\xe2-\xe9][\x80-\xbf]{2}|(?>[\xc3-\xc5][\x80-\xbf]){2}(?=[a-z]))(?![\x80-\xff])"
    rb").)"
)


class Decoded(Struct, frozen=True):
    """A game, or what lies between two. With no `encoding`, none gives `data` back from `text`."""

    data: bytes
    text: str
    encoding: str | None = "utf-8"
    doubt: str = ""


class Draft:
    """Text that is good enough to find games in, and the way back from it to the bytes."""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        is_alike = encoding or len(data) > _LARGEST_MIXED or _is_utf8(data, final=False)
        parts = [data] if is_alike else re.split(_REST_OF_LINE, data)
        others = [
            part for part in parts if not encoding and not _is_utf8(part, final=len(parts) > 1)
        ]
        page = evidence_of(b"\n".join(others[:500])).likeliest if others else "utf-8"
        odd = set(others)
        self._encodings = [encoding or (page if part in odd else "utf-8") for part in parts]
        self._texts = [
            part.decode(each, "surrogateescape")
            for part, each in zip(parts, self._encodings, strict=True)
        ]
        self._ends = list(accumulate(map(len, self._texts)))
        self._byte_ends = list(accumulate(map(len, parts)))
        self.text = text.with_same_offsets("".join(self._texts))

    def offset(self, at: int) -> int:
        index = min(bisect_right(self._ends, at), len(self._ends) - 1)
        part, left = self._texts[index], self._ends[index] - at
        if not part.isascii():
            left = len(part[len(part) - left :].encode(self._encodings[index], "surrogateescape"))
        return self._byte_ends[index] - left


def decoded_games(data: bytes, split: Callable[[str], Iterable[Span]]) -> list[Decoded]:
    """All of the bytes, in order."""
    draft = Draft(data, None)
    cuts = {draft.offset(at) for span in split(draft.text) for at in span}
    cuts.update(at for match in re.finditer(codecs.BOM_UTF8, data) for at in match.span())
    games = [data[start:end] for start, end in pairwise(sorted({0, *cuts, len(data)}))]
    mixed = {i: _is_partly_utf8(game) for i, game in enumerate(games) if not _is_utf8(game)}
    evidence = {i: evidence_of(_not_utf8(games[i]) if mixed[i] else games[i]) for i in mixed}
    in_order = list(evidence.values())
    near = {
        index: in_order[max(rank - _NEIGHBOURS, 0) : rank] + in_order[rank + 1 :][:_NEIGHBOURS]
        for rank, index in enumerate(evidence)
    }
    return [
        _decoded(game, mixed[i], evidence[i], near[i])
        if i in evidence
        else Decoded(game, game.decode())
        for i, game in enumerate(games)
    ]


def is_all_shift_jis(kif: bytes) -> bool:
    """For speed. Every KIF or KI2 game has one of these words, so no game here is in another."""
    others = (word.encode(page) for word in "手歩▲" for page in ("utf-8", "euc_jp"))
    if "手".encode("cp932") not in kif or any(word in kif for word in (codecs.BOM_UTF8, *others)):
        return False
    try:
        kif.decode("cp932")
    except UnicodeDecodeError:
        return False
    return True


def _decoded(
    data: bytes, is_mixed: bool, evidence: Evidence, neighbours: list[Evidence]
) -> Decoded:
    def likelihood(page: str) -> float:
        """One short name says little, and the games around it are mostly from the same file."""
        support = sum(each.shares.get(page, 0.0) for each in neighbours) / (2 * _NEIGHBOURS)
        return evidence.shares[page] * (1 + _NEIGHBOURS_WEIGHT * support)

    page = max(evidence.shares, key=likelihood)
    advice = "if names or comments look wrong, name the encoding with --encoding"
    if is_mixed:
        mended = "".join(_mended(line, page) for line in data.splitlines(keepends=True))
        doubt = f"the text is UTF-8 but for some bytes, which are read as {page}; {advice}"
        return Decoded(data, mended, None, doubt)
    try:
        decoded = data.decode(page)
    except UnicodeDecodeError:
        doubt = f"the text is read as {page}, but some bytes are not, and are lost; {advice}"
        return Decoded(data, data.decode(page, "replace"), None, doubt)
    doubt = "" if evidence.is_sure else f"the text is not UTF-8, and {page} is a guess; {advice}"
    return Decoded(data, decoded, page, doubt)


def _is_utf8(data: bytes, final: bool = True) -> bool:
    try:
        codecs.utf_8_decode(data, "strict", final)
    except UnicodeDecodeError:
        return False
    return True


def _is_partly_utf8(data: bytes) -> bool:
    """In a long text in a code page, a word or two may be like UTF-8 after all."""
    mended = data.decode("utf-8", "replace")
    bad = mended.count("\ufffd")
    good = len(mended) - len(mended.encode("ascii", "ignore")) - bad
    if good > 3 * bad:
        return True
    head = data[:_SAMPLE]
    lines = re.findall(_REST_OF_LINE, head) if good and re.search(_SURELY_UTF8, head) else []
    return bool(lines) and (bad < 20 or 10 * sum(map(_is_utf8, lines)) >= len(lines))


def _not_utf8(data: bytes) -> bytes:
    """What is left to tell a code page by."""
    return b"".join(
        re.sub(_RUN, lambda run: b"" if _is_mostly_utf8(run[0]) else run[0], line)
        if re.search(_SURELY_UTF8, line)
        else line
        for line in data.splitlines(keepends=True)
        if not _is_utf8(line)
    )


def _mended(line: bytes, page: str) -> str:
    if _is_utf8(line):
        return line.decode()
    if not re.search(_SURELY_UTF8, line):
        return line.decode(page, "replace")
    return "".join(
        part.decode("utf-8" if _is_mostly_utf8(part) else page, "replace")
        for part in re.split(b"(%s)" % _RUN, line)
    )


def _is_mostly_utf8(run: bytes) -> bool:
    """A name may have been cut in the middle of a character."""
    return 2 * len(run.decode("utf-8", "ignore").encode()) > len(run)
