import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from extraction.evaluation.intervals import bootstrap_interval
from extraction.evaluation.scores import label_f1, score_roles, score_verdicts, wholly_right


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40))
def test_verdict_scores_match_scikit_learn(pairs):
    gold, predicted = zip(*pairs, strict=True)
    expected = metrics.precision_recall_fscore_support(
        gold, predicted, average="binary", zero_division=1
    )

    scores = score_verdicts(gold, predicted)

    assert (scores.precision, scores.recall, scores.f1) == pytest.approx(expected[:3])
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(gold, predicted))


def test_only_gold_labels_and_values_are_scored():
    gold, predicted = ["LLVV", "N.VV", "LV", ""], ["LVLV", "LLVV", "LN", ""]

    assert label_f1(gold, predicted).tolist() == [0.5, 1, 1, 1]
    assert wholly_right(gold, predicted).tolist() == [False, True, False, True]


def test_role_scores_are_means_over_tables_and_pooled():
    scores = score_roles(["LLVV", "LVVVVV"], ["LVLV", "LVVVVV"])

    assert (scores.f1, scores.value_f1, scores.wholly_right) == (0.75, 0.75, 0.5)
    assert (scores.pooled_f1, scores.accuracy) == pytest.approx((2 / 3, 0.8))


def test_roles_of_another_shape_are_refused():
    with pytest.raises(ValueError, match="numbers of slots"):
        score_roles(["LV", "L"], ["L", "VL"])


@pytest.mark.parametrize("decimals", [0, 6])
def test_the_interval_matches_scipy_with_few_distinct_terms_or_many(decimals):
    sample = np.random.default_rng(0).uniform(0, 9, 400).round(decimals)
    expected = stats.bootstrap([sample], np.mean, method="percentile", rng=0).confidence_interval

    interval = bootstrap_interval(sample[:, None], lambda sums: sums[:, 0] / 400)

    assert interval == pytest.approx(tuple(expected), abs=0.04)


def test_errors_that_cluster_in_sites_widen_the_interval():
    gold, predicted = [True] * 200, [False] * 40 + [True] * 160
    by_table = score_verdicts(gold, predicted).interval
    by_site = score_verdicts(gold, predicted, np.arange(200) // 20).interval

    assert by_site[0] < by_table[0] < by_table[1] < by_site[1]


def test_one_site_gives_no_interval():
    assert score_verdicts([True, False], [True, True], ["a", "a"]).interval is None
