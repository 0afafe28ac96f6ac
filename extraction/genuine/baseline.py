"""The rule that a learned method has to beat."""

from collections.abc import Sequence

import numpy as np

from extraction.features.table.groups import Array
from extraction.features.table.slots import Slots
from extraction.genuine.estimator import VerdictEstimator
from extraction.tables.table import Table


class TwoByTwo(VerdictEstimator):
    """A leaf table is genuine if two of its rows each have two cells with text."""

    needs_gold = False

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def features(self, tables: Sequence[Table]) -> Array:
        slots = Slots([table.grid for table in tables])
        paired_rows = slots.rows_of_tables.sum(slots.rows.sizes > 1)
        return np.column_stack([paired_rows, [table.leaf for table in tables]])

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        pass

    def _probability(self, rows: Array) -> Array:
        return np.asarray((rows[:, 0] > 1) * rows[:, 1], dtype=float)
