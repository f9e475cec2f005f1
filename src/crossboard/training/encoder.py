"""One board at a time: its planes, its mask, and its moves' numbers."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np

from crossboard.api.board import Board
from crossboard.errors import ConversionError, IllegalMoveError, require_type
from crossboard.movetext import read_given
from crossboard.notation import SIDES, Action
from crossboard.rules.board import BaseBoard
from crossboard.styles import registry
from crossboard.styles.pairing import pair
from crossboard.styles.schema import MAX_EXTENT, Style
from crossboard.training import arrays
from crossboard.training.arrays import Array
from crossboard.training.layout import VERSION, Layout
from crossboard.training.numbering import Numbering
from crossboard.training.planes import PlaneWriter


class Encoder:
    """Positions as planes and moves as numbers, for one pair of styles on a board of one size."""

    version = VERSION
    """Of the layout. Arrays of one version, pair, size and view fit each other in any release."""

    def __init__(
        self,
        first: Style | str = "chess",
        second: Style | str | None = None,
        *,
        size: tuple[int, int] | None = None,
        mover_view: bool = False,
    ) -> None:
        """With one style, for the game of that name. `size` is files by ranks, if not the usual.
        With `mover_view`, the board is turned so that the side to move is below."""
        styles = registry.styles_named(first, second)
        if size is None:
            board = Board.start(*styles)
            size = board.width, board.height
        if not isinstance(size, Sequence) or len(size) != 2:
            raise TypeError(f"size: expected files and ranks, like (8, 8), got {size!r:.40}")
        width, height = (arrays.whole_number("size", each, 1, MAX_EXTENT) for each in size)
        self._layout = Layout(pair(*styles), width, height, bool(mover_view))
        self._writer, self._numbering = PlaneWriter(self._layout), Numbering(self._layout)

    @property
    def styles(self) -> tuple[Style, Style]:
        return self._layout.pairing.styles

    @property
    def mover_view(self) -> bool:
        return self._layout.mover_view

    @property
    def shape(self) -> tuple[int, int, int]:
        """Planes, ranks and files."""
        return len(self.plane_names), self._layout.height, self._layout.width

    @property
    def plane_names(self) -> tuple[str, ...]:
        return self._layout.plane_names

    @property
    def move_types(self) -> tuple[str, ...]:
        """A mask may be reshaped to these, by ranks, by files."""
        return self._layout.move_types

    @property
    def move_count(self) -> int:
        """How many numbers there are."""
        return self._numbering.size

    def planes(self, board: Board, side: str | None = None) -> Array:
        """The position, in uint8. With `mover_view`, `side` may name the one to have below."""
        base = self._fitting(board)
        planes = arrays.output("planes", None, self.shape, arrays.PLANE_TYPES)
        viewer = SIDES.index(board._side(side))
        self._writer.write(base.machine, viewer, arrays.bytes_of(planes, self._writer.size), 0)
        return planes

    def mask(self, board: Board) -> Array:
        """True at the number of each legal move."""
        mask: Array = np.zeros(self.move_count, bool)
        self._numbering.write_mask(self._fitting(board).machine, mask.data.cast("B"))
        return mask

    def number_of(self, board: Board, move: Action | str) -> int:
        """For a legal move, given as to `Board.push`."""
        base = self._fitting(board)
        action = read_given(base, move)
        number = self._numbering.number_of(base.machine.state, base.machine.fit(action))
        if number < 0:
            raise ConversionError(f"{action} has no number, since the styles do not list that move")
        return number

    def move_of(self, board: Board, number: int) -> Action:
        """The legal move that has this number."""
        base = self._fitting(board)
        if not isinstance(number, int):
            require_type("number", number, SupportsIndex, "a move's number")
        is_number = 0 <= (number := operator.index(number)) < self.move_count
        if is_number and (action := self._numbering.legal_move(base.machine, number)):
            return action
        raise self._refusal(base, number)

    def _refusal(self, board: BaseBoard, number: int) -> IllegalMoveError:
        if not 0 <= number < self.move_count:
            last = self.move_count - 1
            return IllegalMoveError(f"{number} is no move's number: they run from 0 to {last}")
        return IllegalMoveError(f"move number {number} is not legal in {board.feen()}")

    def _fitting(self, board: Board) -> BaseBoard:
        require_type("board", board, Board, "a Board")
        base, layout = board._base, self._layout
        if (base.styles, base.width, base.height) != (self.styles, layout.width, layout.height):
            given = game_name(base.styles, base.width, base.height)
            wanted = game_name(self.styles, layout.width, layout.height)
            raise ConversionError(f"the board is of {given}, but the encoder is for {wanted}")
        return base

    def __repr__(self) -> str:
        first, second = (style.name for style in self.styles)
        size = self._layout.width, self._layout.height
        return f"Encoder({first!r}, {second!r}, size={size}, mover_view={self.mover_view})"

    def __getstate__(self) -> tuple[Any, ...]:
        names, size = [style.name for style in self.styles], self.shape[:0:-1]
        return registry.user_style_texts(), names, size, self.mover_view

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        texts, names, size, mover_view = state
        registry.define_styles(texts)
        Encoder.__init__(self, *names, size=size, mover_view=mover_view)


def game_name(styles: Sequence[Style | str], width: int, height: int) -> str:
    names = dict.fromkeys(each if isinstance(each, str) else each.name for each in styles)
    return f"{' against '.join(names)} on {width}×{height}"
