"""Fitting the hand-made terms and a network together, so that a quiet position's evaluation
foretells how its game went on."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from math import exp
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits

from crossboard.learning.model import Common, Model, joined
from crossboard.learning.selfplay import Sample
from crossboard.rules.setup import Setup
from crossboard.search.evaluation_tables import EvaluationTables, evaluation_tables_of
from crossboard.search.network import Network

WIDTH = 32
# This much of a position's target comes from the plies after it. A teacher needs less correcting.
MEMORY, TEACHERS_MEMORY = 0.87, 0.5
HOPELESS = 3000  # points
BATCH, EPOCHS = 2048, 2
_MOST_THREADS = 4  # A batch is too small to gain from more.
RATE, TERMS_RATE = 0.0012, 0.05
# What several games share is moved by all their batches, so by less at each.
COMMON_RATE, COMMON_TERMS_RATE = 0.0005, 0.005
PULL = 0.15  # This draws the terms towards what the rules give.


class Positions(NamedTuple):
    """For the first side: each one's expected score, and the score of its game."""

    feens: list[str]
    targets: list[float]
    results: list[float]


def spread_of(evaluation_tables: EvaluationTables) -> int:
    """The lead in points that scores 73%."""
    return 300 if evaluation_tables.has_drops else 170


def positions_in(samples: Iterable[Sample], setup: Setup, most: int) -> Positions:
    """A target is a mean of what the later searches and the result said, as in TD(λ)."""
    found, spread = Positions([], [], []), spread_of(evaluation_tables_of(setup))
    for sample in takewhile(lambda _: len(found.feens) < most, samples):
        target, memory = sample.score, TEACHERS_MEMORY if sample.is_taught else MEMORY
        for lead, feen in zip(sample.leads[::-1], sample.feens[::-1], strict=True):
            target = memory * target + (1 - memory) / (1 + exp(min(-lead / spread, 50)))
            if feen and abs(lead) < HOPELESS:
                found.feens.append(feen)
                found.targets.append(target)
                found.results.append(sample.score)
    return found


class Game(NamedTuple):
    """`last` is the network to start from."""

    setup: Setup
    last: Network | None
    positions: Positions


def fit(
    games: list[Game], threads: int, report: Callable[[float], None], width: int = WIDTH
) -> list[Network]:
    """Several games are fitted together, from no network, and share what they can. `report` is
    told now and then what share is done."""
    counts = [len(game.positions.feens) for game in games]
    torch.set_num_threads(min(threads, _MOST_THREADS))
    torch.manual_seed(sum(counts))
    models = [Model(game.setup, game.last, width) for game in games]
    common = joined(models) if len(models) > 1 else None
    optimiser, batches = _optimiser(models, common), _batches(counts)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 20, 1 - step / max(len(batches), 1))
    )
    for step, (game, chosen) in enumerate(batches):
        loss = _loss(models[game], games[game].positions, chosen.tolist())
        if common:
            loss += PULL / 2 / sum(counts) * common.shifts.weights.square().sum()
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        if not step % 50:
            report(step / len(batches))
    return [model.network(count) for model, count in zip(models, counts, strict=True)]


def _loss(model: Model, positions: Positions, chosen: list[int]) -> torch.Tensor:
    leads, long_run = model.leads([positions.feens[at] for at in chosen]) / spread_of(model.tables)
    targets, results = (torch.tensor([each[at] for at in chosen]).float() for each in positions[1:])
    return (
        binary_cross_entropy_with_logits(leads, targets)
        + binary_cross_entropy_with_logits(leads.detach() + long_run, results)
        + PULL / 2 / len(positions.feens) * model.shifts.square().sum()
    )


def _batches(counts: list[int]) -> list[tuple[int, NDArray[np.int64]]]:
    """Each has the number of a game, and those of some of its positions."""
    chance, found = np.random.default_rng(sum(counts)), []
    size = min(max(sum(counts) // 100, BATCH // 16), BATCH)  # Few positions still need many steps.
    for _ in range(EPOCHS):
        epoch = [
            (game, chosen)
            for game, count in enumerate(counts)
            if count
            for chosen in np.array_split(chance.permutation(count), max(count // size, 1))
        ]
        found += [epoch[at] for at in chance.permutation(len(epoch))]
    return found


def _optimiser(models: list[Model], common: Common | None) -> torch.optim.Optimizer:
    rate = RATE / 2 if common else RATE
    rates = [
        ([model.rows for model in models], rate),
        ([model.factors.weights for model in models], 2 * rate),
        ([model.outputs for model in models], 3 * RATE),
        ([each for model in models for each in (model.shifts, model.long_run)], TERMS_RATE),
    ]
    if common:
        rates.append(([common.rows.weights, common.outputs.weights], COMMON_RATE))
        rates.append(([common.shifts.weights], COMMON_TERMS_RATE))
    # With Adam's usual epsilon, a row that few games have used would learn those games by heart.
    groups = [{"params": weights, "lr": rate} for weights, rate in rates]
    return torch.optim.Adam(groups, eps=1e-5, fused=True)
