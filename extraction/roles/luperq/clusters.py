"""Section 3.3.2 of the paper: from two raw clusters to labels and values."""

import numpy as np

from extraction.roles.estimator import Flags


def denoise(clusters: Flags) -> Flags:
    """A cell changes sides if neither its row nor its column is mostly on its side.

    A header is the minority of each column that it crosses, so one vote against is not enough.
    Where a line is tied, the cell's neighbours decide; if they are tied too, it stays.
    """
    spins = np.where(clusters, 1, -1)
    row = np.sign(spins.sum(axis=1, keepdims=True)) * spins
    column = np.sign(spins.sum(axis=0, keepdims=True)) * spins

    padded = np.pad(spins, 1)
    around = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    outvoted = (row < 0) & (column < 0)
    tied = np.maximum(row, column) == 0
    changed: Flags = clusters ^ (outvoted | tied & (around * spins < 0))
    return changed


def name_clusters(clusters: Flags) -> Flags:
    """True for the cells of the label cluster. A table with one cluster has no labels."""
    if clusters.all() or not clusters.any():
        return np.zeros_like(clusters)
    first: Flags = clusters == clusters[0, 0]
    return first if sum(label_scores(first)) >= sum(label_scores(~first)) else ~first


def label_scores(cluster: Flags) -> tuple[float, float, float]:
    """The paper's r, s and c: in the first row and column, small, and close to the top left."""
    distances = np.hypot(*np.nonzero(cluster))
    return (
        float(cluster[0].mean() + cluster[:, 0].mean()) / 2,
        1 - float(cluster.mean()),
        1 - float(distances.mean() / (distances.max() or 1)),
    )
