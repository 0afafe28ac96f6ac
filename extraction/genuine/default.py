"""Our default method."""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

from extraction.features.table.groups import Array
from extraction.features.table.rows import feature_names, table_rows
from extraction.genuine.estimator import VerdictEstimator
from extraction.genuine.trees import Trees
from extraction.tables.table import Table


class Default(VerdictEstimator):
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def features(self, tables: Sequence[Table]) -> Array:
        return table_rows(tables)

    def importances(self) -> dict[str, float]:
        """Each feature's share in the model's decisions, largest first."""
        shares = zip(feature_names(), self.importances_.tolist(), strict=True)
        return dict(sorted(shares, key=lambda share: -share[1]))

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        forest = ExtraTreesClassifier(60, max_features=0.3, random_state=self.seed)
        forest.fit(rows, genuine)
        self.trees_ = Trees.from_forest(forest.estimators_)
        self.importances_ = forest.feature_importances_

    def _probability(self, rows: Array) -> Array:
        return np.clip(self.trees_.predict(rows), 0, 1)
