"""The contract that every genuine-or-layout method keeps."""

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from extraction.errors import TablegoldError
from extraction.evaluation.folds import site_numbers
from extraction.features.table.groups import Array
from extraction.genuine.predictor import Predictor, Tables
from extraction.genuine.trees import Trees


class VerdictEstimator(Predictor, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn classifier of tables. A method gives `features`, `_fit` and `_probability`.

    Wherever tables are asked for, their rows from `features` will do as well.
    """

    needs_gold: ClassVar[bool] = True
    classes_: Array

    def fit(
        self, tables: Tables, verdicts: ArrayLike, sites: Sequence[Hashable] | None = None
    ) -> Self:
        """`verdicts` are true for genuine. Any inner validation keeps each of `sites` together."""
        genuine = np.asarray(verdicts, dtype=bool)
        if len(genuine) != len(tables):
            raise ValueError(f"There are {len(tables)} tables but {len(genuine)} verdicts.")
        if genuine.all() or not genuine.any():
            raise TablegoldError(
                "Learning genuine or layout needs at least one table of each kind, but the gold "
                f"has {genuine.sum()} genuine and {(~genuine).sum()} layout."
            )
        groups = np.arange(len(genuine)) if sites is None else site_numbers(sites)
        self._fit(self._rows(tables), genuine, groups)
        self.classes_ = np.array([False, True])
        return self

    def predict_proba(self, tables: Tables) -> Array:
        check_is_fitted(self)
        return super().predict_proba(tables)

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        raise NotImplementedError


def genuine_probability(model: Any, rows: Array) -> Array:
    """From a forest, or from any scikit-learn classifier."""
    return model.predict(rows) if isinstance(model, Trees) else model.predict_proba(rows)[:, 1]
