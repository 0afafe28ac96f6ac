"""Scores for verdicts and for roles."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from extraction.evaluation.intervals import Floats, bootstrap_interval
from extraction.labels import LABEL, VALUE


@dataclass(frozen=True, slots=True)
class VerdictScores:
    """Of the genuine class. Precision, recall and F1 are 1 where there is nothing to count."""

    tables: int
    f1: float
    interval: tuple[float, float] | None
    precision: float
    recall: float
    accuracy: float
    true_genuine: int
    false_genuine: int
    false_layout: int
    true_layout: int


@dataclass(frozen=True, slots=True)
class RoleScores:
    """Over the slots whose gold is label or value."""

    tables: int
    f1: float
    """The label class's F1 in each table, then the mean over tables."""
    interval: tuple[float, float] | None
    value_f1: float
    pooled_f1: float
    accuracy: float
    wholly_right: float


def f1(counts: NDArray[np.number]) -> Floats:
    """F1 from a last axis of true positives, false positives and false negatives; 1 if all 0."""
    hits = 2 * counts[..., 0]
    return _share(hits, hits + counts[..., 1] + counts[..., 2])


def score_verdicts(
    gold: ArrayLike, predicted: ArrayLike, sites: Sequence[Hashable] | None = None
) -> VerdictScores:
    truth, guess = np.asarray(gold, dtype=bool), np.asarray(predicted, dtype=bool)
    if truth.shape != guess.shape:
        raise ValueError(f"There are {len(truth)} gold verdicts but {len(guess)} predictions.")

    outcomes = np.column_stack([truth & guess, ~truth & guess, truth & ~guess]).astype(float)
    totals = outcomes.sum(axis=0)
    hits, false_genuine, false_layout = (int(total) for total in totals)
    true_layout = len(truth) - hits - false_genuine - false_layout
    return VerdictScores(
        tables=len(truth),
        f1=float(f1(totals)),
        interval=bootstrap_interval(outcomes, f1, sites),
        precision=float(_share(hits, hits + false_genuine)),
        recall=float(_share(hits, hits + false_layout)),
        accuracy=float(_share(hits + true_layout, len(truth))),
        true_genuine=hits,
        false_genuine=false_genuine,
        false_layout=false_layout,
        true_layout=true_layout,
    )


def role_counts(gold: Sequence[str], predicted: Sequence[str], role: str = LABEL) -> Floats:
    """Each table's true positive, false positive and false negative slots for one role."""
    lengths = [len(roles) for roles in gold]
    if lengths != [len(roles) for roles in predicted]:
        raise ValueError("Gold and predicted roles differ in their numbers of slots.")

    truth, guess = (np.frombuffer("".join(side).encode(), np.uint8) for side in (gold, predicted))
    wanted = truth == ord(role)
    found = (guess == ord(role)) & ((truth == ord(LABEL)) | (truth == ord(VALUE)))
    table = np.repeat(np.arange(len(gold)), lengths)
    outcomes = (wanted & found, ~wanted & found, wanted & ~found)
    counts = [np.bincount(table[slots], minlength=len(gold)) for slots in outcomes]
    return np.column_stack(counts).astype(float)


def label_f1(gold: Sequence[str], predicted: Sequence[str]) -> Floats:
    """Each table's F1 of the label class. With no gold label and none predicted, it is 1."""
    return f1(role_counts(gold, predicted))


def wholly_right(gold: Sequence[str], predicted: Sequence[str]) -> NDArray[np.bool_]:
    """For each table, whether every label and every value was predicted as such."""
    return _none_missed(role_counts(gold, predicted), role_counts(gold, predicted, VALUE))


def score_roles(
    gold: Sequence[str], predicted: Sequence[str], sites: Sequence[Hashable] | None = None
) -> RoleScores:
    labels, values = role_counts(gold, predicted), role_counts(gold, predicted, VALUE)
    per_table = f1(labels)
    hits, _, missed = (labels + values).sum(axis=0)
    terms = np.column_stack([per_table, np.ones(len(gold))])
    return RoleScores(
        tables=len(gold),
        f1=float(_share(per_table.sum(), len(gold))),
        interval=bootstrap_interval(terms, lambda sums: sums[:, 0] / sums[:, 1], sites),
        value_f1=float(_share(f1(values).sum(), len(gold))),
        pooled_f1=float(f1(labels.sum(axis=0))),
        accuracy=float(_share(hits, hits + missed)),
        wholly_right=float(_share(_none_missed(labels, values).sum(), len(gold))),
    )


def _none_missed(labels: Floats, values: Floats) -> NDArray[np.bool_]:
    return np.asarray(labels[:, 2] + values[:, 2] == 0)


def _share(part: ArrayLike, whole: ArrayLike) -> Floats:
    parts, wholes = np.asarray(part), np.asarray(whole)
    return np.asarray(np.divide(parts, wholes, out=np.ones(wholes.shape), where=wholes > 0))
