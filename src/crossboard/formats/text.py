"""Lines of text, for the formats that are made of them."""

import re
from collections.abc import Callable, Iterable, Iterator

LINE = re.compile(r"[^\s\ufeff\x1a][^\n]*")


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def with_same_offsets(text: str) -> str:
    """Like `with_plain_line_ends`, but every character keeps its place."""
    return text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text


def one_line(text: str) -> str:
    """A user's text for a format in which a line end or a control character has a meaning."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def lines_of(text: str) -> Iterator[tuple[int, int]]:
    """Where each line is that has anything on it."""
    return (match.span() for match in LINE.finditer(text))


def past_long_game(
    text: str,
    start: int,
    following: re.Match[str] | None,
    split: Callable[[str], Iterable[tuple[int, int]]],
) -> Iterator[tuple[int, int]]:
    """The game at `start`, which has too many lines to look at, and then those after the
    sure sign of a `following` one."""
    cut = following.end() if following else len(text)
    yield start, cut
    yield from ((cut + begin, cut + end) for begin, end in split(text[cut:]))
