"""A section's startFen."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from crossboard.errors import CrossboardError, quote
from crossboard.notation import SIDES, Piece, Position
from crossboard.styles.fairy.settings import Settings, refuse

_FEN = re.compile(r"([^[\s]+)(?:\[-?([A-Za-z]*)\])?(?:\s+([wb]))?(?:\s+([A-Za-z]+)\b)?(.*)")


class Start:
    """`ranks` go from the first side's edge. `rights` is the FEN's field for castling and gates."""

    def __init__(self, settings: Settings) -> None:
        text, size = settings["startFen"], (settings["maxFile"], settings["maxRank"])
        if "*" in text:
            refuse("startFen", "it has walls, which crossboard lacks")
        if not (found := _FEN.fullmatch(text)) or not re.fullmatch("[+A-Za-z0-9/]+", found[1]):
            refuse("startFen", f"cannot read {quote(text, 100)} as a FEN")
        try:
            layers = Position.parse(f"{found[1]} / A/a").layers
        except CrossboardError as error:
            refuse("startFen", error.reason)
        self.ranks = [list(rank) for rank in layers[0]]
        if len(layers) > 1 or {(len(rank), len(self.ranks)) for rank in self.ranks} != {size}:
            refuse("startFen", "make it {}×{}, as maxFile and maxRank say".format(*size))
        if found[3] == "b":
            refuse("startFen", "Black moves first, and a style's start cannot say so")
        self.hand = Counter(map(Piece.parse, found[2] or ""))
        self.rights = found[4] or ""
        checks = re.search(r"(?<!\+)\b([0-9]{1,3})\+([0-9]{1,3})", found[5])
        self.checks = (int(checks[1]), int(checks[2])) if checks else (1, 1)
        for piece in *self.pieces(0), *self.pieces(1):
            if piece.letter not in settings.letters.values():
                refuse("startFen", f"no piece has the letter {piece.letter.lower()}")

    def pieces(self, side: int) -> Iterator[Piece]:
        """On the board and in hand."""
        everywhere = [*(piece for rank in self.ranks for piece in rank), *self.hand.elements()]
        return (piece for piece in everywhere if piece and piece.side == SIDES[side])

    def letter_at(self, side: int, file: int, rank: int) -> str:
        """Nothing, unless the side has an unpromoted piece there."""
        is_on = 0 <= rank < len(self.ranks) and 0 <= file < len(self.ranks[0])
        piece = self.ranks[rank][file] if is_on else None
        return piece.letter if piece and piece.side == SIDES[side] and not piece.state else ""

    def marked(self, marks: dict[tuple[int, int], str]) -> list[list[Piece | None]]:
        return [
            [p and replace(p, state=marks.get((file, rank), p.state)) for file, p in enumerate(row)]
            for rank, row in enumerate(self.ranks)
        ]
