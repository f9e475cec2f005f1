"""A game in progress: the kernel's parts joined, and a whole list of moves played in one call."""

from crossboard.kernel import codes, pan
from crossboard.kernel.feen import FeenWriter
from crossboard.kernel.history import History
from crossboard.kernel.mover import Mover
from crossboard.kernel.state import State


class Machine:
    """`alarm` is set while the last move may have ended the game by itself. `misspelt` counts the
    legal moves that `replay` found written with the wrong one of -, + and ~."""

    def __init__(self, letters: str = "Aa") -> None:
        self.state = State()
        self.mover = Mover(self.state)
        self.history = History(self.state)
        self.writer = FeenWriter(self.state)
        self.first_letter = ord(letters[0])
        self.second_letter = ord(letters[1])
        self.alarm = self.was_alarmed = False
        self.misspelt = self.first_misspelt = 0

    def start(self, setup: "Machine", quiet: int, allow_pass: bool) -> None:
        """Begin a game from another machine's position, which has made no moves."""
        self.state.copy_position(setup.state)
        self.first_letter = setup.first_letter
        self.second_letter = setup.second_letter
        self.history.restart(quiet)
        self.mover.allow_pass = allow_pass
        self.alarm = self.was_alarmed = self.history.may_be_over()
        self.misspelt = self.first_misspelt = 0

    def push(self, move: int) -> bool:
        """Play a resolved move if it is legal."""
        if not self.mover.play(move):
            return False
        self.alarm = self.history.advance(move)
        self.was_alarmed |= self.alarm
        return True

    def pop(self) -> int:
        move = self.state.move_at(self.state.ply - 1)
        self.history.retreat()
        self.state.undo()
        return move

    def replay(self, moves: list[tuple[str, float]], stop: int, heed_alarm: bool) -> int:
        """Play on through the game's `moves[:stop]`, and return how many are then played. Stop
        short at the alarm, if it is heeded, and before a move that is not plainly legal."""
        for ply in range(self.state.ply, min(stop, len(moves))):
            text, _ = moves[ply]
            if (self.alarm and heed_alarm) or not self.play_written(pan.encode(text)):
                break
        return self.state.ply

    def play_written(self, written: int) -> bool:
        """Play a move as `pan.encode` gives it, if it is plainly legal."""
        move = self.mover.resolve(written) if written >= 0 else written
        if move < 0 or not self.push(move):
            return False
        operator = move >> codes.OPERATOR
        if (
            codes.CASTLE if operator == codes.EN_PASSANT else operator
        ) != written >> codes.OPERATOR:
            if not self.misspelt:
                self.first_misspelt = self.state.ply - 1
            self.misspelt += 1
        return True

    def may_be_over(self) -> bool:
        return self.history.may_be_over() or not self.mover.has_move()

    def feen(self) -> str:
        return self.writer.write(self.first_letter, self.second_letter)
