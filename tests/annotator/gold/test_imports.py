"""Imported labels, against each other, against judges and against decisions."""

import pytest

from annotator.gold.adjudication import decide, exclude_table, listed_tables
from annotator.gold.choices import exclude_judge
from annotator.gold.settling import settle
from annotator.judging.answers import Answer, imported_round, store_answers
from extraction.labels import Labels
from tests.annotator.gold.steps import (
    GENUINE,
    HEADED,
    LAYOUT,
    MATRIX,
    all_say,
    import_labels,
    roles,
    say,
    state,
    unqueued_table,
)
from tests.annotator.tables import add_tables

UNTYPED = roles(HEADED.roles, None)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([UNTYPED], (UNTYPED, "imported")),
        ([GENUINE, HEADED], (HEADED, "imported")),
        ([Labels(True, "horizontal"), UNTYPED], (HEADED, "imported")),
        ([roles("LLL......"), roles("..LVVVVVV")], (HEADED, "imported")),
        ([GENUINE, LAYOUT], "disputed"),
        ([HEADED, roles("LLLLVVVVV")], "disputed"),
        ([HEADED, Labels(True, "matrix")], "disputed"),
    ],
)
def test_imports_join_unless_they_conflict(project, labels, expected, order):
    table = unqueued_table(project)
    for each in labels[::order]:
        import_labels(table, each)
    assert state(table) == expected


def test_imports_that_differ_only_in_an_empty_cell_keep_the_first(project):
    [table] = add_tables(project, ["<table><tr><td><td>b<tr><td>c<td>1</table>"], queue=False)
    for codes in (".LLV", "VLLV", "LLLV"):
        import_labels(table, roles(codes))
    assert state(table) == (roles(".LLV"), "imported")


def test_assisted_gold_stays_assisted_until_other_labels_bear_it_out(project):
    table = unqueued_table(project)
    import_labels(table, HEADED, "assisted")
    import_labels(table, GENUINE, "unanimous")
    assert state(table) == (HEADED, "assisted")
    import_labels(table, HEADED, "adjudicated")
    assert state(table) == (HEADED, "imported")


def test_the_projects_own_export_is_no_evidence_for_its_gold(project, judges, table):
    all_say(judges, table, HEADED, HEADED, reason="model")
    import_labels(table, HEADED, "unanimous")
    assert not project.gold.get().representative

    exclude_judge(judge=judges[0])
    assert state(table) == "judging"


def test_an_import_never_replaces_the_judges_gold(judges, table):
    all_say(judges, table, HEADED, HEADED)
    import_labels(table, HEADED)
    assert state(table) == (HEADED, "unanimous")
    import_labels(table, MATRIX)
    assert state(table) == "disputed"


def test_the_first_judge_who_contradicts_an_import_disputes_it(judges, table):
    import_labels(table, HEADED)
    say(judges[0], table, LAYOUT)
    assert state(table) == "disputed"


def test_judges_add_roles_to_an_imported_verdict_once_the_overlap_is_full(judges, table):
    import_labels(table, GENUINE)
    say(judges[0], table, HEADED)
    assert state(table) == (GENUINE, "imported")
    say(judges[1], table, HEADED)
    assert state(table) == (HEADED, "unanimous")


def test_an_import_does_not_settle_a_dispute(judges, table):
    all_say(judges, table, HEADED, LAYOUT)
    import_labels(table, HEADED)
    assert state(table) == "disputed"


def test_a_decision_stands_against_a_later_import_and_gets_a_second_look(project, owner, table):
    import_labels(table, LAYOUT)
    decide(member=owner, table=table, labels=HEADED)
    assert not listed_tables(project, "second-look")

    import_labels(table, MATRIX)
    assert state(table) == (HEADED, "adjudicated")
    assert list(listed_tables(project, "second-look")) == [table]

    decide(member=owner, table=table, labels=HEADED)
    assert not listed_tables(project, "second-look")


def test_an_import_adds_roles_to_a_decided_verdict(owner, table):
    decide(member=owner, table=table, labels=GENUINE)
    import_labels(table, HEADED)
    assert state(table) == (HEADED, "imported")


def test_an_excluded_table_stays_excluded(owner, table):
    exclude_table(member=owner, table=table, reason="Personal data")
    import_labels(table, HEADED)
    assert state(table) == "excluded"


def test_excluding_an_imported_judge_leaves_the_other_as_single(project):
    table = unqueued_table(project)
    good, bad = (project.members.create(name=name) for name in "ab")
    answers = [Answer(table.pk, good.pk, GENUINE), Answer(table.pk, bad.pk, LAYOUT)]
    store_answers(round=imported_round(project), answers=answers)
    settle(project=project, table_ids=[table.pk])
    assert state(table) == "disputed"
    exclude_judge(judge=bad)
    assert state(table) == (GENUINE, "single")
