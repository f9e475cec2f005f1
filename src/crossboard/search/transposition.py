"""The transposition table: what earlier searches found, in memory of a fixed size."""

from array import array

from crossboard.search import units


def new_words(megabytes: int) -> "array[int]":
    return array("Q", [0]) * (1 << (megabytes << 17).bit_length() - 1)


class TranspositionTable:
    """An entry is two words. One has the top of the key and the evaluation; the other has the
    move, score, depth, bound and age. A key may be in either of two neighbouring entries.
    `find` leaves what it found in the attributes.

    Threads share the words, with no lock. The first is stored XORed with the second, so an entry
    that two have written at once matches no key."""

    def __init__(self, words: "array[int]") -> None:
        self.words, self.mask = words, len(words) - 4
        self.age = self.move = self.score = self.evaluation = self.depth = self.bound = 0

    def clear(self) -> None:
        for index in range(len(self.words)):
            self.words[index] = 0

    def forget_age(self) -> None:
        self.age = 0

    def begin_search(self) -> None:
        self.age = self.age + 1 & 31

    def find(self, key: int, ply: int) -> bool:
        at = key & self.mask
        if not self._is_for(at, key):
            at += 2
        data = self.words[at + 1]
        head = self.words[at] ^ data
        if head >> 16 != key >> 16 or not data:
            self.move = self.bound = self.depth = 0
            self.score = self.evaluation = units.NO_SCORE
            return False
        self.evaluation = head & 0xFFFF
        self.evaluation -= 0x8000
        self.move, self.score = data >> 30, data >> 14 & 0xFFFF
        self.depth, self.bound = data >> 7 & 127, data >> 5 & 3
        self.score = self._moved(self.score - 0x8000, -ply)
        return True

    def store(
        self, key: int, ply: int, move: int, score: int, evaluation: int, depth: int, bound: int
    ) -> None:
        at = key & self.mask
        if not self._is_for(at, key) and (
            self._is_for(at + 2, key) or self._use(at + 2) < self._use(at)
        ):
            at += 2
        data = move
        if self._is_for(at, key):
            if bound != units.EXACT and self._use(at) > depth + 3:
                return
            if not move:
                data = self.words[at + 1] >> 30
        data = data << 16 | self._moved(score, ply) + 0x8000
        data = data << 14 | depth << 7 | bound << 5 | self.age
        self.words[at], self.words[at + 1] = (key >> 16 << 16 | evaluation + 0x8000) ^ data, data

    def _is_for(self, at: int, key: int) -> bool:
        return (self.words[at] ^ self.words[at + 1] ^ key) >> 16 == 0

    def _use(self, at: int) -> int:
        """How much an entry is worth keeping."""
        low = self.words[at + 1] & 0x3FFF
        return (low >> 7) - 4 * (self.age - low & 31)

    def _moved(self, score: int, plies: int) -> int:
        """A mate is stored by its distance from the position, and used by that from the root."""
        if score > units.SURELY_WON:
            return score + plies
        return score - plies if score < -units.SURELY_WON else score
