"""Puts lists and token sequences on the device that trains."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from tokens import CLS, PAD, SEP, Token
from torch import Tensor


@cache
def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def integers(values: Sequence[int] | Sequence[Sequence[int]]) -> Tensor:
    return torch.tensor(values, dtype=torch.long, device=device())


def padded(sequences: Sequence[Sequence[Token]]) -> Tensor:
    """[sequence, position, (id, shape)], each sequence between CLS and SEP."""
    array = np.full((len(sequences), max(map(len, sequences)) + 2, 2), PAD, np.int64)
    for row, tokens in zip(array, sequences, strict=True):
        row[: len(tokens) + 2] = [CLS, *tokens, SEP]
    return torch.from_numpy(array).to(device())


def mean_states(states: Tensor, spans: Sequence[tuple[int, int, int]]) -> Tensor:
    """The mean state of each (sequence, first token, end token), counted without CLS."""
    row, start, end = integers(spans).reshape(-1, 3).T
    sums = states.cumsum(1)
    means: Tensor = (sums[row, end] - sums[row, start]) / (end - start)[:, None]
    return means
