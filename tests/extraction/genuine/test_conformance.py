"""One contract, which every method passes. The visual ones run where PyTorch is installed."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from extraction.errors import TablegoldError
from extraction.genuine.methods import METHODS, VISUAL, make_estimator, missing_for_pixels
from extraction.pipeline.model_files import Model, model_bytes, model_from_bytes
from extraction.rendering.renderer import rendered
from tests.extraction.genuine.samples import labelled, table_of

AVAILABLE = [name for name in METHODS if name not in VISUAL or not missing_for_pixels()]
ODD = [
    "<table></table>",
    "<table><tr></tr></table>",
    "<table><tr><td></table>",
    "<table><tr><td rowspan=9 colspan=90>𝔁 = 😀<td><table><tr><td>価格<td>٣</table></table>",
    "<table hidden><caption>Only a caption</caption></table>",
]


@pytest.fixture(scope="module")
def samples():
    tables, verdicts, sites = labelled(32)
    tables += map(table_of, ODD)
    if not missing_for_pixels():
        tables = rendered(tables, screenshots=True)
    return tables, verdicts, sites


@pytest.fixture(scope="module", params=AVAILABLE)
def fitted(request, samples, visual_cache):
    name, (tables, verdicts, sites) = request.param, samples
    estimator = make_estimator(name, **({"size": 64, "epochs": 1} if name in VISUAL else {}))
    assert estimator.fit(tables[:24], verdicts[:24], sites[:24]) is estimator
    return name, estimator


def test_it_tells_unseen_tables_apart(fitted, samples):
    tables, verdicts, _ = samples

    errors = (fitted[1].predict(tables[24:32]) != verdicts[24:]).sum()

    # The networks see only 64 pixels a side here.
    assert errors <= (2 if fitted[0] in VISUAL else 0)


def test_any_table_gets_probabilities_that_agree_with_its_verdict(fitted, samples):
    tables = samples[0][24:]

    probabilities = fitted[1].predict_proba(tables)

    assert probabilities.shape == (len(tables), 2)
    assert probabilities.min() >= 0
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert (fitted[1].predict(tables) == (probabilities[:, 1] > 0.5)).all()
    assert fitted[1].predict_proba([]).shape == (0, 2)


def test_a_clone_fitted_on_rows_gives_the_same_answers_in_any_batch(fitted, samples):
    tables, verdicts, sites = samples
    rows = fitted[1].features(tables)

    again = clone(fitted[1]).fit(rows[:24], verdicts[:24], sites[:24])

    singly = np.vstack([again.predict_proba([table]) for table in tables[30:]])
    assert singly == pytest.approx(fitted[1].predict_proba(rows[30:]), abs=1e-5)


def test_it_survives_a_model_file(fitted, samples):
    name, estimator = fitted

    loaded = model_from_bytes(model_bytes(Model("genuine", name, estimator))).estimator

    assert (loaded.predict_proba(samples[0]) == estimator.predict_proba(samples[0])).all()


def test_one_class_gets_a_plain_message(fitted, samples):
    with pytest.raises(TablegoldError, match="2 genuine and 0 layout"):
        clone(fitted[1]).fit(samples[0][:2], [True, True])


def test_one_table_of_each_kind_from_one_site_is_enough(fitted, samples):
    model = clone(fitted[1]).fit(samples[0][:2], [True, False], ["one", "one"])

    assert np.isfinite(model.predict_proba(samples[0][:4])).all()


def test_it_predicts_unfitted_only_if_it_needs_no_gold(fitted, samples):
    fresh = clone(fitted[1])
    if fresh.needs_gold:
        with pytest.raises(NotFittedError):
            fresh.predict(samples[0][:2])
    else:
        assert fresh.predict(samples[0][:2]).tolist() == [True, False]


def test_an_unknown_method_or_setting_is_named():
    with pytest.raises(TablegoldError, match="'forest' is no method"):
        make_estimator("forest")
    with pytest.raises(TablegoldError, match="no setting named depth"):
        make_estimator("wdc", depth=3)


def test_listing_methods_and_running_the_starter_load_no_heavy_library():
    script = (
        "import sys, extraction.genuine.methods, extraction.genuine.starter as s;"
        "from tests.extraction.genuine.samples import labelled;"
        "s.starter_model().predict(labelled(2)[0]);"
        "print({'sklearn', 'scipy', 'selenium', 'torch'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
