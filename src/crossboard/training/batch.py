"""Many games that go on together, a ply each in one compiled call."""

from collections.abc import Iterable
from threading import Lock
from typing import Any

import numpy as np

from crossboard.api.board import Board
from crossboard.notation.side import opponent
from crossboard.rules.board import BaseBoard
from crossboard.styles.schema import Style
from crossboard.training import arrays
from crossboard.training.arrays import Array
from crossboard.training.encoder import Encoder
from crossboard.training.episodes import USUAL_MAX_PLIES, Episodes, reward
from crossboard.training.stepping import Stepper

MOST_GAMES = 65_536


class BoardBatch:
    """`count` games of one pair of styles. One that ends gives its place to a new one at once."""

    def __init__(
        self,
        count: int,
        first: Style | str = "chess",
        second: Style | str | None = None,
        *,
        starts: Board | Iterable[Board] | None = None,
        mover_view: bool = False,
        claim: bool = False,
        max_plies: int = USUAL_MAX_PLIES,
        seed: int | None = None,
    ) -> None:
        """Each game starts from one of `starts`, drawn at random. With `claim`, it ends as soon
        as its moves bear out a claim. `seed` fixes those draws and `random_moves`."""
        self._count = arrays.whole_number("count", count, 1, MOST_GAMES)
        self._episodes = Episodes(first, second, starts, mover_view, claim, max_plies)
        encoder = self._episodes.encoder
        pairing = encoder._layout.pairing
        claims = (pairing.repetition.claim or 0, pairing.move_limit.claim or 0) if claim else (0, 0)
        self._stepper = Stepper(
            encoder._writer, encoder._numbering, self._count, self._episodes.max_plies, claims
        )
        # A move is checked and then played unchecked, so no other thread may come between.
        self._lock = Lock()
        self._finished: dict[int, Board] = {}
        self._restart(seed)

    def __len__(self) -> int:
        return self._count

    @property
    def encoder(self) -> Encoder:
        return self._episodes.encoder

    @property
    def finished(self) -> dict[int, Board]:
        """The games that the last step ended or cut off, with all their moves, by their places."""
        return self._finished

    def board(self, index: int) -> Board:
        """A copy of one game as it stands."""
        index = arrays.whole_number("index", index, 0, self._count - 1)
        with self._lock:
            return Board._on(self._stepper.board_at(index).copy())

    def reset(
        self,
        *,
        seed: int | None = None,
        planes: "Array | None" = None,
        masks: "Array | None" = None,
    ) -> tuple[Array, Array]:
        """Start every game again. Gives planes and masks, in the arrays given or in new ones."""
        planes, masks = self._outputs(planes, masks)
        with self._lock:
            self._restart(seed)
            self._stepper.write(*self._buffers(planes, masks))
        return planes, masks

    def step(
        self, moves: Any, *, planes: "Array | None" = None, masks: "Array | None" = None
    ) -> tuple[Array, Array, Array, Array, Array]:
        """Play a move, by its number, in each game; or in none, if one of them is illegal.

        Gives planes, masks, the reward of each side that has just moved, whether the rules ended
        each game, and whether `max_plies` cut it off. In either case its planes and mask are
        those of the next game."""
        numbers = self._numbers(moves)
        planes, masks = self._outputs(planes, masks)
        buffers = self._buffers(planes, masks)
        rewards = np.zeros(self._count, "float32")
        terminated, truncated = np.zeros((2, self._count), bool)

        def conclude(index: int, base: BaseBoard, is_last: bool) -> BaseBoard | None:
            board = Board._on(base)
            if outcome := self._episodes.outcome(board):
                terminated[index] = True
                rewards[index] = reward(outcome.winner, opponent(board.turn))
            elif is_last:
                truncated[index] = True
            else:
                return None
            self._finished[index] = board
            return self._episodes.draw_start()._base

        with self._lock:
            if (index := self._stepper.choose(numbers.data)) >= 0:
                refusal = self.encoder._refusal(self._stepper.board_at(index), numbers[index])
                raise refusal.about(f"game {index}")
            self._finished = {}
            self._stepper.step(*buffers, conclude)
        return planes, masks, rewards, terminated, truncated

    def random_moves(self) -> Array:
        """The number of a legal move in each game, each as likely as any other."""
        with self._lock:
            draws: Array = self._random.integers(2**62, size=self._count)
            self._stepper.pick(draws.data)
        return draws

    def _restart(self, seed: int | None) -> None:
        self._episodes.seed(seed)
        self._random = np.random.default_rng(self._episodes.draw_seed())
        self._finished = {}
        for index in range(self._count):
            self._stepper.start(index, self._episodes.draw_start()._base)

    def _numbers(self, moves: Any) -> Array:
        given = np.asarray(moves)
        if given.dtype.kind not in "iu":
            raise TypeError(f"moves: expected moves' numbers, got an array of {given.dtype}")
        if given.shape != (self._count,):
            raise ValueError(f"moves: expected the shape ({self._count},), got {given.shape}")
        numbers: Array = given.astype("int64")
        return numbers

    def _outputs(self, planes: "Array | None", masks: "Array | None") -> tuple[Array, Array]:
        count, encoder = self._count, self.encoder
        both = (
            arrays.output("planes", planes, (count, *encoder.shape), arrays.PLANE_TYPES),
            arrays.output("masks", masks, (count, encoder.move_count), arrays.MASK_TYPES),
        )
        if np.may_share_memory(*both):
            raise ValueError("planes and masks: the two arrays overlap")
        return both

    def _buffers(self, planes: Array, masks: Array) -> tuple[memoryview, memoryview]:
        return (
            arrays.bytes_of(planes, self._count * self.encoder._writer.size),
            arrays.bytes_of(masks, self._count * self.encoder.move_count),
        )

    def __repr__(self) -> str:
        first, second = (style.name for style in self.encoder.styles)
        return f"BoardBatch({self._count}, {first!r}, {second!r})"
