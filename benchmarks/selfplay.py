"""Random self-play in which each step gives a position's planes and its mask of legal moves."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation
from timing import Row, best_times

import crossboard as cb

GAMES = 64
# Either run is long enough that most of it is past the opening, and has whole games in it.
OUR_STEPS, PEER_STEPS = 1000 * GAMES, 4000


def ours(style: str) -> None:
    batch = cb.BoardBatch(GAMES, style, seed=1)
    planes, masks = batch.reset()
    for _ in range(OUR_STEPS // GAMES):
        batch.step(batch.random_moves(), planes=planes, masks=masks)


def with_open_spiel(style: str) -> None:
    game, choice = pyspiel.load_game(style), random.Random(1).choice
    planes = np.empty(game.observation_tensor_size(), np.float32)
    mask = np.empty(game.num_distinct_actions(), bool)
    state = game.new_initial_state()
    for _ in range(PEER_STEPS):
        planes[:] = state.observation_tensor()
        mask[:] = state.legal_actions_mask()
        state.apply_action(choice(state.legal_actions()))
        if state.is_terminal():
            state = game.new_initial_state()


def with_open_spiel_buffers(style: str) -> None:
    """The quickest way that it has: it fills an array itself, and no mask is made as a list."""
    game, choice = pyspiel.load_game(style), random.Random(1).choice
    observation = make_observation(game)
    mask = np.empty(game.num_distinct_actions(), bool)
    state = game.new_initial_state()
    for _ in range(PEER_STEPS):
        observation.set_from(state, state.current_player())
        legal = state.legal_actions()
        mask.fill(False)
        mask[legal] = True
        state.apply_action(choice(legal))
        if state.is_terminal():
            state = game.new_initial_state()


def rows() -> Iterator[Row]:
    peers = (
        ("OpenSpiel", with_open_spiel, 25),
        ("OpenSpiel, buffers", with_open_spiel_buffers, None),
    )
    for style in "chess", "shogi", "xiangqi":
        own, *others = best_times(partial(ours, style), *(partial(p[1], style) for p in peers))
        rate = OUR_STEPS / own
        for (name, _, mark), seconds in zip(peers, others, strict=True):
            beside = f"{name}, {PEER_STEPS / seconds:,.0f} steps/s"
            ratio = rate * seconds / PEER_STEPS
            yield Row(f"{style} self-play", f"{rate:,.0f} steps/s", beside, ratio, mark)
