"""Fit a style's evaluation weights to games that the opponent plays against itself.

    python scripts/tune.py mystyle.toml --games 2000 >> mystyle.toml

It prints `[weights]` tables; take any older ones out of the file. Each round plays with the weights
of the round before, and then fits to the games of all rounds, so that each quiet position's
evaluation foretells how its game went on. A weight that the games say little about stays near what
the rules gave it. Needs NumPy.
"""

import argparse
import sys

import numpy as np

from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup, usual_setup
from crossboard.search import units
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.opponent import Opponent, Variation
from crossboard.search.selfplay import play_game, points_of
from crossboard.search.weights import from_rules, weights_of
from crossboard.styles import registry, terms

MEMORY = 0.88  # how much of a position's target comes from the plies after it
NAMES = terms.names()
# Quick games often fail to mate a bare king, so a fit would learn not to drive it to the edge.
NOT_FITTED = ("cornered",)


class Samples:
    """`counts` are the first side's less the second's, by piece and term."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.evaluation_tables = setup, evaluation_tables_of(setup)
        kinds = self.evaluation_tables.kinds
        self.keys = list(dict.fromkeys(kind.key for kind in kinds.values()))
        self.fold = np.zeros((len(self.keys), len(kinds) + 1), np.float32)
        for number, kind in kinds.items():
            self.fold[self.keys.index(kind.key), number] = (1 - 2 * kind.side) / units.ONE
        self.board = BaseBoard(setup)
        self.evaluator = Evaluator(self.board.machine.state)
        self.evaluator.prepare(self.evaluation_tables)
        self.counts, self.stages, self.targets = [], [], []

    def table(self, weigh) -> np.ndarray:
        """As a vector: the opening's weights, and then the ending's."""
        by_key = {kind.key: weigh(kind) for kind in self.evaluation_tables.kinds.values()}
        pairs = [by_key[key].get(name, (0, 0)) for key in self.keys for name in NAMES]
        return np.array(pairs, float).T.ravel()

    def by_key(self, vector: np.ndarray) -> dict[str, dict[str, tuple[int, int]]]:
        pairs = np.rint(vector).astype(int).reshape(2, len(self.keys), -1).transpose(1, 2, 0)
        return {
            key: {name: tuple(pair) for name, pair in zip(NAMES, row.tolist(), strict=True)}
            for key, row in zip(self.keys, pairs, strict=True)
        }

    def add_game(self, opponent: Opponent, nodes: int, seed: int, spread: float) -> None:
        leads, plies = [], []

        def note(board: BaseBoard, best: Variation) -> None:
            leads.append(points_of(best) * (1 if board.turn == "first" else -1))
            move = best.moves[0]
            is_quiet = not (board.is_check() or move.becomes or "capture" in move.kind)
            if is_quiet and board.ply > 3 and abs(leads[-1]) < 2000:
                self.board.machine.state.copy_from(board.machine.state)
                counts = np.frombuffer(self.evaluator.trace(), np.int32).reshape(-1, terms.COUNT)
                self.counts.append((self.fold @ counts).ravel().astype(np.float16))
                opening, scale = self.evaluator.opening, self.evaluator.scale
                self.stages.append((opening * scale, (units.ONE - opening) * scale))
                plies.append(board.ply)

        target = play_game(opponent, self.setup, nodes, seed, note)
        targets = []
        for chance in reversed(expected(np.array(leads) / spread).tolist()):
            target = MEMORY * target + (1 - MEMORY) * chance
            targets.append(target)
        self.targets += [targets[-1 - ply] for ply in plies]

    def fit(self, start: np.ndarray, prior: np.ndarray, spread: float, pull: float) -> np.ndarray:
        """Logistic regression by Newton's method, with each weight drawn towards its prior."""
        counts = np.array(self.counts)
        used = np.flatnonzero(counts.any(axis=0))
        counts = counts[:, used].astype(np.float32)
        stages = (np.array(self.stages) / units.ONE**2 / spread).astype(np.float32)
        inputs = np.hstack([counts * stages[:, :1], counts * stages[:, 1:]])
        used = np.concatenate([used, used + len(start) // 2])
        targets, weights = np.array(self.targets, np.float32), start[used].astype(np.float32)
        stiffness = pull / (20 + np.abs(prior[used]) / 4) ** 2
        stiffness[np.isin(used % len(NAMES), list(map(NAMES.index, NOT_FITTED)))] *= 1e6
        chances = expected(inputs @ weights)
        print(f"error {np.mean((chances - targets) ** 2):.5f}", end=" ", file=sys.stderr)
        scaled = inputs * np.sqrt(chances * (1 - chances))[:, None]
        curvature = scaled.T @ scaled + np.diag(stiffness)
        for _ in range(6):
            slope = inputs.T @ (chances - targets) + stiffness * (weights - prior[used])
            weights -= np.linalg.solve(curvature, slope).astype(np.float32) * 0.8
            chances = expected(inputs @ weights)
        error = np.mean((chances - targets) ** 2)
        print(f"to {error:.5f} over {len(targets):,} positions", file=sys.stderr)
        result = prior.copy()
        result[used] = weights
        return result


def expected(lead: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(lead, -30, 30)))


def as_toml(tuned: dict[str, dict[str, tuple[int, int]]], plain: dict, note: str) -> str:
    """Only the weights that differ from those which the rules give."""
    lines = ["", f"# {note}"]
    for key, weights in tuned.items():
        lines += "", f'[weights."{key}"]' if len(key) > 1 else f"[weights.{key}]"
        lines += (
            f"{name} = {list(pair)}" for name, pair in weights.items() if pair != plain[key][name]
        )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("style", help="a style's name, or its file")
    parser.add_argument("--games", type=int, default=1000, help="in each round")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--nodes", type=int, default=1000, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pull", type=float, default=1.5, help="towards what the rules give")
    args = parser.parse_args()
    style = registry.load_style(args.style) if args.style.endswith(".toml") else args.style
    setup = usual_setup(style)
    if setup.pairing.styles[0] is not setup.pairing.styles[1]:
        parser.error("weights are only for a style that plays against itself")
    samples, opponent = Samples(setup), Opponent(hash_megabytes=1)
    prior = samples.table(lambda kind: from_rules(kind, setup.pairing))
    weights = samples.table(lambda kind: weights_of(kind, setup.pairing))
    spread = 300 if samples.evaluation_tables.has_drops else 170  # the lead that scores 73%
    for round_ in range(args.rounds):
        for game in range(args.games):
            samples.add_game(opponent, args.nodes, args.seed + round_ * args.games + game, spread)
        weights = samples.fit(weights, prior, spread, args.pull)
        tuned = samples.by_key(weights)
        samples.evaluation_tables.set_weights(lambda kind, tuned=tuned: tuned[kind.key])
    note = f"Fitted by scripts/tune.py to {args.rounds * args.games:,} games of self-play."
    print(as_toml(samples.by_key(weights), samples.by_key(prior), note))


if __name__ == "__main__":
    main()
