"""What each position of the games is fitted to: a mean of how the positions after it are judged,
and at last of the result, as in TD(λ)."""

from collections.abc import Iterable

import torch
from torch import Tensor

from crossboard.learning.selfplay import Sample

_HOPELESS = 3000  # points
# A ply counts this much of the one before. A teacher's scores need less correcting.
_MEMORY, _TEACHERS_MEMORY = 0.7, 0.4
_OWN_SHARE = 0.75
_HORIZONS = 25  # The model's own judgements are followed for one of so many parts of a game.


class Targets:
    """The scores that the searches gave in play hold all the faults of the networks that played.
    So most of a target comes from `judged`, where the model that is being fitted keeps its latest
    judgement of each position. What a game shows late thus reaches its opening within one fit.

    Only quiet positions are kept, each game's last first. All scores are the first side's."""

    def __init__(self, samples: Iterable[Sample], spread: int, most: int) -> None:
        self.feens: list[str] = []
        leads, is_kept, games = list[int](), list[bool](), []
        for sample in samples:
            if len(self.feens) >= most:
                break
            before = len(self.feens)
            for lead, feen in zip(sample.leads[::-1], sample.feens[::-1], strict=True):
                is_kept.append(feen is not None and abs(lead) < _HOPELESS)
                if feen and is_kept[-1]:
                    self.feens.append(feen)
            leads += sample.leads[::-1]
            games.append(
                (sample.score, sample.is_taught, len(sample.leads), len(self.feens) - before)
            )
        self._scores, is_taught, plies, counts = torch.tensor(games).float().view(-1, 4).T
        plies, self._counts, kept = plies.long(), counts.long(), torch.tensor(is_kept).bool()
        searched = torch.sigmoid(torch.tensor(leads) / spread)
        memories = _MEMORY + is_taught * (_TEACHERS_MEMORY - _MEMORY)
        self._searched = returns(searched, memories, self._scores, plies)[kept]
        self._own_share = (_OWN_SHARE * (1 - is_taught)).repeat_interleave(self._counts)
        memory = 1 - _HORIZONS * len(games) / max(len(leads), 1)
        self._memories = torch.full_like(memories, min(max(memory, _MEMORY), 0.92))
        self.judged, self.results = searched[kept], self._scores.repeat_interleave(self._counts)

    def latest(self) -> Tensor:
        own = returns(self.judged, self._memories, self._scores, self._counts)
        return torch.lerp(self._searched, own, self._own_share)


def returns(values: Tensor, memories: Tensor, scores: Tensor, lengths: Tensor) -> Tensor:
    """Each is its own value and, by its game's memory, the return before it or the game's score.
    All but `values` are by game. Each step of the loop doubles how far the sums reach."""
    carried = memories.repeat_interleave(lengths)
    sums, is_played = (1 - carried) * values, lengths > 0
    firsts = (lengths.cumsum(0) - lengths)[is_played]
    sums[firsts] += (memories * scores)[is_played]
    carried[firsts] = 0
    for shift in (1 << step for step in range(7)):
        sums[shift:] += carried[shift:] * sums[:-shift]
        carried[shift:] = carried[shift:] * carried[:-shift]
    return sums
