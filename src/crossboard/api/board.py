"""The public board: the rules' board, with each tradition's words and pictures."""

from crossboard import movetext
from crossboard.api.actor import Actor
from crossboard.errors import ConversionError
from crossboard.movetext import Notation, fen
from crossboard.notation import Action
from crossboard.rules import board as rules
from crossboard.styles.schema import Style


class Board(rules.Board):
    """A position with its past, on which only legal moves can be played."""

    _actor_type = Actor

    def __init__(
        self,
        feen: str,
        first_style: Style | str | None = None,
        second_style: Style | str | None = None,
        *,
        allow_pass: bool = False,
        halfmove_clock: int | None = None,
        move_number: int | None = None,
    ) -> None:
        """From a FEEN, a FEN or an SFEN. A style that is not given is found from the text."""
        start = fen.read(feen, first_style)
        super().__init__(
            start.feen,
            first_style or start.style,
            second_style or start.style,
            allow_pass=allow_pass,
            halfmove_clock=start.halfmove_clock if halfmove_clock is None else halfmove_clock,
            move_number=start.move_number if move_number is None else move_number,
        )

    def fen(self) -> str:
        """The FEN, or for shogi the SFEN. Raises ConversionError for a game that has none."""
        return fen.write(self)

    def sfen(self) -> str:
        if self.styles[0].fen != "shogi":
            raise ConversionError(f"{self.styles[0].name} has no SFEN; use fen() or feen()")
        return fen.write(self)

    def parse_move(self, text: str, notation: Notation | None = None) -> Action:
        """The legal action that a text means, in PAN or any notation of the mover's tradition."""
        return movetext.read_move(self, text, notation)

    def name_move(self, action: Action | str, notation: Notation | None = None) -> str:
        """A legal action's name, by default in the mover's own notation."""
        return movetext.write_move(self, self.parse_move(str(action), "pan"), notation)

    def svg(self, *, flipped: bool = False, letters: bool = False, size: int | None = None) -> str:
        """`flipped` puts the second side below; `letters` replaces kanji; `size` is a width."""
        from crossboard.present.scenes import scene_of
        from crossboard.view.svg.drawing import draw

        return draw(scene_of(self), flipped=flipped, letters=letters, size=size)

    def png(
        self, *, flipped: bool = False, letters: bool = False, size: int | None = None
    ) -> bytes:
        """Like `svg`. Needs the `images` extra."""
        from crossboard.present.scenes import scene_of
        from crossboard.view.raster import png

        return png(scene_of(self), flipped=flipped, letters=letters, size=size)

    def _repr_svg_(self) -> str:
        return self.svg(size=400)

    def __str__(self) -> str:
        from crossboard.present.scenes import scene_of
        from crossboard.view.terminal import board_text

        return board_text(scene_of(self), letters=True).plain
