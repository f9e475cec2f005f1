"""Fitting the hand-made terms and a network together, so that a quiet position's evaluation
foretells how its game went on."""

from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, embedding_bag

from crossboard.learning.targets import Targets
from crossboard.rules.setup import Setup
from crossboard.search import units
from crossboard.search.evaluation_tables import EvaluationTables, evaluation_tables_of
from crossboard.search.network import ArmyWeights, Network, game_name, rules_digest
from crossboard.search.network_layout import name_of
from crossboard.search.tracing import Tracer
from crossboard.search.weights import weights_of
from crossboard.styles import terms

WIDTH = 64
BATCH, EPOCHS = 2048, 3
_TARGETS_AN_EPOCH = 6
_MOST_THREADS = 4  # A batch is too small to gain from more.
RATE, TERMS_RATE = 0.0012, 0.05
PULL = 0.15  # This draws the terms towards what the rules give.
DECAY = 1e6  # Over the number of positions, this draws the rows towards where they began.
_MOST_WEIGHT, _MOST_OUTPUT, _MOST_TERM = 127 / units.FULL, 2047, 5000
_POINTS_AN_OUTPUT = 200


def spread_of(setup: Setup) -> int:
    """The lead in points that scores 73%."""
    return 300 if evaluation_tables_of(setup).has_drops else 170


class SumOfRows(torch.autograd.Function):
    """`embedding_bag`, with a gradient that is one too. PyTorch's own takes five times as long."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
        context.inputs = len(table), rows.numpy(), lengths.numpy()
        return embedding_bag(rows, table, lengths.cumsum(0).int() - lengths, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        size, rows, lengths = context.inputs
        order = np.argsort(rows.astype(np.min_scalar_type(size)), kind="stable")
        bags = torch.from_numpy(np.repeat(np.arange(len(lengths)), lengths)[order])
        uses = torch.from_numpy(np.bincount(rows, minlength=size))
        return embedding_bag(bags, gradient, uses.cumsum(0) - uses, mode="sum"), None, None


sum_of_rows: Callable[[Tensor, Tensor, Tensor], Tensor] = SumOfRows.apply


class Model(torch.nn.Module):
    """The evaluation in floating point. It starts as `last`, if there is such a network.

    A row is its own weights plus those of its piece, of its piece on its rank, and of its piece on
    its file. What is learnt of one square thus tells of the squares that few games have reached.

    A lead that tells only in the long run, as one style's over another often does, would take the
    targets dozens of rounds to learn. So `long_run` adds to the royal pieces' values whatever
    foretells the results better. To fit more than that to the results makes it play worse."""

    def __init__(self, setup: Setup, last: Network | None) -> None:
        super().__init__()
        self.setup, self.tables = setup, EvaluationTables(setup, last)
        layout, self.tracer = self.tables.layout, Tracer(self.tables)
        self.names = [(army, name) for army, each in enumerate(layout.names) for name in each]
        self.army = torch.tensor(layout.army)

        # `fold` takes the kernel's kinds to the pieces of the armies, for the first side.
        self.fold = torch.zeros(len(self.tables.kinds) + 1, len(self.names))
        self.prior, start = torch.zeros(2, len(self.names), terms.COUNT, 2)
        self.reach = torch.zeros_like(self.prior)  # the points for each unit of `long_run`
        for number, kind in self.tables.kinds.items():
            place = self.names.index((layout.army[kind.side], name_of(kind)))
            self.fold[number, place] = (1 - 2 * kind.side) / units.ONE
            self.reach[place, terms.VALUE] = 100 * kind.rule.royal
            for table, weights in (
                (self.prior, weights_of(kind, setup.pairing)),
                (start, self.tables.weights_of(kind)),
            ):
                table[place] = torch.tensor([weights.get(each, (0, 0)) for each in terms.names()])
        self.doubt = 20 + self.prior.abs() / 4
        # Quick games often fail to mate a bare king, so a fit would learn not to drive it back.
        self.doubt[:, terms.CORNERED] = 1e-3
        self.shifts = torch.nn.Parameter((start - self.prior) / self.doubt)
        self.long_run = torch.nn.Parameter(torch.zeros_like(self.prior))

        armies, width = len(layout.names), last.width if last else WIDTH
        if last:
            rows = torch.tensor(np.frombuffer(last.rows, np.int8)).view(-1, width) / units.FULL
            outputs = torch.tensor(last.outputs) / _POINTS_AN_OUTPUT
        else:
            rows = torch.zeros(armies * layout.table_size, width)
            rows[:: layout.table_size] = 0.25
            outputs = 0.1 * torch.randn(armies, 4 * width)
        self.start, self.rows = rows, torch.nn.Parameter(torch.zeros_like(rows))
        self.outputs = torch.nn.Parameter(outputs)
        self.factors = self._factors()
        shared = torch.randn(int(self.factors[0].max()) + 1, width) * (0 if last else 0.01)
        self.shared = torch.nn.Parameter(shared)

    def _factors(self) -> tuple[Tensor, Tensor]:
        """Those of `shared` that each row has, and how many they are."""
        layout, width, height = self.tables.layout, self.setup.width, self.setup.height
        row = torch.arange(len(self.rows))
        place = row % layout.table_size - 1
        square = place % layout.block_size - units.PLACED
        block = (row - row // layout.table_size - 1) // layout.block_size
        first = block * (1 + width + height)
        factors = first, first + 1 + square % width, first + 1 + width + square // width
        is_placed = (square >= 0) & (place >= 0)
        return torch.stack(factors, 1)[is_placed].flatten().int(), 3 * is_placed.int()

    def table(self) -> Tensor:
        shared = sum_of_rows(self.shared, *self.factors)
        return (self.start + self.rows + shared).clamp(-_MOST_WEIGHT, _MOST_WEIGHT)

    def forward(self, feens: list[str]) -> Tensor:
        """Two rows, in points: the first side's lead, and what the long run adds to it."""
        self.tracer.trace(feens)
        counts, stages, rows, ends = (
            torch.from_numpy(np.asarray(each))
            for each in (self.tracer.counts, self.tracer.stages, self.tracer.rows, self.tracer.ends)
        )
        side, opening, scale = stages.view(-1, 3).T
        weights = torch.cat([self.prior + self.shifts * self.doubt, self.long_run * self.reach], 2)
        weights = (self.fold @ weights.flatten(1)).view(-1, 4)
        by_stage = weights.T.contiguous() @ counts.view(len(feens), -1).T

        lengths = ends.diff(prepend=ends.new_zeros(1))
        sums = sum_of_rows(self.table(), rows[: ends[-1]], lengths)
        width = sums.shape[1]
        outputs = self.outputs.view(-1, 2, 2, width)[self.army].transpose(1, 2).reshape(4, -1)
        both = outputs @ sums.clamp(0, 1).square().view(len(feens), -1).T
        learnt = torch.where(side == 0, both[:2], -both[2:]) * _POINTS_AN_OUTPUT
        early, late = torch.stack([by_stage[:2] + learnt, by_stage[2:]], 1)
        return torch.lerp(late, early, opening / units.ONE).mul(scale / units.ONE)

    @torch.no_grad()
    def network(self, positions: int) -> Network:
        weights = self.prior + self.shifts * self.doubt + self.long_run * self.reach
        weights = weights.clamp(-_MOST_TERM, _MOST_TERM)
        by_army: list[ArmyWeights] = [{} for _ in self.tables.layout.names]
        for (army, name), pairs in zip(self.names, weights.round().int().tolist(), strict=True):
            by_army[army][name] = dict(zip(terms.names(), map(tuple, pairs), strict=True))
        rows = (self.table() * units.FULL).round().to(torch.int8)
        outputs = (self.outputs * _POINTS_AN_OUTPUT).clamp(-_MOST_OUTPUT, _MOST_OUTPUT)
        return Network(
            game_name(self.setup),
            rules_digest(self.setup),
            rows.shape[1],
            by_army,
            rows.numpy().tobytes(),
            outputs.round().int().tolist(),
            positions,
        )


def fit(
    setup: Setup,
    last: Network | None,
    targets: Targets,
    threads: int,
    report: Callable[[float], None],
) -> Network:
    """`report` is told now and then what share is done."""
    count = len(targets.feens)
    size = min(max(count // 100, BATCH // 16), BATCH)  # Few positions still need many steps.
    steps = ceil(EPOCHS * count / size)
    torch.set_num_threads(min(threads, _MOST_THREADS))
    torch.manual_seed(count)
    model = Model(setup, last)
    rates = (model.shared, 2 * RATE), (model.outputs, 3 * RATE)
    groups: list[dict[str, Any]] = [{"params": each, "lr": rate} for each, rate in rates]
    groups.append({"params": model.rows, "lr": RATE, "weight_decay": DECAY / max(count, 100_000)})
    groups.append({"params": [model.shifts, model.long_run], "lr": TERMS_RATE})
    # With Adam's usual epsilon, a row that few games have used would learn those games by heart.
    optimiser = torch.optim.AdamW(groups, eps=1e-5, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 20, 1 - step / max(steps, 1))
    )
    spread = spread_of(setup)
    batches: list[Tensor] = []
    for step in range(steps):
        if not step % ceil(steps / EPOCHS / _TARGETS_AN_EPOCH):
            wanted = targets.latest()
        batches = batches or list(torch.randperm(count).chunk(max(count // size, 1)))
        chosen = batches.pop()
        feens = [targets.feens[index] for index in chosen.tolist()]
        leads, in_the_long_run = model(feens) / spread
        loss = binary_cross_entropy_with_logits(leads, wanted[chosen])
        loss += binary_cross_entropy_with_logits(
            leads.detach() + in_the_long_run, targets.results[chosen]
        )
        if step > steps // 10:  # Until then the searches' scores are the better.
            targets.judged[chosen] = leads.detach().sigmoid()
        loss += PULL / 2 / count * model.shifts.square().sum()
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        if not step % 50:
            report(step / steps)
    return model.network(count)
