"""What chess adds to a FEN: castling rights and an en passant square. FEEN has them as marks."""

from crossboard.errors import NotationError, quote
from crossboard.kernel import codes, native
from crossboard.kernel.codes import piece_code
from crossboard.kernel.diagram import Diagram
from crossboard.notation import SIDES, Piece, Position
from crossboard.patterns import lazy
from crossboard.styles.schema import Style
from crossboard.styles.starts import start_feen

_SQUARES = lazy("([a-p][1-9][0-9]?)([a-p][1-9][0-9]?)?")


class Rights:
    """By unmarked piece, each of these has bits: `home_ranks` for the ranks from which it may step
    twice, `asides` for the files (left, own, right) to which that leads, and `home_files` for those
    on which it castles. Ranks count from 0 at the side's own edge. `marks` has the prefix for its
    right, and `keeps_a_right` whether its file's letter stands for a gate or a first move."""

    def __init__(self, first: Style, second: Style) -> None:
        if not native.IS_C:
            self.home_ranks, self.asides = native.zeros(codes.PIECES), native.zeros(codes.PIECES)
            self.home_files = native.zeros(codes.PIECES)
            self.pawn_ranks, self.king_rank, self.king = [0, 0], [0, 0], [0, 0]
            self.marks, self.keeps_a_right = native.zeros(codes.PIECES), native.zeros(codes.PIECES)
        position = Position.parse(start_feen(first, second))
        self._learn(first, 0, position)
        self._learn(second, 1, position)

    def _learn(self, style: Style, side: int, position: Position) -> None:
        start = [
            (at.file, _own_rank(at.rank, side, style.board[1]), piece.letter)
            for at, piece in position.pieces()
            if piece.side == SIDES[side]
        ]
        kings = [key for key, rule in style.pieces.items() if style.is_castling_king(rule)]
        self.king_rank[side] = max([at[1] for at in start if at[2] in kings] or [0])
        for letter in map(chr, range(ord("A"), ord("Z") + 1)):
            rule = style.rule_of(Piece(letter, SIDES[side]))
            code = piece_code(Piece(letter, SIDES[side]))
            squares = {at[:2] for at in start if at[2] == letter}
            # Where + makes another piece, a rook takes the other mark, and a pawn or king none.
            self.marks[code] = codes.PLUS
            if f"+{letter}" in style.pieces:
                self.marks[code] = codes.MINUS if rule and rule.castles else codes.BARE
            self.keeps_a_right[code] = bool(rule and (rule.first_move or style.actions.gate))
            if rule and style.castling and (style.is_castling_king(rule) or rule.castles):
                files = [1 << at[0] for at in squares if at[1] == self.king_rank[side]]
                self.home_files[code] = -1 if style.castling == "onto-rook" else sum(files)
                self.king[side] = code if letter in kings else self.king[side]
            if rule and rule.double_step:
                zone = style.zones.get(rule.double_step)
                points = zone.points(0, *style.board) if zone else squares
                self.home_ranks[code] = sum({1 << at[1] for at in points})
                self.pawn_ranks[side] |= self.home_ranks[code]
                for step in rule.double_steps():
                    self.asides[code] |= 1 << 1 + step.legs[0][0] * (-1 if side else 1)

    def mark(self, diagram: Diagram, fields: list[str]) -> None:
        """`fields` are those after the side to move. Either right may be left out."""
        found = 0
        for index in range(min(len(fields), 2)):
            field = fields[index]
            if not _is_count(field):
                if field != "-" and found:
                    for square in _squares_in(field):
                        self._mark_passer(diagram, square)
                elif field != "-":
                    self._mark_castlers(diagram, field)
                found += 1
        for side in range(2):
            for rank in range(diagram.height):
                if self.pawn_ranks[side] >> rank & 1:
                    self._mark_pawns(diagram, side, rank)

    def _mark_pawns(self, diagram: Diagram, side: int, own_rank: int) -> None:
        first = codes.place(0, _own_rank(own_rank, side, diagram.height), diagram.height)
        for place in range(first, first + diagram.width):
            piece = diagram.grid[place]
            is_home = self.home_ranks[piece & ~codes.SUFFIX] >> own_rank & 1
            is_home &= codes.side_of(piece) == side
            diagram.grid[place] += is_home * (self.marks[piece & ~codes.SUFFIX] - codes.BARE)

    def _mark_castlers(self, diagram: Diagram, castling: str) -> None:
        files = [0, 0]
        for flag in castling:
            if not ("A" <= flag <= "Q" or "a" <= flag <= "q"):
                raise NotationError(f"cannot read the castling rights, {quote(castling)}")
            side, file = int(flag >= "a"), (ord(flag) & 31) - 1
            piece = diagram.piece_at(file, _own_rank(0, side, diagram.height)) & ~codes.SUFFIX
            if self.keeps_a_right[piece] and codes.side_of(piece) == side:
                files[side] |= 1 << file
                continue
            king, rook = self._castlers(diagram, flag)
            if rook >= 0:
                files[side] |= 1 << king | 1 << rook
        for side in range(2):
            rank = _own_rank(self.king_rank[side], side, diagram.height)
            for file in range(diagram.width):
                if files[side] >> file & 1:
                    piece = diagram.piece_at(file, rank)
                    mark = self.marks[piece & ~codes.SUFFIX]
                    diagram.put(file, rank, codes.with_prefix(piece, mark))

    def _castlers(self, diagram: Diagram, flag: str) -> tuple[int, int]:
        """The files of the king and the rook that a flag speaks of. The rook's is -1 unless both
        are at home."""
        side, king, rooks = flag >= "a", -1, 0
        rank = _own_rank(self.king_rank[side], side, diagram.height)
        for file in range(diagram.width):
            piece = diagram.piece_at(file, rank) & ~codes.SUFFIX
            if self.home_files[piece] >> file & 1 and codes.side_of(piece) == side:
                if piece != self.king[side]:
                    rooks |= 1 << file
                elif king < 0:
                    king = file
        rook, step = (ord(flag) & 31) - 1, 0
        if flag in "KkQq":
            rook, step = (diagram.width - 1, -1) if flag in "Kk" else (0, 1)
        while step and king >= 0 and rook != king and not rooks >> rook & 1:
            rook += step
        return king, rook if king >= 0 and rooks >> rook & 1 else -1

    def _mark_passer(self, diagram: Diagram, square: str) -> None:
        """Mark the pawn that may have just stepped over this square, if there is one. Of two that
        step diagonally, it is the one whose starting square is now empty."""
        side, file, rank = diagram.side ^ 1, ord(square[0]) - ord("a"), int(square[1:]) - 1
        ahead, home, found = -1 if side else 1, _own_rank(rank, side, diagram.height) - 1, -1
        for aside in range(-1, 2 if 0 <= home < codes.EXTENT else -1):
            piece = diagram.piece_at(file + aside, rank + ahead) & ~codes.SUFFIX
            fits = self.home_ranks[piece] >> home & self.asides[piece] >> aside + 1 & 1
            if (
                fits
                and codes.side_of(piece) == side
                and (found < 0 or diagram.piece_at(2 * file - found, rank - ahead))
            ):
                found = file + aside
        if found >= 0:
            piece = diagram.piece_at(found, rank + ahead)
            diagram.put(found, rank + ahead, codes.with_prefix(piece, codes.MINUS))

    def is_shuffled(self, diagram: Diagram, castling: str) -> bool:
        """For Chess960's: whether the rights make sense only there. Stale ones in plain chess are
        common, so KQkq counts only if all four have their king and rook, on like files."""
        if castling != "KQkq":
            for flag in castling:  # noqa: SIM110, since a generator is slow
                if "A" <= flag <= "H" or "a" <= flag <= "h":
                    return True
            return False
        king, right = self._castlers(diagram, "K")
        left = self._castlers(diagram, "Q")[1]
        if min(left, right) < 0 or (king == 4 and left == 0 and right == 7):
            return False
        other_king, other_right = self._castlers(diagram, "k")
        if other_king != king or other_right != right or self._castlers(diagram, "q")[1] != left:
            return False
        # With the kings at home, a rook has more likely moved, unless nothing has.
        edges = [diagram.piece_at(file, rank) for file in range(8) for rank in (0, 7)]
        return king != 4 or all(edges)

    def grants_all(self, diagram: Diagram, castling: str) -> bool:
        return min([self._castlers(diagram, flag)[1] for flag in castling]) >= 0


def _squares_in(field: str) -> list[str]:
    """For a pawn of its user's design, Fairy-Stockfish gives the square that it stands on too."""
    if not (found := _SQUARES.fullmatch(field)):
        raise NotationError(f"cannot read the en passant square, {quote(field)}")
    return [square for square in found.groups() if square]


def _own_rank(rank: int, side: int, height: int) -> int:
    return height - 1 - rank if side else rank


def _is_count(field: str) -> bool:
    for character in field:  # noqa: SIM110
        if character not in "+0123456789":
            return False
    return True
