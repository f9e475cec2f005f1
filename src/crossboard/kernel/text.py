"""A text that compiled writers add to, with no Python object for each word."""

from crossboard.kernel import codes, native


def spelling(letters: str) -> int:
    """Up to four ASCII characters as one integer, the first in its lowest byte."""
    return int.from_bytes(letters.encode("ascii"), "little")


class Text:
    """UTF-8 in `data[:length]`. A writer that calls `reserve` may fill `data` itself."""

    def __init__(self) -> None:
        self.length, self.capacity = 0, 400
        self.memory = native.new_bytearray(self.capacity)
        self.data = self.memory

    def reserve(self, count: int) -> None:
        if self.length + count > self.capacity:
            self._grow(3 * (self.length + count))

    def _grow(self, capacity: int) -> None:
        memory = native.new_bytearray(capacity)
        native.copy_part(memory, 0, self.data, 0, self.length)
        self.memory, self.capacity = memory, capacity
        self.data = self.memory

    def put(self, character: int) -> None:
        self.reserve(1)
        self.data[self.length] = character
        self.length += 1

    def add(self, data: bytes) -> None:
        self.add_part(data, 0, len(data))

    def add_part(self, data: bytes, start: int, end: int) -> None:
        self.reserve(end - start)
        native.copy_part(self.data, self.length, data, start, end)
        self.length += end - start

    def add_text(self, text: str) -> int:
        """Returns how many more bytes than characters that took."""
        start = self.length
        if native.is_ascii(text):
            self.reserve(len(text))
            native.copy_ascii(self.data, start, text)
            self.length += len(text)
        else:
            self.add(text.encode("utf-8", "surrogatepass"))
        return self.length - start - len(text)

    def spell(self, letters: int) -> None:
        """`letters` is a `spelling`."""
        while letters:
            self.put(letters & 255)
            letters >>= 8

    def number(self, number: int) -> None:
        if number > 9:
            self.number(number // 10)
        self.put(ord("0") + number % 10)

    def square(self, cell: int) -> None:
        self.put(ord("a") + codes.file_of(cell))
        self.number(codes.rank_of(cell) + 1)

    def take(self) -> str:
        """What has been written, which is then forgotten."""
        length, self.length = self.length, 0
        return self.data[:length].decode("utf-8", "surrogatepass")
