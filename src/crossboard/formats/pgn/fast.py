"""The plain part of a move text, played straight on the kernel: numbers, strict moves, comments.

It stops at anything else, which `moves.py` then reads with all the leniency and the messages.
"""

from array import array
from collections.abc import Mapping

from crossboard.formats.pgn import fast_xiangqi
from crossboard.kernel import codes
from crossboard.kernel.machine import Machine
from crossboard.limits import MAX_PLIES
from crossboard.notation import Piece
from crossboard.styles.schema import Style

# `letters` has three rows of the first side's pieces, each by letter from 1, with 0 for the pawn.
ALIKE = 32  # a second kind of piece that is written with the same letter
PROMOTED = 64  # what the letter means after =


def _digit(data: bytes, index: int) -> int:
    return data[index] - ord("0") if ord("0") <= data[index] <= ord("9") else -1


def _file(data: bytes, index: int) -> int:
    return data[index] - ord("a") if ord("a") <= data[index] <= ord("p") else -1


def _capital(data: bytes, index: int) -> int:
    return data[index] & 31 if ord("A") <= data[index] <= ord("Z") else 0


def _letter(data: bytes, index: int) -> int:
    return data[index] & 31 if ord("a") <= data[index] | 32 <= ord("z") else 0


def _past_spaces(data: bytes, index: int) -> int:
    while data[index] == ord(" ") or data[index] == ord("\n"):
        index += 1
    return index


def _is_clock(data: bytes, index: int) -> bool:
    return (
        data[index] == ord("[")
        and data[index + 1] == ord("%")
        and data[index + 2] == ord("c")
        and data[index + 3] == ord("l")
        and data[index + 4] == ord("k")
    )


def letter_table(style: Style, pieces: Mapping[str, tuple[str, ...]]) -> "array[int]":
    table = array("i", [0] * (PROMOTED + 32))
    promotions = {key for rule in style.pieces.values() for key in rule.promotes_to}
    for letter, keys in pieces.items():
        if len(letter) < 2 and len(keys) < 3:
            index = ord(letter or "@") - ord("@")
            for row, key in zip((0, ALIKE), keys, strict=False):
                table[row + index] = codes.piece_code(Piece.parse(key))
                if key in promotions:
                    table[PROMOTED + index] = table[row + index]
    return table


class FastReader:
    letters: "array[int]"

    def __init__(self) -> None:
        self.machine = Machine()
        self.end = 0  # of the token just read
        self.seconds = 0.0  # on the clock just read
        self.table: array[int] | None = None
        self.is_xiangqi = False

    def use(self, table: "array[int]", is_xiangqi: bool) -> None:
        self.is_xiangqi = is_xiangqi
        if table is not self.table:  # compiled, taking a view of an array is slow
            self.table = self.letters = table

    def run(
        self,
        text: str,
        data: bytes,
        index: int,
        readings: list[float] | None,
        comments: dict[int, list[str]] | None,
    ) -> int:
        """Play moves from `index`, and return where it stopped. `data` is the text as `scan.padded`
        gives it. The time on each move's clock goes to `readings`, and each comment to `comments`
        under its ply, where those are given."""
        while self.machine.state.ply <= MAX_PLIES:
            index = _past_spaces(data, index)
            character = data[index]
            if ord("1") <= character <= ord("9"):
                end = index
                while _digit(data, end) >= 0:
                    end += 1
                if data[end] != ord("."):
                    break
                while data[end] == ord("."):
                    end += 1
                if _digit(data, end) >= 0:  # WXF's 17.6 is a move
                    break
                index = end
            elif character == ord("{"):
                if not self._comment(text, data, index + 1, readings, comments):
                    break
                index = self.end
            else:
                if self.is_xiangqi:
                    move = self._xiangqi(data, index)
                elif character == ord("O"):
                    move = self._castling(data, index)
                else:
                    move = self._movement(data, index)
                if move < 0 or not self.machine.push(move):
                    break
                index = self.end
        return index

    def _comment(
        self,
        text: str,
        data: bytes,
        start: int,
        readings: list[float] | None,
        comments: dict[int, list[str]] | None,
    ) -> bool:
        """Read a comment, with the [%clk] that is due at either end of it."""
        is_due = readings is not None and len(readings) + 1 == self.machine.state.ply
        start = _past_spaces(data, start)
        past_clock = self._clock(data, start) if is_due and _is_clock(data, start) else 0
        start = end = past_clock or start
        is_due = is_due and not past_clock
        while data[end] not in b"}\0" and not (is_due and _is_clock(data, end)):
            end += 1
        close = end
        if data[end] == ord("["):
            close = past_clock = self._clock(data, end)
        if not close or data[close] != ord("}") or (end > start and comments is None):
            return False
        if past_clock and readings is not None:
            readings.append(self.seconds)
        if end > start and comments is not None and (comment := text[start:end].strip()):
            comments.setdefault(self.machine.state.ply, []).append(comment)
        self.end = close + 1
        return True

    def _clock(self, data: bytes, index: int) -> int:
        """Read [%clk h:mm:ss], and return where the spaces after it end; or 0."""
        index = _past_spaces(data, index + 5)
        seconds = 0.0
        for part in range(3):
            start = index
            number = 0
            while _digit(data, index) >= 0 and index < start + 4:
                number = number * 10 + _digit(data, index)
                index += 1
            if index == start or (part < 2 and data[index] != ord(":")):
                return 0
            index += part < 2
            seconds = seconds * 60 + number
        if data[index] == ord("."):
            scale = 1.0
            index += 1
            while _digit(data, index) >= 0:
                scale /= 10
                seconds += _digit(data, index) * scale
                index += 1
        self.seconds = seconds
        return _past_spaces(data, index + 1) if data[index] == ord("]") else 0

    def _movement(self, data: bytes, index: int) -> int:
        letter = _capital(data, index)
        index += letter != 0
        file = _file(data, index)
        index += file >= 0
        rank = _digit(data, index) - 1
        if rank == -1:
            return codes.REFUSED
        rank = max(rank, codes.ANY)
        index += rank >= 0
        if data[index] == ord("x") or _file(data, index) >= 0:
            index += data[index] == ord("x")
            to_file, to_rank = _file(data, index), _digit(data, index + 1) - 1
            index += 2
        else:
            to_file, to_rank, file, rank = file, rank, codes.ANY, codes.ANY
        becomes = 0
        if data[index] == ord("=") and _capital(data, index + 1):
            becomes = self.letters[PROMOTED + _capital(data, index + 1)] or codes.ANY
            index += 2
        if to_file < 0 or to_rank < 0 or becomes < 0 or not self._ends(data, index):
            return codes.REFUSED
        if not self.letters[letter] or (not letter and rank != codes.ANY):
            return codes.REFUSED
        side = self.machine.state.side * codes.SECOND
        target = codes.CORNER + to_rank * codes.ROW + to_file
        move = self.machine.mover.find(self.letters[letter] | side, target, file, rank, becomes)
        if self.letters[ALIKE + letter]:
            other = self.machine.mover.find(
                self.letters[ALIKE + letter] | side, target, file, rank, becomes
            )
            move = (
                other
                if move == codes.REFUSED
                else move
                if other == codes.REFUSED
                else codes.REFUSED
            )
        # A pawn's move that names no file of origin is never a capture.
        return (
            codes.REFUSED
            if not letter and file == codes.ANY and move >> codes.OPERATOR != codes.STEP
            else move
        )

    def _castling(self, data: bytes, index: int) -> int:
        way = 0
        if data[index + 1] == ord("-") and data[index + 2] == ord("O"):
            way = -2 if data[index + 3] == ord("-") and data[index + 4] == ord("O") else 2
        king = self.machine.state.royal[self.machine.state.side]
        if not way or not king or not self._ends(data, index + (5 if way < 0 else 3)):
            return codes.REFUSED
        move = self.machine.mover.resolve(
            codes.CASTLE << codes.OPERATOR | king + way << codes.TARGET | king
        )
        return move if move >> codes.OPERATOR == codes.CASTLE else codes.REFUSED

    def _xiangqi(self, data: bytes, index: int) -> int:
        letter, which = _letter(data, index), data[index + 1]
        if data[index] in b"+-":
            letter, which = _letter(data, index + 1), data[index]
        way, number = data[index + 2], _digit(data, index + 3)
        if letter and which in b"+-123456789" and way in b"+-=." and number > 0:
            if not self.letters[letter] or not self._ends(data, index + 4):
                return codes.REFUSED
            piece = self.letters[letter] | self.machine.state.side * codes.SECOND
            return fast_xiangqi.by_phrase(self.machine, piece, which, way, number)
        target_at = index + 2 + (way == ord("-"))
        if not self._ends(data, target_at + 2):
            return codes.REFUSED
        return fast_xiangqi.by_squares(self.machine, data, index, target_at)

    def _ends(self, data: bytes, index: int) -> bool:
        """Whether the move's token ends here, but for a mark of check."""
        self.end = index + (data[index] in (ord("+"), ord("#")))
        character = data[self.end]
        return character in (ord(" "), ord("\n"), ord(")"), ord("!"), ord("?"), 0)
