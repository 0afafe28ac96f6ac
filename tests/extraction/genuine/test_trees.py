from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

from extraction.genuine.trees import Trees

RANDOM = np.random.default_rng(0)
ROWS = RANDOM.integers(0, 9, (700, 6)).astype(np.float32) / 7
CLASSES = ROWS[:, 0] + RANDOM.normal(size=700) > ROWS[:, 1]


@pytest.fixture(scope="module")
def forest():
    return RandomForestClassifier(7, random_state=0).fit(ROWS[:400], CLASSES[:400])


def test_a_forest_predicts_as_in_scikit_learn(forest):
    trees = Trees.from_forest(forest.estimators_)

    assert trees.predict(ROWS) == pytest.approx(forest.predict_proba(ROWS)[:, 1])


def test_boosting_predicts_as_in_scikit_learn():
    booster = HistGradientBoostingClassifier(max_iter=9).fit(ROWS[:400], CLASSES[:400])

    trees = Trees.from_boosting(booster).scaled(2, 1)

    assert trees.predict(ROWS) == pytest.approx(2 * booster.decision_function(ROWS) + 1)


def test_damaged_trees_raise_and_read_no_foreign_memory(forest):
    trees = Trees.from_forest(forest.estimators_)

    with pytest.raises(IndexError):
        replace(trees, children=trees.children + 10**9).predict(ROWS)
