"""Whether methods differ by more than chance on the same tables."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, ndtr

from extraction.evaluation.intervals import Floats


@dataclass(frozen=True, slots=True)
class McNemar:
    only_first: int
    """Tables that the first method has right and the second wrong."""
    only_second: int
    p_value: float


@dataclass(frozen=True, slots=True)
class Rank:
    name: str
    mean_rank: float
    p_value: float | None
    """Against the best-ranked method, after Hommel's correction; `None` for that method."""


def mcnemar(first_right: ArrayLike, second_right: ArrayLike) -> McNemar:
    """The exact, two-sided test. Each argument says, table by table, whether a method is right."""
    first, second = np.asarray(first_right, dtype=bool), np.asarray(second_right, dtype=bool)
    only_first, only_second = int((first & ~second).sum()), int((second & ~first).sum())
    tail = bdtr(min(only_first, only_second), only_first + only_second, 0.5)
    return McNemar(only_first, only_second, min(1.0, 2 * float(tail)))


def hommel(p_values: ArrayLike) -> Floats:
    """P-values adjusted by Hommel's procedure, in the order given."""
    raw = np.asarray(p_values, dtype=float)
    order = np.argsort(raw)
    ascending = raw[order]
    adjusted = ascending.copy()
    # A hypothesis gets the largest Simes p-value of any set that holds it. For each size, the
    # worst such set is the hypothesis together with the largest p-values.
    for size in range(2, len(raw) + 1):
        simes_of_rest = np.min(size * ascending[1 - size :] / np.arange(2, size + 1))
        smallest = np.minimum(ascending, ascending[-size])
        adjusted = np.maximum(adjusted, np.minimum(size * smallest, simes_of_rest))
    return np.asarray(adjusted[np.argsort(order)])


def rank_methods(scores: Mapping[str, ArrayLike]) -> list[Rank]:
    """Methods by mean rank, best first, from each one's score on every table (higher is better).

    Ties share their ranks. Each method is compared with the best by Friedman's post-hoc z test.
    """
    names = list(scores)
    matrix = np.array([scores[name] for name in names], dtype=float)
    methods, tables = matrix.shape
    beaten_by = [(matrix > row).sum() + ((matrix == row).sum() - tables) / 2 for row in matrix]
    mean_ranks = 1 + np.array(beaten_by) / max(tables, 1)

    best, *others = np.argsort(mean_ranks, kind="stable")
    error = np.sqrt(methods * (methods + 1) / (6 * max(tables, 1)))
    p_values = hommel(2 * ndtr((mean_ranks[best] - mean_ranks[others]) / error))
    return [Rank(names[best], float(mean_ranks[best]), None)] + [
        Rank(names[method], float(mean_ranks[method]), float(p_value))
        for method, p_value in zip(others, p_values, strict=True)
    ]
