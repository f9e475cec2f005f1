"""A piece that knows its style."""

from typing import Self

from msgspec import Struct

from crossboard.errors import StyleError
from crossboard.notation import Piece, Side
from crossboard.notation.piece import split_qualified
from crossboard.notation.side import in_case
from crossboard.styles import registry


class Actor(Struct, frozen=True):
    """GAN: a piece with its style's name, such as `CHESS:+R` or `shogi:+p`."""

    style: str
    piece: Piece

    @classmethod
    def parse(cls, text: str) -> Self:
        style, piece = split_qualified(text, "[A-Z]+[0-9]*|[a-z]+[0-9]*", "CHESS:+R or shogi:+p")
        return cls(style.lower(), piece)

    @property
    def side(self) -> Side:
        return self.piece.side

    @property
    def letter(self) -> str:
        return self.piece.letter

    @property
    def state(self) -> str:
        return self.piece.state

    def __str__(self) -> str:
        return f"{in_case(self.style, self.side)}:{self.piece}"

    def __repr__(self) -> str:
        return f"Actor.parse({str(self)!r})"

    def describe(self) -> str:
        """In words: "white chess rook that may castle", "gote's promoted shogi pawn"."""
        style = registry.get_style(self.style)
        key = style.key_of(self.piece)
        if key is None:
            known = " ".join(style.pieces)
            raise StyleError(
                f"{style.name} has no piece {self.piece} (it has {known})", "unknown-piece"
            )
        rule, mark = style.pieces[key], "" if len(key) > 1 else self.state
        promoted = "promoted " if rule.name.startswith("promoted ") else ""
        owner = style.side_name(self.side)
        owner += "" if owner in ("white", "black", "red") else "'s"
        meanings = (
            (mark and rule.castles and style.castling, " that may castle"),
            (mark == "+" and style.is_castling_king(rule), " that may castle"),
            (mark == "-" and rule.royal, " in check"),
            (mark == "+" and rule.double_step, " that may step twice"),
            (mark == "-" and rule.double_step, " that may be taken en passant"),
        )
        meaning = next((words for applies, words in meanings if applies), "")
        return f"{owner} {promoted}{style.name} {rule.name.removeprefix(promoted)}{meaning}"

    def _repr_svg_(self) -> str:
        from crossboard.present.scenes import lone_piece
        from crossboard.view.svg.drawing import draw

        return draw(lone_piece(self.style, self.piece), coordinates=False, size=120)
