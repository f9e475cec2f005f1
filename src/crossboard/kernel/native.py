"""Stand-ins for what compiled code takes from C. native.pxd declares the real ones."""

import re
from importlib.util import find_spec

COMPILED = not str(getattr(find_spec("crossboard.kernel.state"), "origin", "")).endswith(".py")

PADDING = bytes(8)
"""Put after a text, so that a scanner stops at a zero and may look a few bytes ahead."""


def zeros(count: int) -> list[int]:
    """In place of a C array, which starts as zeros."""
    return [0] * count


def integers_in(memory: bytearray) -> "memoryview[int]":
    """Compiled, this and the next are pointers, which cost far less to make than views."""
    return memoryview(memory).cast("q")


def floats_in(memory: bytearray) -> "memoryview[float]":
    return memoryview(memory).cast("d")


def release_gil() -> int:
    return 0


def take_gil(thread: int) -> None:
    """`thread` is what `release_gil` gave."""


def find_any(data: bytes, index: int, wanted: bytes) -> int:
    """Where the first of these bytes stands from `index` on, or else the padding."""
    found = re.compile(b"[\0%s]" % re.escape(wanted)).search(data, index)
    return found.start() if found else len(data)


def find_text(data: bytes, index: int, wanted: bytes) -> int:
    """As `bytes.find`."""
    return data.find(wanted, index)
