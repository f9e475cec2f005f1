"""Passing over the lines that are plainly a format's own, in the search for other formats. Every
line of an archive comes through here, and a regular expression would take ten times as long."""

import re
from functools import cache

from crossboard.kernel import native


@cache
def table_of(starts: tuple[str, ...]) -> bytes:
    """Each of up to eight `starts` has patterns for a line's first three bytes, with spaces between
    them. The table has a bit for each start, under every byte that fits at each place."""
    table = bytearray(3 * 256)
    for bit, start in enumerate(starts):
        for place, fitting in enumerate(start.split()):
            for byte in b"".join(re.findall(fitting.encode(), bytes(range(256)), re.DOTALL)):
                table[place * 256 + byte] |= 1 << bit
    return bytes(table)


def next_unusual(text: bytes, at: int, starts: bytes) -> int:
    """The start of the first such line after `at`, or -1. `starts` is from `table_of`."""
    data, table, end = text, starts, len(text)  # compiled, the first two are pointers
    while True:
        at = native.find_any(data, at, b"\n") + 1
        if at + 3 > end:
            return -1
        if data[at - 1] != ord("\n") or data[at] == ord("\n"):
            continue
        is_usual = table[data[at]] & table[256 + data[at + 1]] & table[512 + data[at + 2]]
        if not is_usual or _may_be_board(data, at, end) or _follows_array(data, at):
            return at


def _may_be_board(data: bytes, at: int, end: int) -> bool:
    """A FEN may start with nearly anything, but has a / in its first word."""
    while at < end and data[at] > ord("*") and data[at] != ord("/"):
        at += 1
    return at < end and data[at] == ord("/")


def _follows_array(data: bytes, at: int) -> bool:
    """A JSON record after the ] of an array starts another file."""
    if data[at] != ord("{"):
        return False
    while at and data[at - 1] == ord("\n"):
        at -= 1
    return at > 0 and data[at - 1] == ord("]")
