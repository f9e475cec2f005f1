"""Counting lines, which the process that cuts an archive into blocks must do for every byte.
A C compiler makes vector code of these loops, several times faster than bytes.count."""

from crossboard.kernel.native import COMPILED


def count_lines(data: bytes) -> int:
    """A line may end with LF, CRLF or CR."""
    bare_returns = count_bare_returns(data) if b"\r" in data else 0
    return line_ends_in(data, 0, len(data)) + bare_returns


def count_bare_returns(data: bytes) -> int:
    if not COMPILED:
        return data.count(b"\r") - data.count(b"\r\n")
    count = int(data.endswith(b"\r"))
    for at in range(1, len(data)):
        here, after = data[at - 1], data[at]
        count += (here == 13) & (after != 10)
    return count


def line_ends_in(data: bytes, start: int, end: int) -> int:
    """Only LF counts."""
    if not COMPILED:
        return data.count(b"\n", start, end)
    newlines = 0
    for at in range(max(start, 0), min(end, len(data))):
        newlines += data[at] == 10
    return newlines
