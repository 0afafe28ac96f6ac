"""The statistics against other implementations, on generated answers."""

from dataclasses import replace
from itertools import combinations

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import fleiss_kappa
from statsmodels.stats.proportion import proportion_confint

from annotator.agreement.dawid_skene import fit_dawid_skene
from annotator.agreement.figures import figures_of, specific_agreement
from annotator.agreement.judges import judge_figures, pairs_of
from annotator.agreement.quality import wilson_interval
from annotator.agreement.ratings import Ratings
from annotator.agreement.reliability import Reliability
from annotator.agreement.summary import summarise
from annotator.agreement.tallies import tally

MISSING = -1
CLASSES = ("label", "value", "neither")


def sheets(least=MISSING):
    """Judges by units."""
    shapes = st.tuples(st.integers(2, 5), st.integers(2, 12))
    return arrays(np.int64, shapes, elements=st.integers(least, 2), fill=st.nothing())


def ratings_of(sheet, units_a_table=1):
    sheet = np.array(sheet)
    judge, unit = np.nonzero(sheet != MISSING)
    table = np.arange(sheet.shape[1]) // units_a_table
    return Ratings(
        unit, judge, sheet[judge, unit], CLASSES, table, table[-1] + 1, np.ones_like(table)
    )


def figures(sheet, **options):
    return figures_of(tally(ratings_of(sheet, **options)))


def package_alpha(sheet):
    shared = sheet[:, (sheet != MISSING).sum(axis=0) >= 2]
    if len(set(shared.flat) - {MISSING}) < 2:
        return None
    data = np.where(sheet == MISSING, np.nan, sheet)
    return pytest.approx(krippendorff.alpha(data, level_of_measurement="nominal"), abs=1e-9)


@given(sheets())
def test_alpha_is_the_packages(sheet):
    assert figures(sheet).alpha == package_alpha(sheet)


@given(sheets(least=0))
def test_fleiss_kappa_is_that_of_statsmodels(sheet):
    assume(len(set(sheet.flat)) > 1)
    expected = fleiss_kappa(ratings_of(sheet).counts)
    assert figures(sheet).fleiss_kappa == pytest.approx(expected, abs=1e-9)


@given(sheets())
def test_cohens_kappa_is_that_of_scikit_learn(sheet):
    expected = {}
    for first, second in combinations(range(len(sheet)), 2):
        a, b = sheet[[first, second]][:, (sheet[[first, second]] != MISSING).all(axis=0)]
        if len(a):
            varies = len({*a, *b}) > 1
            kappa = pytest.approx(cohen_kappa_score(a, b), abs=1e-9) if varies else None
            expected[first, second] = kappa
    found = pairs_of(ratings_of(sheet))
    assert {(pair.first, pair.second): pair.cohen_kappa for pair in found} == expected


@given(sheets())
def test_alpha_without_a_judge_is_alpha_of_the_others(sheet):
    ratings = ratings_of(sheet)
    for each in judge_figures(ratings, tally(ratings)):
        assert each.alpha_without == package_alpha(np.delete(sheet, each.judge, axis=0))


@given(sheets(), st.data())
def test_a_weight_stands_for_that_many_cells(sheet, data):
    weight = data.draw(arrays(np.int64, sheet.shape[1], elements=st.integers(1, 4)))
    weighted = replace(ratings_of(sheet, units_a_table=99), weight=weight)
    repeated = ratings_of(np.repeat(sheet, weight, axis=1), units_a_table=99)

    def numbers(ratings):
        summary = summarise(ratings, tally(ratings), "cell", range(5))
        lists = [row for name in ("classes", "by_judge", "pairs") for row in summary.pop(name)]
        return [value for row in [summary, *lists] for value in row.values()]

    assert numbers(weighted) == pytest.approx(numbers(repeated), abs=1e-9)
    if len(weighted.unit):
        fits = [fit_dawid_skene(each).confusions for each in (weighted, repeated)]
        assert fits[0] == pytest.approx(fits[1], abs=1e-6)


@given(sheets())
def test_a_figure_is_given_or_its_absence_explained(sheet):
    ratings = ratings_of(sheet)
    summary = summarise(ratings, tally(ratings), "table", "abcde")
    assert (summary["alpha"] is None) == (summary["undefined"] is not None)
    assert summary["alpha"] == package_alpha(sheet)


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ([[-1, -1], [-1, -1]], "no answers"),
        ([[0, 1], [-1, -1]], "only one judge"),
        ([[0, -1], [-1, 1]], "no table has answers from two judges"),
        ([[1, 1, 0], [1, 1, -1]], "every answer is “value”"),
    ],
)
def test_why_alpha_is_undefined(sheet, reason):
    ratings = ratings_of(sheet)
    assert reason in summarise(ratings, tally(ratings), "table", "ab")["undefined"]


def test_values_swamp_raw_agreement_but_not_that_on_labels():
    sheet = [[0, 0] + [1] * 18, [0, 1] + [1] * 18]
    found = figures(sheet, units_a_table=10)
    assert (found.raw_agreement, found.agreed_in_full, found.tables) == (0.95, 0.5, 2)
    assert specific_agreement(tally(ratings_of(sheet)))[:2] == pytest.approx([2 / 3, 36 / 37])


def test_the_interval_resamples_tables_so_repeated_cells_do_not_narrow_it():
    sheet = np.array([[0, 1] * 20, [0, 1] * 16 + [1, 0] * 4])
    repeated = np.repeat(sheet, 50, axis=1)
    by_table = figures(repeated, units_a_table=50).alpha_ci
    assert by_table == pytest.approx(figures(sheet).alpha_ci, abs=0.02)
    assert np.ptp(figures(repeated).alpha_ci) < np.ptp(by_table) / 5


def test_the_interval_holds_the_true_alpha_about_95_times_in_100():
    chance, hits = np.random.default_rng(0), 0
    for _ in range(150):
        truth = chance.integers(2, size=150)
        low, high = figures(truth ^ (chance.random((3, 150)) < 0.1)).alpha_ci
        hits += low <= 0.8**2 <= high
    assert 0.9 <= hits / 150 <= 0.99


@given(sheets())
def test_settling_weighs_votes_as_the_fit_does(sheet):
    assume((sheet != MISSING).any())
    fit = fit_dawid_skene(ratings_of(sheet))
    judges = {str(number): each.tolist() for number, each in enumerate(fit.confusions)}
    model = {"priors": fit.priors.tolist(), "typical": fit.typical.tolist(), "judges": judges}
    for answers, posteriors in zip(sheet.T, fit.posteriors, strict=True):
        votes = [(judge, CLASSES[said]) for judge, said in enumerate(answers) if said != MISSING]
        name, confidence = Reliability("cells", {"cells": model}).likeliest(votes)
        assert confidence == pytest.approx(posteriors.max())
        assert name in (CLASSES[posteriors.argmax()], None)


def test_a_rare_class_does_not_come_to_mean_one_judges_mistake():
    chance = np.random.default_rng(0)
    truth = chance.choice(3, 600, p=[0.96, 0.03, 0.01])
    sheet = np.where(chance.random((4, 600)) < [[0.02], [0.05], [0.08], [0.3]], 2, truth)
    sheet[chance.random((4, 600)).argsort(axis=0) < 2] = MISSING
    fit = fit_dawid_skene(ratings_of(sheet))
    assert fit.priors[2] < 0.05
    assert (fit.posteriors.argmax(axis=1) == truth).mean() > 0.97


@given(st.integers(1, 500).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_the_interval_of_an_accuracy_is_wilsons(counts):
    expected = proportion_confint(*counts, method="wilson")
    assert wilson_interval(*counts) == pytest.approx(expected, abs=1e-6)
