import numpy as np
import pytest

from extraction.features.table.rows import feature_names, table_rows
from extraction.genuine.default import Default
from extraction.genuine.types import learn_types
from tests.extraction.genuine.samples import genuine_markup, labelled, table_of


def framed(number):
    return table_of(f"<table><tr><td>Figures<td>{genuine_markup(number)}</table>")


@pytest.fixture(scope="module")
def gold():
    tables, verdicts, sites = labelled(160)
    return table_rows(tables), np.array(verdicts), sites


def test_probabilities_follow_how_often_the_gold_agrees(gold):
    rows, verdicts, sites = gold
    noisy = verdicts ^ (np.random.default_rng(0).random(160) < 0.2)
    unseen = table_rows(labelled(100, first=1000)[0])

    plain, calibrated = (Default(calibrate=c).fit(rows, noisy, sites) for c in (False, True))

    assert calibrated.predict_proba(unseen).max(axis=1).mean() == pytest.approx(0.78, abs=0.07)
    assert (calibrated.predict(unseen) == plain.predict(unseen)).all()


def test_the_names_of_sites_change_nothing(gold):
    rows, verdicts, sites = gold

    first, second = (
        Default().fit(rows, verdicts, names) for names in (sites, [site[::-1] for site in sites])
    )

    assert (first.predict_proba(rows) == second.predict_proba(rows)).all()


def test_importances_are_shares_of_named_features(gold):
    shares = Default(calibrate=False).fit(*gold).importances()

    assert set(shares) == set(feature_names())
    assert sum(shares.values()) == pytest.approx(1)
    assert shares["inside a form"] == pytest.approx(0, abs=1e-9)


def test_frames_are_layout_until_the_gold_says_otherwise():
    tables, verdicts, _ = labelled(20)
    frames = [framed(number) for number in range(9)]

    on_leaves = Default().fit(tables, verdicts)
    on_frames = Default().fit(tables + frames[1:], verdicts + [True] * 8)

    assert on_leaves.predict(frames[:1]).tolist() == [False]
    assert on_frames.predict(frames[:1]).tolist() == [True]


def test_types_are_learned_only_from_enough_gold():
    def vertical(number):
        facts = f"<tr><th>Founded:<td>{number}<tr><th>Motto:<td>By sea and by land"
        return table_of(f"<table>{facts}</table>")

    tables = [table_of(genuine_markup(n)) for n in range(51)] + [vertical(n) for n in range(51)]
    types = [None] + ["horizontal"] * 50 + ["vertical"] * 50 + [None]

    assert learn_types(tables[:60], types[:60]) is None
    assert learn_types(tables, ["matrix"] * 102) is None
    assert learn_types(tables, types).predict([tables[0], tables[-1]]) == ["horizontal", "vertical"]


def test_the_type_from_the_roles_stands_unless_the_gold_is_clear():
    tables = [table_of(genuine_markup(number)) for number in range(120)]
    wide = [table.grid.shape[1] > 2 for table in tables]
    clear = learn_types(tables, ["matrix" if each else "horizontal" for each in wide])
    vague = learn_types(tables[1:], ["matrix", "horizontal"] * 59 + ["matrix"])

    assert clear.predict([tables[wide.index(True)]], ["vertical"]) == ["matrix"]
    assert vague.predict(tables[:1], ["vertical"]) == ["vertical"]
