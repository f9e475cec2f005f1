"""The evaluation in floating point, as PyTorch fits it."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from crossboard.learning.factors import Factors, Keys, sum_of_rows
from crossboard.rules.setup import Setup
from crossboard.search import units
from crossboard.search.evaluation_tables import EvaluationTables
from crossboard.search.network import ArmyWeights, Network, game_name, rules_digest
from crossboard.search.network_layout import name_of
from crossboard.search.piece_values import Kind
from crossboard.search.tracing import Tracer
from crossboard.search.weights import weights_of
from crossboard.styles import terms

_MOST_WEIGHT, _MOST_OUTPUT, _MOST_TERM = 127 / units.FULL, 2047, 5000
_POINTS_AN_OUTPUT = 200


class Common(NamedTuple):
    """What the networks that are fitted together share."""

    rows: Factors
    outputs: Factors
    shifts: Factors


class Model:
    """It starts as `last`, if there is such a network.

    A row is its own weights plus those of its piece, of its piece on its rank, and of its piece on
    its file. What is learnt of one square thus tells of the squares that few games have reached.

    A lead that tells only in the long run, as one style's over another often does, would take the
    targets dozens of rounds to learn. So `long_run` adds to the royal pieces' values whatever
    foretells the results better. To fit more than that to the results makes it play worse."""

    def __init__(self, setup: Setup, last: Network | None, width: int) -> None:
        self.setup, self.tables = setup, EvaluationTables(setup, last)
        self.common: tuple[Common, int] | None = None
        layout, self._tracer = self.tables.layout, Tracer(self.tables)
        kinds = {(layout.army[k.side], name_of(k)): k for k in self.tables.kinds.values()}
        self._kinds = dict(sorted(kinds.items()))
        self._army = torch.tensor(layout.army)

        # `_fold` takes the kernel's kinds to the pieces of the armies, for the first side.
        self._fold = torch.zeros(len(self.tables.kinds) + 1, len(kinds))
        for number, kind in self.tables.kinds.items():
            place = list(self._kinds).index((layout.army[kind.side], name_of(kind)))
            self._fold[number, place] = (1 - 2 * kind.side) / units.ONE
        by_rules = [weights_of(kind, setup.pairing) for kind in self._kinds.values()]
        self._prior, start = (
            torch.tensor([[w.get(name, (0, 0)) for name in terms.names()] for w in each]).float()
            for each in (by_rules, map(self.tables.weights_of, self._kinds.values()))
        )
        self._doubt = 20 + self._prior.abs() / 4
        # Quick games often fail to mate a bare king, so a fit would learn not to drive it back.
        self._doubt[:, terms.CORNERED] = 1e-3
        self.shifts = ((start - self._prior) / self._doubt).requires_grad_()
        self._reach = torch.zeros_like(self._prior)  # the points for each unit of `long_run`
        self._reach[[kind.rule.royal for kind in self._kinds.values()], terms.VALUE] = 100
        self.long_run = torch.zeros(len(kinds), 1, 2, requires_grad=True)

        armies, self.width = len(layout.names), last.width if last else width
        if last:
            rows = torch.tensor(np.frombuffer(last.rows, np.int8)).view(-1, self.width) / units.FULL
            outputs = torch.tensor(last.outputs) / _POINTS_AN_OUTPUT
        else:
            rows = torch.zeros(armies * layout.table_size, width)
            rows[:: layout.table_size] = 0.25
            outputs = 0.1 * torch.randn(armies, 4 * width)
        self.rows, self.outputs = rows.requires_grad_(), outputs.requires_grad_()
        own: Keys = [
            [(army, is_own, name_of(kind), each) for each in features[1:]]
            for army, is_own, kind, features in self._rows()
        ]
        self.factors = Factors([own], self.width, 0 if last else 0.01)

    def _rows(self) -> Iterator[tuple[int, bool, Kind, list[Hashable]]]:
        """For each row: the army that views, whether the piece is its own, the piece, and what the
        row says of it. That is said exactly first, and then roughly."""
        width, height = self.setup.width, self.setup.height
        names = self.tables.layout.names
        for army in range(len(names)):
            yield army, True, self._kinds[army, names[army][0]], []
            for is_own, owner in (True, army), (False, len(names) - 1 - army):
                for name in names[owner]:
                    kind = self._kinds[owner, name]
                    for place in range(units.PLACED):
                        yield army, is_own, kind, [place]
                    for square in range(width * height):
                        rank, file = divmod(square, width)
                        rank = rank if is_own else height - 1 - rank
                        yield army, is_own, kind, [(file, rank), (), (file, None), (None, rank)]

    def common_keys(self) -> tuple[Keys, Keys, Keys]:
        """For `Common`. Pieces that move alike share weights, and more so in one style's view."""
        styles = {army: kind.style.name for (army, _), kind in self._kinds.items()}
        rows: Keys = [
            [
                (viewer, is_own, kind.rule.moves, kind.rule.royal, each)
                for viewer in (None, styles[army])
                for each in features
            ]
            for army, is_own, kind, features in self._rows()
        ]
        outputs: Keys = [[None, style] for style in styles.values()]
        return rows, outputs, [[name] for _, name in self._kinds]

    def _weights(self) -> tuple[Tensor, Tensor, Tensor]:
        """The rows, the outputs and the terms."""
        rows, outputs, shifts = self.rows + self.factors.sums(), self.outputs, self.shifts
        if self.common:
            common, game = self.common
            rows, outputs = rows + common.rows.sums(game), outputs + common.outputs.sums(game)
            shifts = shifts + common.shifts.sums(game).view_as(shifts)
        return rows.clamp(-_MOST_WEIGHT, _MOST_WEIGHT), outputs, self._prior + shifts * self._doubt

    def leads(self, feens: list[str]) -> Tensor:
        """Two rows, in points: the first side's lead, and what the long run adds to it."""
        tracer, (table, outputs, weights) = self._tracer, self._weights()
        tracer.trace(feens)
        traced = tracer.counts, tracer.stages, tracer.rows[: tracer.ends[-1]], tracer.ends
        counts, stages, rows, ends = (torch.from_numpy(np.asarray(each)) for each in traced)
        side, opening, scale = stages.view(-1, 3).T
        weights = torch.cat([weights, self.long_run * self._reach], 2)
        weights = (self._fold @ weights.flatten(1)).view(-1, 4)
        by_stage = weights.T.contiguous() @ counts.view(len(feens), -1).T

        sums = sum_of_rows(table, rows, ends.diff(prepend=ends.new_zeros(1)))
        outputs = outputs.view(-1, 2, 2, self.width)[self._army].transpose(1, 2).reshape(4, -1)
        both = outputs @ sums.clamp(0, 1).square().view(len(feens), -1).T
        learnt = torch.where(side == 0, both[:2], -both[2:]) * _POINTS_AN_OUTPUT
        early, late = torch.stack([by_stage[:2] + learnt, by_stage[2:]], 1)
        return torch.lerp(late, early, opening / units.ONE).mul(scale / units.ONE)

    @torch.no_grad()
    def network(self, positions: int) -> Network:
        table, outputs, weights = self._weights()
        weights = (weights + self.long_run * self._reach).clamp(-_MOST_TERM, _MOST_TERM)
        by_army: list[ArmyWeights] = [{} for _ in self.tables.layout.names]
        for (army, name), pairs in zip(self._kinds, weights.round().int().tolist(), strict=True):
            by_army[army][name] = dict(zip(terms.names(), map(tuple, pairs), strict=True))
        outputs = (outputs * _POINTS_AN_OUTPUT).clamp(-_MOST_OUTPUT, _MOST_OUTPUT)
        return Network(
            game_name(self.setup),
            rules_digest(self.setup),
            self.width,
            by_army,
            (table * units.FULL).round().to(torch.int8).numpy().tobytes(),
            outputs.round().int().tolist(),
            positions,
        )


def joined(models: list[Model]) -> Common:
    """New models start from the same noise, so that a hidden unit means the same in each."""
    rows, outputs, shifts = map(list, zip(*(model.common_keys() for model in models), strict=True))
    width = models[0].width
    common = Common(
        Factors(rows, width, 0.005),
        Factors(outputs, 4 * width, 0.07),
        Factors(shifts, 2 * terms.COUNT, 0),
    )
    for number, model in enumerate(models):
        model.common = common, number
        model.outputs.data.zero_()
        model.factors.weights.data.zero_()
    return common
