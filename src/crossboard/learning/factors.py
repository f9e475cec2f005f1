"""Weights that many rows have in common, so that what is learnt of one tells of the others."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

Keys = list[list[Hashable]]
"""For each row, the names of its factors."""


def _sum(table: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
    """A sum for each run of `rows`."""
    return embedding_bag(rows, table, lengths.cumsum(0).to(rows.dtype) - lengths, mode="sum")


class _SumOfRows(torch.autograd.Function):
    """Its gradient is a sum of rows too. PyTorch's own takes five times as long."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
        context.inputs = len(table), rows.numpy(), lengths.numpy()
        return _sum(table, rows, lengths)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        size, rows, lengths = context.inputs
        order = np.argsort(rows.astype(np.min_scalar_type(size)), kind="stable")
        bags = torch.from_numpy(np.repeat(np.arange(len(lengths)), lengths)[order])
        return _sum(gradient, bags, torch.from_numpy(np.bincount(rows, minlength=size))), None, None


sum_of_rows: Callable[[Tensor, Tensor, Tensor], Tensor] = _SumOfRows.apply


class Factors:
    """`tables` has the keys of each of several games. The weights start as noise of this size."""

    def __init__(self, tables: list[Keys], width: int, noise: float) -> None:
        numbers: dict[Hashable, int] = {}
        self._runs = []
        for keys in tables:
            rows = [numbers.setdefault(key, len(numbers)) for row in keys for key in row]
            lengths = torch.tensor(list(map(len, keys)), dtype=torch.int32)
            self._runs.append((torch.tensor(rows, dtype=torch.int32), lengths))
        self.weights = (noise * torch.randn(len(numbers), width)).requires_grad_()

    def sums(self, game: int = 0) -> Tensor:
        return sum_of_rows(self.weights, *self._runs[game])
