"""Hurst's experiments: DOM features against geometric ones, under four learners."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB
from sklearn.tree import DecisionTreeClassifier

from extraction.features.published.hurst import dom_rows, geometry_rows
from extraction.features.table.groups import Array
from extraction.genuine.estimator import VerdictEstimator, genuine_probability
from extraction.genuine.trees import Trees
from extraction.genuine.winnow import Winnow
from extraction.tables.table import Table

FEATURE_SETS = {"dom": [dom_rows], "geometry": [geometry_rows], "both": [dom_rows, geometry_rows]}


class Hurst(VerdictEstimator):
    def __init__(self, feature_set: str = "geometry", learner: str = "winnow", seed: int = 0):
        self.feature_set = feature_set
        self.learner = learner
        self.seed = seed

    def features(self, tables: Sequence[Table]) -> Array:
        return np.hstack([rows(tables) for rows in FEATURE_SETS[self.feature_set]])

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        learners = {
            "bayes": BernoulliNB(),
            "maxent": LogisticRegression(max_iter=1000),
            "tree": DecisionTreeClassifier(criterion="entropy", random_state=self.seed),
            "winnow": Winnow(random_state=self.seed),
        }
        model = learners[self.learner].fit(rows, genuine)
        self.model_ = Trees.from_forest([model]) if self.learner == "tree" else model

    def _probability(self, rows: Array) -> Array:
        return genuine_probability(self.model_, rows)
