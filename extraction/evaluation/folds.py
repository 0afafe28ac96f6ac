"""Dividing tables into folds for cross-validation."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.intp]


def site_numbers(sites: Sequence[Hashable]) -> Indices:
    """Number the sites from 0, by first appearance, so that no result depends on their names."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(site, len(numbers)) for site in sites], dtype=np.intp)


def site_folds(
    sites: Sequence[Hashable], count: int = 5, *, verdicts: ArrayLike | None = None, seed: int = 0
) -> Indices:
    """Each table's fold, from 0. A site is never divided, so fewer sites give fewer folds.

    Folds are as even as whole sites allow: in genuine tables if `verdicts` are given, and then
    in size.
    """
    numbers = site_numbers(sites)
    sizes = np.bincount(numbers)
    genuine = sizes if verdicts is None else np.bincount(numbers, np.asarray(verdicts, float))

    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    largest_first = shuffled[np.argsort(-genuine[shuffled], kind="stable")]

    fold_of_site = np.zeros(len(sizes), dtype=np.intp)
    fold_sizes, fold_genuine = [0] * count, [0] * count
    for site in largest_first.tolist():
        loads = fold_genuine if genuine[site] else fold_sizes
        fold_of_site[site] = fold = loads.index(min(loads))
        fold_sizes[fold] += sizes[site]
        fold_genuine[fold] += genuine[site]
    return fold_of_site[numbers]


def random_folds(verdicts: ArrayLike, count: int = 9, *, seed: int = 0) -> Indices:
    """Each table's fold, drawn at random within each class. Sites fall on both sides."""
    classes = np.asarray(verdicts)
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    folds = np.empty(len(classes), dtype=np.intp)
    folds[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % count
    return folds


def splits(folds: Indices) -> Iterator[tuple[Indices, Indices]]:
    """For each fold, the places of the tables to train on and of those to test on."""
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
