import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from extraction.evaluation.significance import McNemar, Rank, hommel, mcnemar, rank_methods


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=80))
def test_mcnemar_is_the_binomial_test_on_disagreements(pairs):
    pairs = [*pairs, (True, False)]
    first, second = pairs.count((True, False)), pairs.count((False, True))

    expected = stats.binomtest(first, first + second).pvalue

    assert mcnemar(*zip(*pairs, strict=True)) == McNemar(first, second, pytest.approx(expected))


def test_methods_that_never_disagree_do_not_differ():
    assert mcnemar([True, False], [True, False]) == McNemar(0, 0, 1.0)


def test_hommel_matches_statsmodels():
    random = np.random.default_rng(0)
    for size in range(1, 13):
        p_values = np.round(random.random(size) ** 3, 3)
        assert hommel(p_values) == pytest.approx(multipletests(p_values, method="hommel")[1])


def test_ranks_match_scipy():
    scores = np.round(np.random.default_rng(0).random((3, 40)) + np.c_[[0, 0.4, 0.2]], 1)
    ranks = stats.rankdata(-scores, axis=0).mean(axis=1)
    raw = 2 * stats.norm.sf((ranks[[2, 0]] - ranks[1]) / np.sqrt(3 * 4 / (6 * 40)))
    adjusted = multipletests(raw, method="hommel")[1]

    assert rank_methods(dict(zip("abc", scores, strict=True))) == [
        Rank("b", pytest.approx(ranks[1]), None),
        Rank("c", pytest.approx(ranks[2]), pytest.approx(adjusted[0])),
        Rank("a", pytest.approx(ranks[0]), pytest.approx(adjusted[1])),
    ]


def test_a_single_method_ranks_first():
    assert rank_methods({"a": [0.5, 1]}) == [Rank("a", 1.0, None)]
