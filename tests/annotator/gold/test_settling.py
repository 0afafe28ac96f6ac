"""What judges' answers come to, under the default rule."""

import pytest

from annotator.gold.adjudication import listed_tables
from annotator.gold.resettling import resettle
from annotator.gold.settling import settle
from annotator.judging.exposure import record_exposure
from annotator.models import Gold
from annotator.workflows.projects import create_project
from annotator.workflows.submitting import skip
from extraction.labels import Labels
from tests.annotator.gold.steps import (
    GENUINE,
    HEADED,
    LAYOUT,
    MATRIX,
    all_say,
    hand,
    new_round,
    roles,
    say,
    state,
    unqueued_table,
)
from tests.annotator.judging.work import main_round
from tests.annotator.tables import add_tables


@pytest.mark.parametrize(
    ("opinions", "expected"),
    [
        ([HEADED], "judging"),
        ([HEADED, HEADED], (HEADED, "unanimous")),
        ([LAYOUT, LAYOUT], (LAYOUT, "unanimous")),
        ([HEADED, LAYOUT], "disputed"),
        ([HEADED, MATRIX], "disputed"),
        ([HEADED, roles(HEADED.roles, "other")], "disputed"),
        ([HEADED, GENUINE], (HEADED, "single")),
        ([HEADED, roles("LLL......")], (HEADED, "single")),
        ([HEADED, HEADED, LAYOUT], "disputed"),
    ],
)
def test_answers_of_a_round_of_two(judges, table, opinions, expected):
    all_say(judges, table, *opinions)
    assert state(table) == expected


def test_two_of_three_judges_are_not_yet_unanimous(project, judges, table):
    main_round(project, overlap=3)
    all_say(judges, table, HEADED, HEADED)
    assert state(table) == "judging"


def test_one_judge_makes_single_gold(project, judges, table):
    main_round(project, overlap=1)
    say(judges[0], table, HEADED)
    assert state(table) == (HEADED, "single")


def test_a_revision_reopens_gold_and_can_restore_it(judges, table):
    all_say(judges, table, HEADED, HEADED)
    say(judges[1], table, LAYOUT)
    assert state(table) == "disputed"
    say(judges[1], table, HEADED)
    assert state(table) == (HEADED, "unanimous")


def test_giving_in_after_seeing_the_other_answer_is_not_unanimity(judges, table):
    all_say(judges, table, HEADED, LAYOUT)
    record_exposure(member=judges[1], table_ids=[table.pk], shown="answer")
    say(judges[1], table, HEADED)
    assert state(table) == (HEADED, "assisted")


@pytest.mark.parametrize(("assisted", "origin"), [([1, 1], "assisted"), ([1, 0], "single")])
def test_assisted_answers_are_no_witnesses(judges, table, assisted, origin):
    for judge, helped in zip(judges, assisted, strict=False):
        say(judge, table, HEADED, assisted=bool(helped))
    assert state(table) == (HEADED, origin)


def test_roles_that_only_an_assisted_judge_gave_are_assisted(judges, table):
    say(judges[0], table, GENUINE)
    say(judges[1], table, HEADED, assisted=True)
    assert state(table) == (HEADED, "assisted")


def test_empty_cells_are_never_disputed(project, judges):
    [table] = add_tables(project, ["<table><tr><td><td>b<tr><td>c<td>1</table>"])
    all_say(judges, table, roles("LLLV", "matrix"), roles("VLLV", "matrix"))
    assert state(table) == (roles("LLLV", "matrix"), "unanimous")


def test_a_spanning_cell_weighs_as_one_in_the_queue(project, judges):
    wide, plain = add_tables(
        project,
        [
            "<table><tr><td colspan=3>a<tr><td>b<td>c<td>d</table>",
            "<table><tr><td>a<td>x<td>y<tr><td>b<td>c<td>d</table>",
        ],
    )
    all_say(judges, wide, roles("LLLVVV"), roles("VVVVVV"))
    all_say(judges, plain, roles("LLVVVV"), roles("VVVVVV"))
    assert list(listed_tables(project)) == [plain, wide]


def test_the_worst_disagreement_comes_first(project, judges):
    type, cell, verdict, cells = add_tables(project, 4)
    all_say(judges, type, HEADED, roles(HEADED.roles, "other"))
    all_say(judges, cell, HEADED, roles("LLLLVVVVV"))
    all_say(judges, verdict, HEADED, LAYOUT)
    all_say(judges, cells, HEADED, roles("VVVLLLLLL"))
    assert list(listed_tables(project)) == [verdict, cells, cell, type]


def test_a_flag_disputes_the_table_until_it_is_taken_back(judges, table):
    say(judges[0], table, Labels(), flagged=True)
    say(judges[1], table, HEADED)
    assert state(table) == "disputed"
    say(judges[0], table, HEADED)
    assert state(table) == (HEADED, "unanimous")


def test_a_hidden_check_never_changes_gold_but_its_flag_asks_for_a_look(project, judges, table):
    all_say(judges, table, HEADED, HEADED)
    say(judges[2], table, LAYOUT, reason="check", flagged=True)
    assert state(table) == (HEADED, "unanimous")
    assert list(listed_tables(project, "second-look")) == [table]


def test_a_skipped_table_waits_until_nobody_is_left(project, judges, table):
    say(judges[0], table, HEADED)
    seen = []
    for judge in judges[1:]:
        skip(member=judge, assignment_id=hand(judge, table).pk, reason="Unreadable")
        seen.append((state(table), listed_tables(project, "waiting").count()))
    assert seen == [("judging", 1), ("judging", 1), ("disputed", 0)]


def test_a_pilot_stays_out_of_the_gold(project, judges, table):
    apart = unqueued_table(project)
    all_say(judges, apart, HEADED, HEADED, round=new_round(apart, kind="pilot"))
    assert state(apart) == "unsampled"

    all_say(judges, table, HEADED, HEADED)
    all_say(judges, table, LAYOUT, LAYOUT, round=new_round(table, kind="pilot"))
    assert state(table) == (HEADED, "unanimous")


def test_a_superseding_round_starts_afresh(judges, table):
    all_say(judges, table, HEADED, HEADED)
    later = new_round(table)
    assert state(table) == "judging"
    all_say(judges, table, MATRIX, MATRIX, round=later)
    say(judges[0], table, LAYOUT)
    assert state(table) == (MATRIX, "unanimous")


def test_a_round_that_does_not_supersede_adds_judges_and_counts_each_once(project, judges, table):
    main_round(project, overlap=1)
    say(judges[0], table, HEADED)
    later = new_round(table, supersedes=False, overlap=3)
    say(judges[0], table, HEADED, later)
    assert state(table) == (HEADED, "single")
    say(judges[1], table, HEADED, later)
    assert state(table) == (HEADED, "unanimous")
    say(judges[2], table, LAYOUT, later)
    assert state(table) == "disputed"


def test_a_second_look_does_not_make_a_models_pick_representative(project, judges, table):
    [drawn] = add_tables(project)
    all_say(judges, drawn, HEADED, HEADED)
    all_say(judges, table, HEADED, HEADED, reason="model")
    all_say(judges, table, HEADED, HEADED, round=new_round(table))
    assert dict(Gold.objects.values_list("table", "representative")) == {
        drawn.pk: True,
        table.pk: False,
    }


def test_a_project_of_tables_only_does_not_dispute_cells(project, judges, table):
    all_say(judges, table, HEADED, MATRIX)
    project.task = "tables"
    project.save()
    resettle(project=project)
    assert state(table) == (GENUINE, "unanimous")


def test_gold_that_does_not_change_keeps_its_time(project, judges, table):
    all_say(judges, table, HEADED, HEADED)
    before = Gold.objects.get().settled
    assert settle(project=project, table_ids=[table.pk, table.pk]) == {"gold": 1}
    assert Gold.objects.get().settled == before


def test_another_projects_table_is_left_alone(table):
    assert settle(project=create_project(name="Other"), table_ids=[table.pk]) == {}


@pytest.mark.parametrize("count", [1, 40])
def test_the_queries_do_not_grow_with_the_tables(project, judges, django_assert_num_queries, count):
    tables = add_tables(project, count)
    for table in tables:
        all_say(judges, table, HEADED, MATRIX)
    with django_assert_num_queries(8):
        settle(project=project, table_ids=[table.pk for table in tables])
