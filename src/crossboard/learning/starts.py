"""Where games of self-play start: from many sets of armies, so that a network learns them all."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.arena.game import points_of
from crossboard.errors import SetupError
from crossboard.notation import SIDES, Piece, Position, Square
from crossboard.notation.side import opponent
from crossboard.rules.setup import Setup
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.piece_values import Kind
from crossboard.styles import registry

_GLANCE = 200  # nodes
_LEVEL_ENOUGH, _MOST_CHANGES = 200, 16
_MOST_RANDOM_PLIES = 10


class Starts:
    """`given` are the FEENs of positions from the user's games."""

    def __init__(self, usual: Setup, given: Sequence[str], judge: Engine) -> None:
        self._usual, self._given, self._judge = usual, given, judge
        evaluation_tables = evaluation_tables_of(usual)
        self._mirrors = evaluation_tables.layout.mirrors
        self._kinds = [
            kind
            for kind in evaluation_tables.kinds_in_order()
            if kind.style is usual.styles[kind.side] and not kind.rule.royal
        ]

    def choose(self, chance: Random) -> Board:
        """Two styles that have no game of their own seldom start level, so most of their games
        start from armies that have been evened. Either may move first."""
        position, is_mixed = self._usual.position, not registry.game_of(*self._usual.styles)
        if self._given and chance.random() < 0.5:
            return self._with_random_moves(Position.parse(chance.choice(self._given)), 1, chance)
        if is_mixed:
            position = replace(position, turn=chance.choice(SIDES))
            if self._mirrors and chance.random() < 0.5:
                position = replace(position, layers=[[rank[::-1] for rank in position.layers[0]]])
        if chance.random() < (0.9 if is_mixed else 0.2):
            position = self._evened(position, chance)
        return self._with_random_moves(position, chance.randint(2, _MOST_RANDOM_PLIES), chance)

    def _board(self, position: Position) -> Board:
        return Board(str(position), *self._usual.styles)

    def _lead(self, board: Board) -> int:
        """The first side's."""
        best = next(iter(self._judge.analyse(board, nodes=_GLANCE)), None)
        return points_of(best) * (1 if board.turn == "first" else -1)

    def _with_random_moves(self, position: Position, plies: int, chance: Random) -> Board:
        """One that throws much away is taken back."""
        board = self._board(position)
        lead = self._lead(board)
        for _ in range(2 * plies):
            if board.ply < plies and not board.outcome():
                board.push(chance.choice(board.legal_moves()))
                if board.outcome() or abs(self._lead(board) - lead) > _LEVEL_ENOUGH:
                    board.pop()
        return board

    def _evened(self, position: Position, chance: Random) -> Position:
        """The weaker side gains pieces, or the stronger loses some, or both."""
        share_of_gains, least = chance.choice((0, 0.5, 1)), chance.randint(1, 3)
        lead = self._lead(self._board(position))
        for changes in range(_MOST_CHANGES):
            if changes >= least and abs(lead) < _LEVEL_ENOUGH:
                break
            weaker = int(lead > 0)
            if chance.random() < share_of_gains:
                tried = self._with_gain(position, weaker, chance)
            else:
                tried = self._with_loss(position, 1 - weaker, chance)
            with suppress(SetupError):
                board = self._board(tried)
                if not board.outcome() and abs(after := self._lead(board)) < abs(lead) + 500:
                    position, lead = tried, after
        return position

    def _with_loss(self, position: Position, side: int, chance: Random) -> Position:
        squares = [
            square
            for square, piece in position.pieces()
            if piece.side == SIDES[side] and not self._usual.pairing.rule_of(piece).royal
        ]
        return _with_piece(position, chance.choice(squares), None) if squares else position

    def _with_gain(self, position: Position, side: int, chance: Random) -> Position:
        """A piece in hand, or one on the army's own ranks, in the place of any weaker one."""
        kinds = {kind.key: kind for kind in self._kinds if kind.side == side}
        if not kinds:
            return position
        kind = chance.choice([*kinds.values(), *(k for k in kinds.values() if k.is_soldier)])
        piece = Piece.parse(kind.key).for_side(SIDES[side])
        if kind.style.drops and not piece.state and chance.random() < 0.8:
            hands = [Counter(hand) for hand in position.hands]
            hands[side][piece] += 1
            return replace(position, hands=(dict(hands[0]), dict(hands[1])))
        pieces = dict(position.pieces())

        def is_free(square: Square) -> bool:
            there = pieces.get(square)
            key = kind.style.key_of(there) if there and there.side == piece.side else None
            return not there or (key in kinds and kinds[key].value < kind.value)

        squares = list(filter(is_free, self._places(kind, position)))
        return _with_piece(position, chance.choice(squares), piece) if squares else position

    def _places(self, kind: Kind, position: Position) -> list[Square]:
        """A soldier joins the front rank. A piece that is kept to a zone, or to one a file, has
        none."""
        own = {at.rank for at, piece in position.pieces() if piece.side == SIDES[kind.side]}
        if not own or kind.rule.stays_in or kind.rule.file_limit:
            return []
        front = min(own) if kind.side else max(own)
        behind = range(front + 1, self._usual.height) if kind.side else range(front)
        ranks = [front] if kind.is_soldier else behind
        return [Square(file, rank) for rank in ranks for file in range(self._usual.width)]


def _with_piece(position: Position, square: Square, piece: Piece | None) -> Position:
    ranks = [list(rank) for rank in position.layers[0]]
    ranks[square.rank][square.file] = piece
    return replace(position, layers=[ranks])


def turned_round(position: Position) -> Position:
    """With each army on the other's side of the board."""

    def swapped(piece: Piece) -> Piece:
        return piece.for_side(opponent(piece.side))

    ranks = [
        [piece and swapped(piece) for piece in rank[::-1]] for rank in position.layers[0][::-1]
    ]
    second, first = ({swapped(piece): n for piece, n in hand.items()} for hand in position.hands)
    return Position([ranks], (first, second), position.styles[::-1], opponent(position.turn))
