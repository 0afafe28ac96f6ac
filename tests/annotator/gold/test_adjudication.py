import pytest

from annotator.gold.adjudication import decide, exclude_table, listed_tables, withdraw_decision
from annotator.gold.excerpts import Excerpt
from annotator.gold.history import history_of
from annotator.gold.versions import open_case
from annotator.judging.queue import next_assignments
from annotator.models import Decision, Exposure
from annotator.workflows.submitting import skip
from extraction.errors import TablegoldError
from extraction.grid import Grid
from extraction.labels import Labels
from tests.annotator.gold.steps import (
    GENUINE,
    HEADED,
    LAYOUT,
    MATRIX,
    all_say,
    hand,
    import_labels,
    new_round,
    roles,
    say,
    state,
)
from tests.annotator.judging.work import main_round, take


def test_a_decision_stands_until_an_adjudicator_changes_it(project, owner, judges, table):
    all_say(judges, table, HEADED, LAYOUT)
    decide(member=owner, table=table, labels=MATRIX)
    all_say(judges, table, LAYOUT, LAYOUT, round=new_round(table))
    assert state(table) == (MATRIX, "adjudicated")
    assert list(listed_tables(project, "second-look")) == [table]

    decide(member=owner, table=table, labels=HEADED)
    assert (state(table), listed_tables(project, "second-look").count()) == (
        (HEADED, "adjudicated"),
        0,
    )
    withdraw_decision(member=owner, table=table)
    assert (state(table), Decision.objects.count()) == ((LAYOUT, "unanimous"), 3)


@pytest.mark.parametrize(
    ("decided", "later", "listed"),
    [(HEADED, (HEADED, LAYOUT), 0), (HEADED, (MATRIX, LAYOUT), 1), (GENUINE, (HEADED, MATRIX), 1)],
)
def test_a_later_split_gets_a_second_look_unless_the_decision_answers_it(
    project, owner, judges, table, decided, later, listed
):
    decide(member=owner, table=table, labels=decided)
    all_say(judges, table, *later)
    assert state(table) == (decided, "adjudicated")
    assert listed_tables(project, "second-look").count() == listed


def test_judges_add_roles_to_a_decided_verdict(owner, judges, table):
    decide(member=owner, table=table, labels=GENUINE)
    all_say(judges, table, HEADED, HEADED)
    assert state(table) == (HEADED, "unanimous")


def test_an_excluded_table_costs_no_judge_any_time(owner, judges, table):
    exclude_table(member=owner, table=table, reason="Spam")
    assert (state(table), next_assignments(member=judges[0])) == ("excluded", [])
    withdraw_decision(member=owner, table=table)
    assert (state(table), take(judges[0]).table_id) == ("judging", table.pk)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda **at: decide(**at, labels=Labels()), "whether the table is genuine"),
        (lambda **at: decide(**at, labels=roles("LV")), "3 × 3"),
        (lambda **at: decide(**at, labels=Labels(False, None, "V" * 9)), "Only a genuine"),
        (lambda **at: decide(**at, labels=LAYOUT, note="\0"), "NUL"),
        (lambda **at: exclude_table(**at, reason=" "), "reason"),
        (withdraw_decision, "no decision"),
    ],
)
def test_a_faulty_decision_is_refused(owner, table, act, message):
    with pytest.raises(TablegoldError, match=message):
        act(member=owner, table=table)
    assert not Decision.objects.exists()


def test_a_decision_on_what_has_changed_since_is_refused(owner, new_member, judges, table):
    all_say(judges, table, HEADED, LAYOUT)
    basis = open_case(member=owner, table=table).basis
    decide(member=new_member("adjudicator"), table=table, labels=LAYOUT, basis=basis)
    with pytest.raises(TablegoldError, match="look at it again"):
        decide(member=owner, table=table, labels=HEADED, basis=basis)
    assert state(table) == (LAYOUT, "adjudicated")


def test_like_versions_are_one_and_the_best_supported_is_first(project, owner, judges, table):
    main_round(project, overlap=3)
    all_say(judges, table, MATRIX, HEADED, HEADED)
    import_labels(table, HEADED)
    case = open_case(member=owner, table=table)
    assert [(each.labels, each.judge_count, each.imports) for each in case.versions] == [
        (HEADED, 2, 1),
        (MATRIX, 1, 0),
    ]
    assert case.disputed == [3, 6]


@pytest.mark.parametrize("look", [open_case, history_of])
def test_seeing_anothers_answer_is_recorded_and_an_empty_table_is_not(owner, judges, table, look):
    look(member=owner, table=table)
    assert not Exposure.objects.exists()
    say(judges[0], table, HEADED)
    look(member=owner, table=table)
    say(owner, table, HEADED)
    assert state(table) == (HEADED, "single")


def test_the_history_has_who_did_what(owner, judges, table):
    skip(member=judges[2], assignment_id=hand(judges[2], table).pk, reason="Greek")
    all_say(judges, table, HEADED, LAYOUT)
    say(judges[0], table, MATRIX, flagged=True, comment="Unsure")
    decide(member=owner, table=table, labels=HEADED, note="Row stubs are values")

    events = history_of(table=table, member=owner)
    assert [(each.who, each.what, each.labels, each.note) for each in events] == [
        ("cyd", "Skipped", None, "Greek"),
        ("ann", "Judged", HEADED, ""),
        ("bob", "Judged", LAYOUT, ""),
        ("ann", "Flagged", MATRIX, "Unsure"),
        (owner.name, "Decided", HEADED, "Row stubs are values"),
        ("Tablegold", "Became gold", HEADED, ""),
    ]
    anonymous = history_of(table=table, member=owner, names=False)
    assert [each.who for each in anonymous[:4]] == ["Judge 1", "Judge 2", "Judge 3", "Judge 2"]


def test_a_dispute_deep_in_a_long_table_is_shown():
    excerpt = Excerpt(Grid([[f"{row}a", f"{row}b"] for row in range(5000)]), [2 * 4000 + 1])
    assert [row[0] for row in excerpt.grid.rows] == ["0a", "1a", "2a", "3999a", "4000a", "4001a"]
    assert (excerpt.marked, excerpt.caption) == ([9], "Rows 1–3, 4000–4002 of 5,000.")
    assert excerpt.roles_of("V" * 8001 + "L" + "V" * 1998) == "V" * 9 + "LVV"
