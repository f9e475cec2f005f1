"""A move's name in Standard Algebraic Notation."""

from collections.abc import Callable

from crossboard.kernel import codes, legality, moves, native, pan
from crossboard.kernel.codes import piece_of
from crossboard.kernel.machine import Machine
from crossboard.kernel.text import Text, spelling
from crossboard.notation import Action, Piece

# These bits say what the other pieces that could make a move share with the one that makes it.
RIVAL, SAME_FILE, SAME_RANK = 1, 2, 4


class SanWriter:
    """For one pair of styles. `letter_of` gives what SAN calls a piece."""

    def __init__(self, letter_of: Callable[[Piece], str]) -> None:
        self.letter_of = letter_of
        if not native.COMPILED:
            self.letters = native.zeros(codes.PIECES)

    def name(self, machine: Machine, action: Action) -> str | None:
        """The name of an action of the side to move, legal or not, if SAN has one."""
        other, written, name = machine._scratch(), pan.encode(action), None
        if written >= 0 and moves.becomes(written) and moves.is_gating(other._resolve(written)):
            written = other._resolve(written)
        if written >= 0 and self._write(other, written, other.text):
            move = other._resolve(written)
            if move >= 0 and other.generator.play(move):
                _mark(other, other.text)
            name = other.text.take()
        other.release()
        return name

    def play(self, machine: Machine, move: int, text: Text) -> bool:
        """Write a legal move's name, and play it. If SAN has no name for it, do neither."""
        if not self._write(machine, move, text):
            return False
        machine.push(move)
        _mark(machine, text)
        return True

    def _write(self, machine: Machine, move: int, text: Text) -> bool:
        operator, origin, target = moves.operator(move), moves.origin(move), moves.target(move)
        if moves.is_gating(move):
            self._gating(machine, move, text)
        elif operator == moves.PASS:
            self._pass(machine, text)
        elif moves.becomes(move) and _promotes_apart(machine, origin or target):
            if not _is_pawn(machine, machine.state.cells[origin or target]):
                text.spell(self._letter(machine.state.cells[origin or target]))
            if origin:
                text.square(origin)
            self._end(machine, move, text)
        elif operator == moves.DROP:
            self._dropped(machine, move, text)
            text.put(ord("@"))
            text.square(target)
        elif operator > moves.EN_PASSANT:
            return False
        elif operator == moves.CASTLE and origin == machine.state.king_home(machine.state.side):
            text.add(b"O-O" if target > origin else b"O-O-O")
        else:
            self._start(machine, origin, target, operator != moves.STEP, text)
            self._end(machine, move, text)
        return True

    def _gating(self, machine: Machine, move: int, text: Text) -> None:
        """Nc3/H; or for castling, with the square on which the piece enters, O-O/Eh1."""
        plain, king = moves.ungated(move), machine.state.king_home(machine.state.side)
        origin, is_castling = moves.origin(move), moves.operator(plain) == moves.CASTLE
        if is_castling and origin != king:
            plain = moves.pack(moves.CASTLE, king, origin, 0)
        self._write(machine, plain, text)
        text.put(ord("/"))
        text.spell(self._letter(moves.becomes(move)))
        if is_castling:
            text.square(origin)

    def _dropped(self, machine: Machine, move: int, text: Text) -> None:
        """A piece that is dropped promoted goes by that form's letter, unless another that is held
        could have the same: then it is +L."""
        state = machine.state
        piece = codes.with_side(moves.origin(move), state.side)
        letter = self._letter(codes.with_side(moves.becomes(move) or piece, state.side))
        index = state.tables.droppable[state.side] if moves.becomes(move) else 0
        while state.tables.lists[index]:
            other = state.tables.lists[index]
            form = state.tables.lists[state.tables.promotions[other]] or other
            index += 1
            if (
                other != piece
                and state.cells[codes.hand_cell(state.side, other)]
                and letter in (self._letter(other), self._letter(form))
            ):
                text.put(ord("+"))
                letter = self._letter(piece)
                break
        text.spell(letter)

    def _pass(self, machine: Machine, text: Text) -> None:
        """Janggi's is the general's move to its own square."""
        royal = machine.state.royal_square(machine.state.side)
        if royal and machine.state.tables.rules & (codes.HAS_BIKJANG | codes.ENDS_ON_PASSES):
            text.spell(self._letter(machine.state.cells[royal]))
            text.square(royal)
        else:
            text.add(b"--")

    def _end(self, machine: Machine, move: int, text: Text) -> None:
        text.square(moves.target(move))
        if moves.becomes(move):
            becomes = codes.with_side(moves.becomes(move), machine.state.side)
            text.put(ord("="))
            text.spell(self._letter(becomes))
            text.length -= becomes & codes.FOREIGN  # The new piece's ' goes without saying.

    def _start(self, machine: Machine, origin: int, target: int, takes: bool, text: Text) -> None:
        """All that stands before the target's square."""
        piece = machine.state.cells[origin]
        is_pawn, rivals = _is_pawn(machine, piece), self._rivals(machine, origin, target)
        if not is_pawn:
            text.spell(self._letter(piece))
        needs_rank = rivals & SAME_FILE
        needs_file = rivals & SAME_RANK if needs_rank else rivals
        if takes | rivals if is_pawn else needs_file:
            text.put(ord("a") + codes.file_of(origin))
        if needs_rank:
            text.number(codes.rank_of(origin) + 1)
        if takes:
            text.put(ord("x"))

    def _rivals(self, machine: Machine, origin: int, target: int) -> int:
        state, found = machine.state, 0
        piece = state.cells[origin]
        is_pawn, letter = _is_pawn(machine, piece), self._letter(piece)
        count = 0
        for slot in range(codes.army_start(state.side), state.cells[codes.ARMY_END + state.side]):
            # Each is written, and kept only on a match, so there is no branch to mispredict.
            at = machine.origins[count] = state.cells[slot]
            patterns = state.tables.patterns_to[
                state.tables.delta_base[state.cells[at]] + target - at
            ]
            count += (patterns != 0) & (at != origin)
        for index in range(count):
            at = machine.origins[index]
            other = state.cells[at]
            if not (_is_pawn(machine, other) if is_pawn else self._letter(other) == letter):
                continue
            operator = legality.operator_of(state, other, at, target)
            if operator in (moves.REFUSED, moves.CASTLE):
                continue
            if machine.generator.is_legal(moves.pack(operator, at, target, 0)):
                found |= RIVAL
                found |= SAME_FILE * (codes.file_of(at) == codes.file_of(origin))
                found |= SAME_RANK * (codes.rank_of(at) == codes.rank_of(origin))
        return found

    def _letter(self, piece: int) -> int:
        if not self.letters[piece]:
            self.letters[piece] = spelling(self.letter_of(piece_of(piece)))
        return self.letters[piece]


def _is_pawn(machine: Machine, piece: int) -> bool:
    """One that moves in the other side's style is written with its letter."""
    return machine.state.tables.flags[piece] & codes.PAWN != 0 and not piece & codes.FOREIGN


def _promotes_apart(machine: Machine, square: int) -> bool:
    return machine.state.tables.flags[machine.state.cells[square]] & codes.PROMOTES_APART != 0


def _mark(machine: Machine, text: Text) -> None:
    if machine.state.checked or machine.state.taken or machine.state.tables.rules:
        text.spell(machine.generator.mark())
