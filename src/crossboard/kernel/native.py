"""Stand-ins for what compiled code takes from C. native.pxd declares the real ones."""

import re
from importlib.util import find_spec
from typing import Any

COMPILED = not str(getattr(find_spec("crossboard.kernel.state"), "origin", "")).endswith(".py")
IS_C = False
"""Like COMPILED, for a module that has this one in its .pxd. It costs no lookup."""

PADDING = bytes(8)
"""Put after a text, so that a scanner stops at a zero and may look a few bytes ahead."""


def zeros(count: int) -> list[int]:
    """In place of a C array, which starts as zeros."""
    return [0] * count


def new_lanes() -> list[int]:
    """Room for 32 numbers, until the caller returns. Compiled, they can stay in registers."""
    return zeros(32)


def integers_in(memory: bytearray) -> "memoryview[int]":
    """Compiled, this and the next three are pointers, which cost far less to make than views."""
    return memoryview(memory).cast("q")


def floats_in(memory: bytearray) -> "memoryview[float]":
    return memoryview(memory).cast("d")


def small_integers_in(memory: bytearray) -> "memoryview[int]":
    return memoryview(memory).cast("i")


def signed_bytes_in(memory: bytes) -> "memoryview[int]":
    return memoryview(memory).cast("b")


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


def find_between(data: bytes | bytearray, start: int, end: int, wanted: bytes) -> int:
    """As `bytes.find`."""
    return data.find(wanted, start, end)


def copy_part(memory: bytearray, index: int, data: bytes | bytearray, start: int, end: int) -> None:
    """There must be room for it."""
    memory[index : index + end - start] = data[start:end]


def copy_ascii(memory: bytearray, index: int, text: str) -> None:
    """There must be room for it."""
    memory[index : index + len(text)] = text.encode("ascii")


def is_ascii(text: str) -> bool:
    """Compiled, this is no call of a method."""
    return text.isascii()


def new_bytearray(length: int) -> bytearray:
    """Compiled, its bytes are not cleared."""
    return bytearray(length)


def new_words(count: int) -> "memoryview[int]":
    """Room for so many numbers of 64 bits. Compiled, they are not cleared."""
    return memoryview(new_bytearray(8 * count)).cast("Q")


def padded(text: str) -> bytes:
    """A byte for each character, and then zeros. Any space or control character but a line end is
    a plain space, and any other character outside ASCII is 128."""
    spaced = re.sub(r"(?!\n)[\s\0-\x1f\u200b\ufeff]", " ", text)
    return re.sub(r"[^\0-\x7f]", "\x80", spaced).encode("latin-1") + PADDING


def new_list(length: int) -> list[Any]:
    """Compiled, it must not be used until `fill` has been called once for each index."""
    return [None] * length


def move_items(source: list[Any], target: list[Any]) -> None:
    """The target must be new and empty. Compiled, it takes over the source's memory."""
    target += source


def fill(items: list[Any], index: int, item: object) -> None:
    items[index] = item


def fill_from(items: list[Any], index: int, source: list[Any], place: int) -> None:
    items[index] = source[place]


def lowest_bit(bits: int) -> int:
    """The index of the lowest one that is set."""
    return (bits & -bits).bit_length() - 1
