"""One column in Arrow's own layout, filled with no Python object for a value."""

from typing import Any

from crossboard.kernel import native
from crossboard.kernel.text import Text

_SIGN = 1 << 63


class Column:
    """Each row has eight bytes of `memory`: a number, or where its part of `text` ends. The row
    before the first is 0, where the first text starts."""

    def __init__(self) -> None:
        self.memory, self.validity, self.text = bytearray(), bytearray(), Text()
        self.rows = self.capacity = 0

    def add_integer(self, value: int) -> None:
        self._add_row(True)
        self.integers[self.rows] = value

    def add_key(self, key: int) -> None:
        """It has no sign. Its bits are kept as those of a number that has one."""
        self.add_integer((key ^ _SIGN) - _SIGN)

    def add_float(self, value: float) -> None:
        self._add_row(True)
        self.floats[self.rows] = value

    def end_text(self) -> None:
        """What `text` has gained is the next row."""
        self.add_integer(self.text.length)

    def add_text(self, value: bytes | None) -> None:
        if value is None:
            self.add_null()
        else:
            self.text.add(value)
            self.end_text()

    def add_last_text_of(self, other: "Column") -> None:
        row = other.rows - 1
        if other.bits[row >> 3] >> (row & 7) & 1:
            start, end = other.integers[row], other.text.length
            self.text.reserve(end - start)
            native.copy_part(self.text.data, self.text.length, other.text.data, start, end)
            self.text.length += end - start
            self.end_text()
        else:
            self.add_null()

    def add_null(self) -> None:
        self._add_row(False)
        self.integers[self.rows] = self.text.length

    def _add_row(self, is_valid: bool) -> None:
        if self.rows == self.capacity:
            self.capacity = 2 * self.capacity + 1024
            self.memory = self.memory.ljust(8 * (self.capacity + 1), b"\0")
            self.validity = self.validity.ljust(self.capacity // 8, b"\0")
            self.integers, self.floats = (
                native.integers_in(self.memory),
                native.floats_in(self.memory),
            )
            self.bits = self.validity
        self.bits[self.rows >> 3] |= is_valid << (self.rows & 7)
        self.rows += 1

    def as_array(self, arrow: Any, kind: Any) -> Any:
        """`arrow` is the pyarrow module, and `kind` one of its types."""
        if not self.rows:
            return arrow.array([], kind)
        validity, words = arrow.py_buffer(self.validity), arrow.py_buffer(self.memory)
        if kind == arrow.string():
            text = arrow.py_buffer(self.text.memory[: self.text.length])
            stored, buffers = arrow.large_string(), [validity, words, text]
        else:
            stored = kind if kind in (arrow.float64(), arrow.uint64()) else arrow.int64()
            buffers = [validity, words.slice(8)]
        return arrow.Array.from_buffers(stored, self.rows, buffers).cast(kind)
