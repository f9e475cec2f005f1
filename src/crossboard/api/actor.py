"""A GAN actor that knows what it is."""

from crossboard import notation
from crossboard.errors import StyleError
from crossboard.styles import registry


class Actor(notation.Actor, frozen=True):
    """A piece with its style, such as `CHESS:+R` or `shogi:+p`."""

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
        promoted = "promoted " * rule.name.startswith("promoted ")
        owner = style.side_name(self.side)
        owner += "" if owner in ("white", "black", "red") else "'s"
        meanings = (
            (mark and rule.castles and style.castling, " that may castle"),
            (mark == "+" and rule.royal and style.castling, " that may castle"),
            (mark == "-" and rule.royal, " in check"),
            (mark == "+" and rule.double_step, " that may step twice"),
            (mark == "-" and rule.double_step, " that may be taken en passant"),
        )
        meaning = next((words for applies, words in meanings if applies), "")
        return f"{owner} {promoted}{style.name} {rule.name.removeprefix(promoted)}{meaning}"

    def _repr_svg_(self) -> str:
        from crossboard.present.scenes import lone_piece
        from crossboard.view.svg.drawing import draw

        return draw(lone_piece(self), coordinates=False, size=120)
