"""Fitted decision trees as plain arrays.

In this form they predict with NumPy alone, outlive any scikit-learn version, and cannot read out
of bounds when they come from a damaged file, as scikit-learn's own trees can.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from extraction.features.table.groups import Array, starts

ROWS_AT_ONCE = 128
STEPS_BETWEEN_CHECKS = 5


@dataclass(frozen=True, eq=False)
class Trees:
    """A sum of trees. The arrays have an item a node, and a leaf is its own child."""

    roots: Array
    feature: Array
    threshold: Array
    children: Array
    """Shape (nodes, 2): where to go with a value at most the threshold, and with one above."""
    value: Array
    offset: float = 0.0

    @classmethod
    def from_forest(cls, trees: Sequence[Any]) -> Trees:
        """The mean probability of the last class, from fitted decision tree classifiers."""
        parts = [
            (t.feature, t.threshold, t.children_left, t.children_right, t.children_left < 0)
            for t in (tree.tree_ for tree in trees)
        ]
        values = [tree.tree_.value[:, 0, -1] / len(trees) for tree in trees]
        return cls._join(parts, values, 0.0)

    @classmethod
    def from_boosting(cls, booster: Any) -> Trees:
        """The log odds of a binary `HistGradientBoostingClassifier`, for rows with no NaN."""
        nodes = [predictor.nodes for (predictor,) in booster._predictors]
        fields = ("feature_idx", "num_threshold", "left", "right", "is_leaf")
        parts = [tuple(tree[field] for field in fields) for tree in nodes]
        offset = float(booster._baseline_prediction.item())
        return cls._join(parts, [tree["value"] for tree in nodes], offset)

    @classmethod
    def _join(cls, parts: Sequence[Sequence[Array]], values: list[Array], offset: float) -> Trees:
        feature, threshold, left, right, leaf = map(np.concatenate, zip(*parts, strict=True))
        sizes = np.array([len(tree) for tree in values])
        roots = starts(sizes)
        children = np.column_stack([left, right]) + np.repeat(roots, sizes)[:, None]
        leaves = np.flatnonzero(leaf)
        children[leaves], feature[leaves] = leaves[:, None], 0
        return cls(roots, feature, threshold, children, np.concatenate(values), offset)

    def scaled(self, factor: float, shift: float = 0.0) -> Trees:
        return replace(self, value=self.value * factor, offset=self.offset * factor + shift)

    def predict(self, rows: Array) -> Array:
        """The sum for each of `rows`, which has shape (rows, features)."""
        totals = np.empty(len(rows))
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            totals[part] = self.value[self._leaves(rows[part])].sum(axis=0)
        return totals + self.offset

    def _leaves(self, rows: Array) -> Array:
        """Shape (trees, rows). All trees descend together, a level at each step."""
        flat, children = rows.ravel(), self.children.ravel()
        leaves = np.repeat(self.roots, len(rows))
        row_start = np.tile(np.arange(len(rows)) * rows.shape[1], len(self.roots))
        nodes, moving = leaves, np.arange(len(leaves))
        for _ in self.feature:  # No path is longer, so even a damaged file cannot loop for ever.
            for _ in range(STEPS_BETWEEN_CHECKS):
                values = flat.take(row_start + self.feature.take(nodes))
                nodes = children.take(2 * nodes + (values > self.threshold.take(nodes)))
            leaves[moving] = nodes
            going = np.flatnonzero(children.take(2 * nodes) > nodes)
            nodes, moving, row_start = nodes[going], moving[going], row_start[going]
            if not len(nodes):
                break
        return leaves.reshape(len(self.roots), len(rows))
