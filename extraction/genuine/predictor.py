"""The predicting half of the estimator contract, which needs no scikit-learn."""

from collections.abc import Sequence

import numpy as np

from extraction.features.table.groups import Array
from extraction.tables.table import Table

Tables = Sequence[Table] | Array
"""Tables, or the rows that `features` gave for them."""


class Predictor:
    def features(self, tables: Sequence[Table]) -> Array:
        """A row for each table. Rows need no fit, so they can be kept, sliced and stacked."""
        raise NotImplementedError

    def predict_proba(self, tables: Tables) -> Array:
        """Shape (tables, 2): the probabilities of layout and of genuine."""
        genuine = self._probability(self._rows(tables)) if len(tables) else np.zeros(0)
        return np.column_stack([1 - genuine, genuine]).clip(0, 1)

    def predict(self, tables: Tables) -> Array:
        """True for each genuine table."""
        return np.asarray(self.predict_proba(tables)[:, 1] > 0.5)

    def _rows(self, tables: Tables) -> Array:
        return tables if isinstance(tables, np.ndarray) else self.features(tables)

    def _probability(self, rows: Array) -> Array:
        raise NotImplementedError
