import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extraction.evaluation.folds import random_folds, site_folds, splits


@given(st.lists(st.tuples(st.sampled_from("abcdefgh"), st.booleans()), min_size=1))
def test_each_table_is_tested_once_by_a_model_that_never_saw_its_site(tables):
    sites, verdicts = map(np.array, zip(*tables, strict=True))

    folds = list(splits(site_folds(sites, verdicts=verdicts)))

    assert len(folds) == min(5, len(set(sites)))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(tables)))
    assert all(set(sites[train]).isdisjoint(sites[test]) for train, test in folds)


def test_rare_genuine_tables_are_spread_over_the_folds():
    verdicts = np.arange(100) < 5

    for folds in (site_folds(range(100), verdicts=verdicts), random_folds(verdicts, 5)):
        assert sorted(folds[verdicts]) == [0, 1, 2, 3, 4]
        assert np.bincount(folds).tolist() == [20] * 5
