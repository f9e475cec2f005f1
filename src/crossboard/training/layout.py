"""Which planes and which types of move a pair of styles has, and in what order.

People keep arrays and train networks on them, so none of this may change without a new VERSION.
"""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from crossboard.kernel import codes
from crossboard.notation import SIDES, Piece
from crossboard.rules.compiler import compile_tables
from crossboard.styles import betza
from crossboard.styles.pairing import Pairing, action_kinds
from crossboard.styles.schema import PieceRule, Style
from crossboard.styles.starts import read_rank

VERSION = 1

Kind = tuple[Style, str]
"""A piece of a style, by its key."""
Step = tuple[int, int, int]
"""Files and ranks as the planes show them, and which promotion is chosen: from 1, or 0 for none."""

CAPTURE_IN_PLACE, PASS = "capture in place", "pass"


class Layout:
    """A *viewer* is the side that is shown below. Without `mover_view` it is always the first."""

    def __init__(self, pairing: Pairing, width: int, height: int, mover_view: bool) -> None:
        self.pairing, self.width, self.height, self.mover_view = pairing, width, height, mover_view
        self.owners = ("own", "other") if mover_view else SIDES
        self.reverses_files = _armies_are_turned(pairing.styles[1])
        self._styles = sorted(set(pairing.styles), key=lambda style: style.name)
        self._rules = [rule for style in self._styles for rule in style.pieces.values()]
        self._stands_for = self._twins()
        self.pieces = [kind for kind, other in self._stands_for.items() if kind == other]
        self.held = list(filter(self._may_be_dropped, self._stands_for))
        self.dropped = self.held + [
            (style, form)
            for style, key in self.held
            for form in style.pieces[key].promotes_to
            if style.actions.drop_promoted
        ]
        self.kinds_by_code = dict(self._kinds_by_code())
        """What each of the kernel's pieces counts as, whatever its marks."""
        self.most_choices = max(len(r.promotes_to + r.transforms_to) for r in self._rules)
        self.gates = max(len(style.actions.gate) for style in self._styles)
        self.steps = sorted(self._steps(), key=lambda step: step[::-1])
        self.plane_names = tuple(self._plane_names())
        self.move_types = tuple(self._move_types())

    def square_of(self, file: int, rank: int, viewer: int) -> int:
        """Where a square lies within a plane."""
        if viewer:
            rank = self.height - 1 - rank
            file = self.width - 1 - file if self.reverses_files else file
        return rank * self.width + file

    def turned(self, offset: betza.Offset, viewer: int) -> betza.Offset:
        """From the board to the planes, or back."""
        files, ranks = offset
        return (-files if self.reverses_files else files, -ranks) if viewer else offset

    # Planes

    def _twins(self) -> dict[Kind, Kind]:
        """Each piece, and the one that it counts as in a key: itself, unless it is only a second
        spelling of another, as makruk's promoted pawn is of its met."""
        identity = compile_tables(self.pairing, self.width, self.height, False).identity
        twins = {}
        for style in self._styles:
            side = SIDES[self.pairing.styles.index(style)]
            for key in sorted(style.pieces, key=lambda key: (key[:-1], key)):
                twin = codes.piece_of(identity[codes.piece_code(Piece.parse(key).for_side(side))])
                twins[style, key] = style, twin.state + twin.letter
        return twins

    def _kinds_by_code(self) -> Iterator[tuple[int, Kind]]:
        marks = product(SIDES, ("", "+", "-"), (False, True), (False, True))
        for letter, (side, state, caret, foreign) in product(ascii_uppercase, marks):
            piece = Piece(letter, side, state, caret, foreign)
            style = self.pairing.style_of(piece)
            if key := style.key_of(piece):
                yield codes.piece_code(piece), self._stands_for[style, key]

    def _may_be_dropped(self, kind: Kind) -> bool:
        """By either side, since a setup may give one the other's pieces."""
        style, key = kind
        rule = style.pieces[key]
        return (
            any(each.plays_from_hand for each in self._styles)
            and kind in self.pieces
            and (len(key) == 1 or bool(rule.also_written))
            and bool(rule.drop_zone or not rule.royal)
        )

    def _name(self, kind: Kind) -> str:
        style, key = kind
        return f"{style.name}:{key}" if len(self._styles) > 1 else key

    def _plane_names(self) -> Iterator[str]:
        for owner, kind in product(self.owners, self.pieces):
            yield f"{owner} {self._name(kind)}"
        for owner, kind in product(self.owners, self.held):
            yield f"{owner} {self._name(kind)} in hand"
        pairing, rules = self.pairing, self._rules
        counts_checks = any(style.endings.checks for style in self._styles)
        wanted = {
            "castling": any(style.castling for style in self._styles),
            "en passant": any(way.en_passant for rule in rules for way, _ in rule.patterns()),
            "unmoved": self.gates or any(r.double_step == "marked" or r.first_move for r in rules),
            **{f"{owner} checks": counts_checks for owner in self.owners},
            "passes": pairing.two_passes or pairing.bikjang,
            "count": pairing.counting,
            "halfmove clock": pairing.move_limit.claim,
            "repetitions": pairing.repetition.claim,
            "second to move": True,
        }
        yield from filter(wanted.get, wanted)

    # Moves

    def _steps(self) -> set[Step]:
        """The second side's pieces move as the first's would on a board turned half round."""
        steps = set()
        for style in self._styles:
            own = list(_steps_of(style, self.width))
            # A piece that enters is a choice after the promotions, and a rook may go onto its king.
            castlings = [(files, 0, 0) for files in range(1 - self.width, self.width) if files]
            for gate in range(len(style.actions.gate)):
                own += [(f, r, self.most_choices + 1 + gate) for f, r, _ in own + castlings]
            for files, ranks, choice in own:
                if abs(files) < self.width and abs(ranks) < self.height:
                    steps.add((files, ranks, choice))
                    steps.add((*self.turned((-files, -ranks), self.mover_view), choice))
        return steps

    def _move_types(self) -> Iterator[str]:
        for files, ranks, choice in self.steps:
            yield f"{files:+},{ranks:+}" + (f"={choice}" if choice else "")
        yield from (f"drop {self._name(kind)}" for kind in self.dropped)
        kinds = set().union(*map(action_kinds, self._styles))
        if "static-capture" in kinds:
            yield CAPTURE_IN_PLACE
        if "pass" in kinds:
            yield PASS


def _armies_are_turned(style: Style) -> bool:
    """Whether its second army is its first turned half round, as in shogi, and not its mirror
    image, as in chess."""
    first, second = ([*map(read_rank, style.army_of(side))] for side in (0, 1))
    return second != first and second == [rank[::-1] for rank in first]


def _steps_of(style: Style, width: int) -> Iterator[Step]:
    """All that the style's pieces could make, on a board of any size, for the first side."""
    if style.castling:
        distances = [2] if style.castling == "two-files" else range(1, width)
        yield from ((sign * files, 0, 0) for files, sign in product(distances, (-1, 1)))
    for rule in style.pieces.values():
        offsets = _offsets(rule)
        yield from ((*offset, 0) for offset in offsets)
        for choice, key in enumerate(rule.promotes_to, 1):
            ways = {(0, 0), *_offsets(style.pieces[key])} if style.promotion.own_turn else offsets
            yield from ((*offset, choice) for offset in ways)
        yield from ((0, 0, choice) for choice, _ in enumerate(rule.transforms_to, 1))


def _offsets(rule: PieceRule) -> set[betza.Offset]:
    patterns = [pattern for pattern, _ in rule.patterns()]
    patterns += rule.first_moves()
    return {
        (pattern.step[0] * distance, pattern.step[1] * distance)
        for pattern in patterns
        for distance in range(1, pattern.reach + 1)
    }
