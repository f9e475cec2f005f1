"""A game as PettingZoo's agent-environment cycle."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from crossboard.api.board import Board
from crossboard.notation import SIDES
from crossboard.training.arrays import Array
from crossboard.training.episodes import Episodes, reward

AGENTS = "player_0", "player_1"
RENDER_MODES = "ansi", "human"


class Environment(AECEnv):  # type: ignore[misc]
    """`player_0` has the first side. An illegal action raises, and changes nothing."""

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is ansi, human or None, not {render_mode!r:.40}")
        self._episodes, self.encoder, self.render_mode = episodes, episodes.encoder, render_mode
        name = "_".join(dict.fromkeys(style.name for style in self.encoder.styles))
        self.metadata = {
            "name": f"crossboard_{name}_v{self.encoder.version}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(self.encoder.move_count) for agent in AGENTS}
        self.observation_spaces = {agent: self._new_observation_space() for agent in AGENTS}
        self.reset()

    @property
    def board(self) -> Board:
        """A copy of the game as it stands."""
        return self._board.copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.seed(seed)
        self._board = self._episodes.draw_start()
        self._last_ply = self._board.ply + self._episodes.max_plies
        self._is_over = False
        self.agents = list(AGENTS)
        self.agent_selection = self._mover()
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, Array]:
        """The mask is empty for an agent that is not to move."""
        if agent not in AGENTS:
            raise ValueError(f"an agent is {' or '.join(AGENTS)}, not {agent!r:.40}")
        planes = self.encoder.planes(self._board, SIDES[AGENTS.index(agent)])
        may_move = agent == self._mover() and not self._is_over
        mask = self.encoder.mask(self._board) & may_move
        return {"observation": planes, "action_mask": mask.view(np.int8)}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ValueError("the game is over; call reset() for another")
        if self._is_over:
            self._was_dead_step(action)
            return
        self._board.push(self.encoder.move_of(self._board, action))
        self.agent_selection = self._mover()
        outcome = self._episodes.outcome(self._board)
        self._is_over = outcome is not None or self._board.ply >= self._last_ply
        if outcome:
            for agent, side in zip(AGENTS, SIDES, strict=True):
                self.rewards[agent] = reward(outcome.winner, side)
                self.terminations[agent] = True
                self.infos[agent] = {"outcome": outcome}
            self._accumulate_rewards()
        elif self._is_over:
            self.truncations = dict.fromkeys(AGENTS, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._board)
        return str(self._board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks this of whatever renders."""

    def _mover(self) -> str:
        return AGENTS[SIDES.index(self._board.turn)]

    def _new_observation_space(self) -> spaces.Dict:
        planes = spaces.Box(0, 255, self.encoder.shape, np.uint8)
        mask = spaces.Box(0, 1, (self.encoder.move_count,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})
