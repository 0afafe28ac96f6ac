"""What every method for roles must do."""

import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone

from extraction.errors import TablegoldError
from extraction.pipeline.model_files import Model, model_bytes, model_from_bytes
from extraction.roles.methods import METHODS, make_estimator
from tests.extraction.roles.samples import made_up_gold, table_from, table_of

every_method = pytest.mark.parametrize("method", METHODS)
learners = pytest.mark.parametrize("method", ["quantum", "classifier"])

ODD_TABLES = (
    "<table></table>",
    "<table><tr></tr></table>",
    "<table><tr><td></td><td></td></tr></table>",
    "<table><tr><td>alone</td></tr></table>",
    "<table><tr><td>same<td>same<td>same</table>",
    "<table><tr><td colspan=3>only a title<tr><td><td><td></table>",
    "<table><tr><td>a<td>b<td>c<tr><td>ragged</table>",
    "<table><tr><td>a<td rowspan=2>b<tr><td colspan=2>overlapping</table>",
    "<table><tr><td>outer<td><table><tr><td>inner</table><tr><td>x<td>y</table>",
    "<table><tr><th>الاسم<th>数量<tr><td>😀<td>१२३</table>",
    '<table><tr><td style="padding:;color:#zz;font-size:1e99px" bgcolor>a<td><font size=x></table>',
)


def new(method):
    return make_estimator(method, **({"search_tables": 3} if method == "luperq" else {}))


@cache
def fitted(method):
    return new(method).fit(*made_up_gold(24))


def check_answers(estimator, tables):
    answers = zip(tables, estimator.predict(tables), estimator.predict_proba(tables), strict=True)
    for table, roles, chances in answers:
        assert chances.shape == table.grid.shape
        assert ((chances >= 0) & (chances <= 1)).all()
        assert roles == "".join("L" if chance > 0.5 else "V" for chance in chances.flat)
        assert roles == "".join(roles[anchor] for anchor in table.grid.anchors())


@every_method
def test_odd_tables_get_a_role_for_each_slot(method):
    check_answers(fitted(method), [table_of(markup) for markup in ODD_TABLES])


cells = st.builds(
    "<{} rowspan={} colspan={}>{}".format,
    st.sampled_from(["td", "th"]),
    st.sampled_from([1, 1, 1, 2, 3]),
    st.sampled_from([1, 1, 1, 2, 20]),
    st.text(st.characters(exclude_characters="<", exclude_categories=["Cs"]), max_size=6),
)


@settings(max_examples=30)
@given(st.lists(st.lists(cells, max_size=4).map("".join), max_size=5))
def test_any_table_gets_a_role_for_each_slot(rows):
    table = table_of("<table>" + "".join(f"<tr>{row}" for row in rows))
    for method in METHODS:
        check_answers(fitted(method), [table])


@every_method
def test_no_tables_give_no_answers(method):
    assert fitted(method).predict([]) == []


@every_method
def test_an_answer_does_not_depend_on_the_other_tables(method):
    tables = made_up_gold(40, seed=1)[0]
    estimator = fitted(method)
    assert estimator.predict(tables) == [estimator.predict([table])[0] for table in tables]


@every_method
def test_a_clone_fitted_on_the_same_gold_gives_the_same_probabilities(method):
    tables = made_up_gold(4, seed=1)[0]
    again = clone(fitted(method)).fit(*made_up_gold(24))
    np.testing.assert_equal(again.predict_proba(tables), fitted(method).predict_proba(tables))


@every_method
def test_a_saved_model_gives_the_same_probabilities(method):
    tables = made_up_gold(4, seed=1)[0]
    loaded = model_from_bytes(model_bytes(Model("roles", method, fitted(method)))).estimator
    np.testing.assert_equal(loaded.predict_proba(tables), fitted(method).predict_proba(tables))


@every_method
def test_it_predicts_unfitted_unless_it_needs_gold(method):
    estimator, table = new(method), table_from("*Port|*Depth", "Riga|12")
    if estimator.needs_gold:
        with pytest.raises(TablegoldError, match="learns from gold"):
            estimator.predict([table])
    else:
        check_answers(estimator, [table])


@every_method
def test_one_table_is_enough_to_fit(method):
    table = table_from("Port|Depth", "Riga|12")
    check_answers(new(method).fit([table], ["LLVV"]), [table])


@every_method
def test_roles_of_the_wrong_size_are_refused(method):
    with pytest.raises(TablegoldError, match="3 roles do not fit a 2 x 2 grid"):
        new(method).fit([table_from("a|b", "c|d")], ["LLV"])


@learners
@pytest.mark.parametrize("stubs", ["L", "V"])
def test_a_learner_follows_the_guideline_of_its_gold(method, stubs):
    tables, roles, _ = made_up_gold(10, seed=1, stubs=stubs)
    assert new(method).fit(*made_up_gold(24, stubs=stubs)).predict(tables) == roles


@learners
def test_neither_and_unjudged_slots_teach_nothing(method):
    tables, roles, sites = made_up_gold(8)
    first, second = (
        new(method).fit(tables, [gold[:-1] + code for gold in roles], sites) for code in "N."
    )
    np.testing.assert_equal(first.predict_proba(tables), second.predict_proba(tables))


@learners
def test_gold_without_labels_is_refused(method):
    with pytest.raises(TablegoldError, match="No cell of the gold is a label"):
        new(method).fit([table_from("a|b", "c|d")], ["VVVV"])


def test_the_classifier_says_which_features_mattered():
    assert sum(fitted("classifier").importances().values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("method", "roles"),
    [("th", "VVVVVLVVV"), ("first-row", "VVVLLLVVV"), ("first-row-and-column", "VLVLLLVLV")],
)
def test_baselines_pass_over_blank_lines(method, roles):
    assert make_estimator(method).predict([table_from("||", "|a|*b", "|c|d")]) == [roles]


def test_unknown_methods_and_settings_are_named():
    with pytest.raises(TablegoldError, match="'magic' is no method"):
        make_estimator("magic")
    with pytest.raises(TablegoldError, match="no setting named tau"):
        make_estimator("quantum", tau=1)


def test_untrained_quantum_loads_none_of_the_slow_libraries():
    script = (
        "import sys; from extraction.roles.methods import make_estimator;"
        "from tests.extraction.roles.samples import table_from;"
        "make_estimator('quantum').predict([table_from('a|b', '1|2')]);"
        "print(*{'sklearn', 'scipy', 'pandas', 'dwave.cloud'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
