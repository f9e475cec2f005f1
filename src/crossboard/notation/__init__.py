"""Sashité's small notations, as values that parse and print. They know no game."""

from crossboard.notation.action import Action
from crossboard.notation.piece import Piece, QualifiedPiece, StyleLetter, StyleName
from crossboard.notation.position import Position
from crossboard.notation.side import SIDES, Side
from crossboard.notation.square import Square
from crossboard.notation.status import Status

__all__ = [
    "SIDES",
    "Action",
    "Piece",
    "Position",
    "QualifiedPiece",
    "Side",
    "Square",
    "Status",
    "StyleLetter",
    "StyleName",
]
