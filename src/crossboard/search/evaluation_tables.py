"""What the evaluation knows of a pair of styles on one board, as flat arrays."""

from array import array
from bisect import bisect
from collections.abc import Callable
from math import sqrt

from crossboard.errors import EngineError
from crossboard.kernel import codes
from crossboard.kernel.tables import Tables
from crossboard.notation import SIDES, Piece, Position
from crossboard.rules.setup import Setup
from crossboard.search import units
from crossboard.search.network import Network
from crossboard.search.network_layout import Layout, name_of
from crossboard.search.piece_values import Kind, kinds_of
from crossboard.search.weights import Weights, wants_to_lose_pieces, weights_of
from crossboard.styles import terms
from crossboard.styles.starts import start_feen

_CLASSES = 175, 420, 720  # These values part pawns, minor pieces, rooks and queens.
_DECAY = 0.55  # Nearness to a goal shrinks to this share with each step away.
_KEPT = 32

_known: dict[tuple[Tables, Network | None], "EvaluationTables"] = {}


def evaluation_tables_of(setup: Setup, network: Network | None = None) -> "EvaluationTables":
    if not (found := _known.get((setup.tables, network))):
        if len(_known) >= _KEPT:
            _known.clear()
        found = _known[setup.tables, network] = EvaluationTables(setup, network)
    return found


class EvaluationTables:
    """The lists are by piece. `gain` is what taking one wins, with what goes into the hand."""

    def __init__(self, setup: Setup, network: Network | None) -> None:
        self.pairing, self.tables = setup.pairing, setup.tables
        self.kinds = kinds_of(setup)
        styles = self.pairing.styles
        self.has_drops = any(style.drops and style.captures.change_side for style in styles)
        self.has_plain_captures = not any(
            style.captures.explode or style.captures.compulsory or wants_to_lose_pieces(style)
            for style in styles
        )
        self.force = self._by_piece(lambda kind: 0 if kind.rule.royal else kind.value)
        self.usual_mobility = self._by_piece(lambda kind: units.ONE * sqrt(kind.reach * 0.8))
        self.classes = self._by_piece(_class_of)
        self.roles = self._by_piece(
            lambda kind: (
                units.SOLDIER * kind.rule.is_soldier
                + units.CONFINED * bool(kind.rule.stays_in)
                + units.COUNTS_AT_HOME * styles[kind.side].drops
            )
        )
        self.first_force = max(self._first_force(0) + self._first_force(1), 1)
        self.nearness = array("i", bytes(4 * codes.CELLS))
        for kind in self.kinds_in_order():
            self.nearness.extend(self._nearness(kind))
        self.layout = Layout(setup, self.kinds_in_order())
        # A network has no rows for a piece of the other side's style, unless its rules make them.
        self.network = network if network and self.layout.fits(network) else None
        if network and not (self.network or setup.has_foreign_pieces):
            raise EngineError(f"the network for {network.game} is damaged", "bad-network")
        self._set_weights()

    def kinds_in_order(self) -> list[Kind]:
        return [self.kinds[number] for number in sorted(self.kinds)]

    def kind_of(self, piece: Piece) -> Kind:
        return self.kinds[self.tables.kind[codes.piece_code(piece)]]

    def weights_of(self, kind: Kind) -> Weights:
        if self.network:
            return dict(self.network.terms[self.layout.army[kind.side]][name_of(kind)])
        return weights_of(kind, self.pairing)

    def _set_weights(self) -> None:
        weights = {kind: self.weights_of(kind) for kind in self.kinds_in_order()}
        self.weights = array("q", bytes(8 * terms.COUNT))
        for each in weights.values():
            pairs = (each.get(name, (0, 0)) for name in terms.names())
            self.weights.extend(round(early) * units.OPENING + round(late) for early, late in pairs)
        self.value = self._by_piece(lambda kind: sum(weights[kind].get("value", ())) / 2)
        held = self._by_piece(lambda kind: sum(weights[kind].get("in_hand", ())) / 2)
        self.gain = [
            value + held[taken] * (codes.side_of(taken) != codes.side_of(piece))
            for piece, (value, taken) in enumerate(
                zip(self.value, self.tables.in_hand, strict=True)
            )
        ]

    def _by_piece(self, number: Callable[[Kind], float]) -> list[int]:
        found = [0] * codes.PIECES
        for kind in self.kinds.values():
            for code in kind.spellings:
                found[code] = round(number(kind))
        return found

    def _first_force(self, side: int) -> int:
        """What a side has at the start, but for its soldiers."""
        style = self.pairing.styles[side]
        start = Position.parse(start_feen(style, style))
        pieces = [piece for _, piece in start.pieces() if piece.side == SIDES[side]]
        pieces += (piece for piece, count in start.hands[side].items() for _ in range(count))
        own = map(codes.piece_code, pieces)
        return sum(self.force[code] for code in own if not self.roles[code] & units.SOLDIER)

    def _nearness(self, kind: Kind) -> list[int]:
        """By square: how near the piece is to its side's goal, or else to promoting."""
        tables, code = self.tables, kind.spellings[0]
        found = [0] * codes.CELLS
        seeks_goal = tables.flags[code] & codes.SEEKS_GOAL
        if not (seeks_goal or kind.rule.promotes_to):
            return found
        zone = tables.goal_zone[kind.side] if seeks_goal else tables.promotion_zone[code]
        left = {codes.cell(f, r) for f in range(tables.width) for r in range(tables.height)}
        ring = {square for square in left if tables.zones[zone + square]}
        steps, distance = [f + r * codes.ROW for f in (-1, 0, 1) for r in (-1, 0, 1)], 0
        while ring:
            for square in ring:
                found[square] = round(units.ONE * _DECAY ** max(distance - 1, 0))
            left -= ring
            ring, distance = {at + step for at in ring for step in steps} & left, distance + 1
        return found


def _class_of(kind: Kind) -> int:
    rank = 0 if kind.rule.is_soldier else bisect(_CLASSES, kind.value)
    return units.CHEAPEST << (len(_CLASSES) + 1 if kind.rule.royal else rank)
