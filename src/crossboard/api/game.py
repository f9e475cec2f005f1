"""The public game: a record that can replay and draw itself."""

from collections.abc import Iterator
from typing import Self, cast

from crossboard.api.board import Board
from crossboard.errors import ConversionError
from crossboard.record import annotations
from crossboard.record.annotations import Line
from crossboard.record.model import Record
from crossboard.referee.replay import Ply, board_after, replay


class Game(Record):
    """One game, with the keys of a PCN record as its attributes."""

    __slots__ = ()

    def replay(self, *, allow_pass: bool = False) -> Iterator[Ply]:
        """Each played ply with its position and clocks. At a fault, raises the error."""
        return replay(self, Board, allow_pass)

    def board(self, ply: int | None = None, *, allow_pass: bool = False) -> Board:
        """The board after this many plies, or after all that were played."""
        return board_after(self, ply, Board, allow_pass)

    def tree(self) -> Line:
        """The main line, with comments and variations. It is a copy: see `set_tree`."""
        return annotations.main_line(self)

    def set_tree(self, main_line: Line) -> None:
        """Replace the moves, comments and variations with those of a tree."""
        annotations.set_main_line(self, main_line)

    def html(self, *, flipped: bool = False, letters: bool = False) -> str:
        """A page that replays the game, in one file that works offline."""
        from crossboard.present.replay import replay_of
        from crossboard.view.page.document import page

        return page([replay_of(self)], flipped=flipped, letters=letters)

    def gif(
        self, *, flipped: bool = False, letters: bool = False, size: int | None = None
    ) -> bytes:
        """The main line, animated. Needs the `images` extra."""
        from crossboard.present.replay import main_scenes, replay_of
        from crossboard.view.raster import gif

        shown = replay_of(self)
        if not shown.frames:
            raise ConversionError(shown.errors[0])
        return gif(main_scenes(shown), flipped=flipped, letters=letters, size=size)

    def _repr_html_(self) -> str:
        from crossboard.present.replay import replay_of
        from crossboard.view.page.document import notebook

        return notebook(replay_of(self))

    @classmethod
    def _of(cls, record: Record) -> Self:
        record.__class__ = cls  # a game adds only methods, so nothing need be copied
        return cast(Self, record)
