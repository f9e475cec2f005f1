"""What a batch and an environment share: where games start, when they stop, and their rewards."""

from collections.abc import Iterable
from random import Random

from crossboard.api.board import Board
from crossboard.errors import SetupError, require_type
from crossboard.limits import MAX_PLIES
from crossboard.notation.side import Side, Winner
from crossboard.rules import endings
from crossboard.styles.schema import Style
from crossboard.training.arrays import whole_number
from crossboard.training.encoder import Encoder

USUAL_MAX_PLIES = 1000


class Episodes:
    def __init__(
        self,
        first: Style | str,
        second: Style | str | None,
        starts: Board | Iterable[Board] | None,
        mover_view: bool,
        claim: bool,
        max_plies: int,
    ) -> None:
        self.claim = bool(claim)
        self.max_plies = whole_number("max_plies", max_plies, 1, MAX_PLIES)
        self._starts = _copies(Board.start(first, second) if starts is None else starts)
        size = self._starts[0].width, self._starts[0].height
        self.encoder = Encoder(first, second, size=size, mover_view=mover_view)
        for board in self._starts:
            self.encoder._fitting(board)
            if outcome := self.outcome(board):
                raise SetupError(f"no game can start from {board.feen()}: {outcome.reason}")
        self._random = Random()

    def seed(self, seed: int | None) -> None:
        """With None, go on as before."""
        if seed is not None:
            self._random.seed(whole_number("seed", seed, 0, 2**128))

    def draw_seed(self) -> int:
        return self._random.getrandbits(128)

    def draw_start(self) -> Board:
        return self._random.choice(self._starts).copy()

    def outcome(self, board: Board) -> endings.Outcome | None:
        return endings.reached(board._base) if self.claim else board.outcome()


def reward(winner: Winner | None, side: Side) -> float:
    return 1.0 if winner == side else 0.0 if winner in ("none", None) else -1.0


def _copies(starts: Board | Iterable[Board]) -> list[Board]:
    boards = [starts] if isinstance(starts, Board) else starts
    require_type("starts", boards, Iterable, "a Board or several")
    copies = []
    for board in boards:
        require_type("starts", board, Board, "a Board or several")
        copies.append(board.copy())
    if not copies:
        raise ValueError("starts: expected at least one Board")
    return copies
