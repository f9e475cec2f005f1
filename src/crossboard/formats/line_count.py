"""Counting lines, which the process that cuts an archive into blocks must do for every byte."""

from crossboard.kernel.native import COMPILED


def count_lines(data: bytes) -> int:
    """Of any line ends."""
    bare_returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    if not COMPILED:
        return data.count(b"\n") + bare_returns
    # A C compiler makes vector code of this, several times faster than bytes.count.
    newlines = 0
    for byte in data:
        newlines += byte == 10
    return newlines + bare_returns
