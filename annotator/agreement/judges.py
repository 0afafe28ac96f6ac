"""Agreement seen from the judges: each with the others, and pair by pair."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from annotator.agreement.ratings import Floats, Mask, Ratings, number, ratio
from annotator.agreement.tallies import Tally, nominal_alpha

MOST_PAIRED_JUDGES = 200
"""Pairs grow as the square of this. Beyond it, the judges with the fewest answers get none."""


@dataclass(frozen=True)
class JudgeFigures:
    judge: int
    tables: int
    units: int
    raw_agreement: float | None
    """The share of the other judges' answers that match theirs."""
    alpha_without: float | None


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    units: int
    raw_agreement: float
    cohen_kappa: float | None


def judge_figures(ratings: Ratings, tally: Tally) -> list[JudgeFigures]:
    """For each judge who shares a unit with another."""
    shared = ratings.only(ratings.sizes[ratings.unit] >= 2)
    if not len(shared.unit):
        return []
    judge, sizes = shared.judge, ratings.sizes[shared.unit]
    alike = ratings.counts[shared.unit, shared.value] - 1
    weight = ratings.weight[shared.unit]

    units = np.bincount(judge, weight)
    raw = ratio(np.bincount(judge, weight * alike / (sizes - 1)), units)
    without = _alpha_without(ratings, shared, tally)
    tables = np.bincount(
        np.unique(judge * ratings.tables + ratings.table[shared.unit]) // ratings.tables
    )
    return [
        JudgeFigures(int(j), int(tables[j]), int(units[j]), number(raw[j]), number(without[j]))
        for j in np.flatnonzero(units)
    ]


def _alpha_without(ratings: Ratings, shared: Ratings, tally: Tally) -> Floats:
    """Takes each judge's part out of the sums, which spares a pass for each judge."""
    unit, judge, value = shared.unit, shared.judge, shared.value
    counts, sizes, weight = ratings.counts, ratings.sizes[unit], ratings.weight[unit]
    judges, classes = int(judge.max()) + 1, len(ratings.classes)

    pairs = (counts * (counts - 1)).sum(axis=1)[unit]
    pairs_left = pairs - 2 * (counts[unit, value] - 1)
    matched_lost = pairs / (sizes - 1) - pairs_left / np.maximum(sizes - 2, 1)

    # In a unit of two, the other rating is left without a partner and goes too.
    of_two: Mask = sizes == 2
    partner = (counts @ np.arange(classes))[unit[of_two]] - value[of_two]
    lost = np.concatenate([judge * classes + value, judge[of_two] * classes + partner])
    weights = np.concatenate([weight, weight[of_two]])
    chosen_lost = np.bincount(lost, weights, judges * classes).reshape(judges, classes)

    chosen = tally.chosen.sum(axis=0) - chosen_lost
    return nominal_alpha(chosen, tally.matched.sum() - np.bincount(judge, weight * matched_lost))


def pairs_of(ratings: Ratings) -> list[Pair]:
    """Cohen's kappa for each two judges, over the units that both rated."""
    shared = ratings.only(ratings.sizes[ratings.unit] >= 2)
    work = np.bincount(shared.judge, ratings.weight[shared.unit])
    busiest = np.sort(np.argsort(-work, kind="stable")[:MOST_PAIRED_JUDGES])
    if not len(busiest):
        return []
    shared = shared.only(np.isin(shared.judge, busiest))
    size, classes = len(busiest), len(ratings.classes)

    # One product gives the confusion table of every pair.
    rows = np.searchsorted(busiest, shared.judge) * classes + shared.value
    shape = size * classes, len(ratings.table)
    chose = sparse.csr_array((np.ones(len(rows)), (rows, shared.unit)), shape=shape)
    both = (chose.multiply(ratings.weight) @ chose.T).tocoo()
    (first, said), (second, other_said) = np.divmod(both.row, classes), np.divmod(both.col, classes)
    pair = first.astype(np.int64) * size + second

    units = np.bincount(pair, both.data, size**2)
    raw = ratio(np.bincount(pair, both.data * (said == other_said), size**2), units)
    margins = [
        sparse.csr_array((both.data, (pair, each)), shape=(size**2, classes))
        for each in (said, other_said)
    ]
    chance = ratio(margins[0].multiply(margins[1]).sum(axis=1), units**2)
    kappa = ratio(raw - chance, 1 - chance)
    return [
        Pair(int(busiest[i]), int(busiest[j]), int(units[at]), float(raw[at]), number(kappa[at]))
        for at in np.flatnonzero(units)
        for i, j in [divmod(int(at), size)]
        if i < j
    ]
