"""The filters that ask for positions, as the targets of a `PositionMatcher` in one game's rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from crossboard import movetext
from crossboard.archive.find import pieces
from crossboard.errors import CrossboardError, NotationError
from crossboard.movetext import fen
from crossboard.notation import SIDES, Piece, Position, Square
from crossboard.notation.side import opponent
from crossboard.rules import position_matcher
from crossboard.rules.board import BaseBoard
from crossboard.rules.position_matcher import Target
from crossboard.rules.setup import Setup, start_feen, style_of
from crossboard.styles.schema import Style

Step = list[Target]
"""Any one of them will do, so nothing can meet a step that has none."""
Plan = Callable[[Setup], list[Step]]
"""One filter's steps for a game from this setup. It raises if no such game can match."""

_NUMBERS_AND_RESULTS = r"(?<!\S)(?:[0-9]+\.+(?![0-9]\b)|(?:1-0|0-1|1/2-1/2|\*)(?!\S))"


def words_of(text: str) -> list[str]:
    """The moves of a line, without its numbers."""
    words = (
        re.sub(_NUMBERS_AND_RESULTS, " ", re.sub("同\\s+", "同", text)).replace(",", " ").split()
    )
    return [move for word in words for move in re.split("(?<=.)(?=[▲△☗☖])", word)]


def first_moves(text: str) -> Plan:
    if not (words := words_of(text)):
        raise NotationError("it has no moves")

    def plan(setup: Setup) -> list[Step]:
        board, steps = BaseBoard(setup), []
        for ply, word in enumerate(words, 1):
            try:
                board.push(movetext.read_move(board, word))
            except CrossboardError as error:
                error.ply = ply
                raise
            steps.append([_target(setup)])
            steps[-1][0].require_key(board.key(), ply)
        return steps

    return plan


class PositionQuery:
    """What its text leaves out, such as the side to move, may be anything."""

    def __init__(self, text: str, told: tuple[Style, Style] | None) -> None:
        start = fen.read(text, *told or ())
        self.position = Position.parse(start.feen)
        self.styles = told or (
            style_of(self.position, "first", start.style),
            style_of(self.position, "second", start.second_style or start.style),
        )
        own, rest = fen.parts(text)
        if rest.startswith("moves"):
            raise NotationError("moves cannot follow it; give the position that they lead to")
        fields = len(own.split())
        # The third field has castling or hands.
        has_third = self.styles[0].fen in ("chess", "shogi")
        needed = 2 + has_third - ("[" in text)
        self.is_whole, self.has_turn = fen.is_feen(text) or fields >= max(needed, 2), fields > 1
        if self.is_whole:
            Setup(self.position, *self.styles)  # This raises if no game could have it.

    def plan(self, setup: Setup, swapped: bool) -> list[Step]:
        forms = [(self.position, self.styles)]
        if swapped:
            forms.append((_swapped(self.position, self.styles), self.styles[::-1]))
        size = len(self.position.layers[0][0]), len(self.position.layers[0])
        return [
            [
                self._target(setup, position, styles)
                for position, styles in forms
                if (setup.width, setup.height) == size
                and game_of(styles) == game_of(setup.pairing.styles)
            ]
        ]

    def _target(self, setup: Setup, position: Position, styles: tuple[Style, Style]) -> Target:
        target, names = _target(setup), pieces.names_in(setup.pairing)
        placed = {
            Square(file, rank): names.get(piece, -1) if piece else 0
            for rank, row in enumerate(position.layers[0])
            for file, piece in enumerate(row)
        }
        if self.is_whole:
            target.require_key(_key(position, styles))
            placed = {square: name for square, name in placed.items() if name}
        elif self.has_turn:
            target.require_side(SIDES.index(position.turn))
        target.require_placed(placed)
        _note_reach(target, setup, Counter(placed.values()))
        return target


def arrangement(placed: pieces.Pattern, armies: tuple[pieces.Army, ...], swapped: bool) -> Plan:
    """A pattern and material, either of which may be empty, in one position."""

    def plan(setup: Setup) -> list[Step]:
        step = []
        if swapped:
            with suppress(CrossboardError):
                step.append(_arranged(setup, placed, armies[::-1], True))
        try:
            step.append(_arranged(setup, placed, armies, False))
        except CrossboardError:
            if not step:
                raise
        return [step]

    return plan


def game_of(styles: Iterable[Style]) -> tuple[str, ...]:
    """Styles that differ only in where castling may start from have the same positions."""
    return tuple(
        each.inherits if each.castling == "onto-rook" and each.inherits else each.name
        for each in styles
    )


def _arranged(
    setup: Setup, pattern: pieces.Pattern, armies: tuple[pieces.Army, ...], swap: bool
) -> Target:
    target, placed = _target(setup), pieces.placed_on(BaseBoard(setup), pattern, swap)
    if swap:
        turn = _other_sides_square(setup.pairing.styles, setup.width, setup.height)
        placed = {turn(square): name for square, name in placed.items()}
    target.require_placed(placed)
    least: Counter[int] = Counter()
    most: Counter[int] = Counter()
    for side, army in zip(SIDES, armies, strict=False):
        own_least, own_most = pieces.counts_of(setup.pairing, side, army)
        least, most = least + own_least, most + own_most
    if armies:
        target.require_material(_by_name(least), _by_name(most))
    _note_reach(target, setup, least | Counter(placed.values()))
    return target


def _by_name(counts: Counter[int]) -> bytes:
    return bytes(
        min(counts[name], position_matcher.ANY_NUMBER) for name in range(position_matcher.NAMES)
    )


def _target(setup: Setup) -> Target:
    return Target(pieces.name_table(setup.pairing))


@lru_cache(maxsize=16)
def _key(position: Position, styles: tuple[Style, Style]) -> int:
    return BaseBoard(Setup(position, *styles)).key()


def _note_reach(target: Target, setup: Setup, needed: Counter[int]) -> None:
    """Where nothing can be dropped, what is lost stays lost."""
    if setup.has_foreign_pieces or any(style.plays_from_hand for style in setup.pairing.styles):
        return
    for index, (side, style) in enumerate(zip(SIDES, setup.pairing.styles, strict=True)):
        own = [
            n
            for name, n in needed.items()
            if name > 0 and (name >= position_matcher.SECOND) == index
        ]
        pawn = position_matcher.name_of(Piece("P", side)) if _has_one_way_pawn(style) else 0
        target.note_no_drops(index, sum(own), pawn, needed[pawn] if pawn else 0)


@lru_cache(maxsize=64)
def _has_one_way_pawn(style: Style) -> bool:
    """Whether its P only ever goes forward, and no other piece is or becomes one."""
    return (
        "P" in style.pieces
        and all(pattern.step[1] > 0 for pattern, _ in style.pieces["P"].patterns())
        and not style.pieces["P"].castles
        and not any(
            "P" in (*rule.promotes_to, *rule.transforms_to, rule.san_letter) or key == "-P"
            for key, rule in style.pieces.items()
        )
    )


def _swapped(position: Position, styles: tuple[Style, Style]) -> Position:
    ranks = position.layers[0]
    turn = _other_sides_square(styles, len(ranks[0]), len(ranks))
    moved = {turn(square): _other_sides(piece) for square, piece in position.pieces()}
    rows = [[moved.get(Square(f, r)) for f in range(len(ranks[0]))] for r in range(len(ranks))]
    second, first = ({_other_sides(p): n for p, n in hand.items()} for hand in position.hands)
    return Position([rows], (first, second), position.styles[::-1], opponent(position.turn))


def _other_sides(piece: Piece) -> Piece:
    return piece.for_side(opponent(piece.side))


def _other_sides_square(
    styles: tuple[Style, Style], width: int, height: int
) -> Callable[[Square], Square]:
    """Chess's armies are each other's reflection. Shogi's are each other turned round."""
    is_turned = all(map(_is_alike_turned, styles))
    return lambda at: Square(width - 1 - at.file if is_turned else at.file, height - 1 - at.rank)


@lru_cache(maxsize=64)
def _is_alike_turned(style: Style) -> bool:
    ranks = Position.parse(start_feen(style, style)).layers[0]
    letters = [piece and piece.letter for rank in ranks for piece in rank]
    return letters == letters[::-1]
