"""Littlestone's Winnow, which scikit-learn lacks."""

from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin

from extraction.features.table.groups import Array


class Winnow(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Balanced Winnow on binary features, with its weights averaged over the passes.

    Each feature has a weight for each class. A mistake multiplies the right class's weights of
    the features that were on, and divides the wrong class's.
    """

    def __init__(self, promotion: float = 1.1, passes: int = 10, random_state: int = 0) -> None:
        self.promotion = promotion
        self.passes = passes
        self.random_state = random_state

    def fit(self, rows: Array, classes: Array) -> Self:
        self.classes_ = np.unique(classes)
        signs = np.where(classes == self.classes_[-1], 1, -1)
        active = [np.flatnonzero(row) for row in _with_bias(rows)]
        random = np.random.default_rng(self.random_state)

        # The two weights are e**x and e**-x, so their difference is twice the sinh of x.
        exponents = np.zeros(rows.shape[1] + 1)
        weights, total = np.zeros_like(exponents), np.zeros_like(exponents)
        for _ in range(self.passes):
            for place in random.permutation(len(rows)):
                on = active[place]
                if signs[place] * weights[on].sum() <= 0:
                    exponents[on] += signs[place] * np.log(self.promotion)
                    weights[on] = 2 * np.sinh(exponents[on])
                total += weights
        self.weights_ = total / (self.passes * len(rows))
        return self

    def predict_proba(self, rows: Array) -> Array:
        """The margin, squashed. It ranks tables but is not calibrated."""
        last = expit(_with_bias(rows) @ self.weights_)
        return np.column_stack([1 - last, last])


def _with_bias(rows: Array) -> Array:
    return np.column_stack([rows, np.ones(len(rows), dtype=bool)])
