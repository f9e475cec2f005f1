"""Playing moves on a board, and telling of each. Programs spend most of their time here."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from crossboard.api.actor import Actor
from crossboard.api.moves import Move, Ply
from crossboard.errors import CrossboardError
from crossboard.kernel import native
from crossboard.kernel.text import Text
from crossboard.kernel.tree import Tree
from crossboard.movetext import read_given, san, write_move
from crossboard.notation import SIDES, Action, Piece
from crossboard.record.clock import Clocks
from crossboard.rules import actions
from crossboard.rules.board import PIECE_CODES, BaseBoard, board_after, piece_of
from crossboard.rules.setup import Setup
from crossboard.styles.pairing import Pairing


def actor_of(pairing: Pairing, piece: Piece) -> Actor:
    return Actor(pairing.style_of(piece).record_name, replace(piece, foreign=False))


@lru_cache(maxsize=64)
def _actors_in(pairing: Pairing) -> list[Actor | None]:
    """By the kernel's code for a piece. Each is made when it first moves."""
    return [None] * PIECE_CODES


class LegalMoves(list):  # type: ignore[type-arg]
    """A list of actions in which a move may also be looked for by its text. It keeps the way to
    its position, which is far smaller than a copy of the board."""

    _setup: Setup
    _played: bytearray
    _plies: int

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Action) and isinstance(move, str | Move) and self._setup:
            try:
                move = read_given(board_after(self._setup, self._played[: 8 * self._plies]), move)
            except CrossboardError:
                return False
        return self.count(move) > 0

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Play:
    """What the public classes do with a board's moves."""

    def __init__(self, board: BaseBoard) -> None:
        self.board, self.actors = board, _actors_in(board.setup.pairing)

    def legal_moves(self) -> list[Action]:
        found = LegalMoves.__new__(LegalMoves)
        native.move_items(self.board.legal_moves(), found)
        found._setup, found._plies = self.board.setup, self.board.machine.state.ply
        found._played = self.board.machine.history.shared_moves()
        return found

    def push(self, action: object) -> Move:
        move = self.board.fit(action if isinstance(action, Action) else str(action))
        if move >= 0:
            told = self._described(move)
            if self.board.machine.push(move):
                return told
        move = self.board._move(read_given(self.board, action))
        told = self._described(move)
        self.board.machine.push(move)
        return told

    def _described(self, move: int) -> Move:
        """What a legal move is about to do."""
        actor, taken, held = self.board.pieces_in(move)
        action = actions.action_of(move)
        return Move(action, self._actor(actor), self._actor(taken), self._actor(held))

    def _actor(self, code: int) -> Actor | None:
        if code and self.actors[code] is None:
            self.actors[code] = actor_of(self.board.setup.pairing, piece_of(code))
        return self.actors[code]


class Replay:
    """Gives each of the first `plies` of a game, which must be legal."""

    def __init__(self, board: BaseBoard, clocks: Clocks, tree: Tree, plies: int) -> None:
        self.tree, self.plies = tree, plies
        self.play, self.clocks, self.text = Play(board), clocks, Text()
        self.writer = san.writer_for(board.setup.pairing)
        self.uses_san = [style.notation == "san" for style in board.styles]

    def __iter__(self) -> "Replay":
        return self

    def __next__(self) -> Ply:
        board, machine = self.play.board, self.play.board.machine
        if machine.state.ply >= min(self.plies, self.tree.length):
            raise StopIteration
        node = self.tree.node_at(machine.state.ply + 1)
        side, seconds = machine.state.side, self.tree.seconds(node)
        move = board.fit_node(self.tree, node, self.tree.verdict is not None)
        action = actions.action_of(move)
        actor, taken, held = board.pieces_in(move)
        if self.uses_san[side] and self.writer.play(machine, move, self.text):
            name = self.text.take()
        else:
            name = write_move(board, action)
            machine.push(move)
        self.clocks.spend(seconds)
        machine.write_feen(self.text)
        return Ply(
            machine.state.ply,
            SIDES[side],
            action,
            name,
            seconds,
            self.text.take(),
            self.clocks.left(),
            self.play._actor(actor),
            self.play._actor(taken),
            self.play._actor(held),
        )
