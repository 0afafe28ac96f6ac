"""Consensus rules, tie-breaks and excluded judges."""

import csv

import pytest

from annotator.agreement import stored
from annotator.gold.adjudication import decide, listed_tables
from annotator.gold.choices import change_consensus, exclude_judge
from annotator.gold.resettling import ensure_settled, is_behind
from annotator.gold.settling import settle
from annotator.jobs.running import cancel_job
from annotator.judging.answers import Answer, imported_round, store_answers
from annotator.judging.queue import next_assignments
from annotator.models import Gold, Judgment
from extraction.labels import Labels
from tests.annotator.gold.steps import (
    GENUINE,
    HEADED,
    LAYOUT,
    MATRIX,
    all_say,
    roles,
    say,
    state,
)
from tests.annotator.judging.work import answer, main_round, take
from tests.annotator.tables import add_many_tables


@pytest.mark.parametrize(
    ("opinions", "expected"),
    [
        ([HEADED, HEADED, HEADED], (HEADED, "unanimous")),
        ([HEADED, LAYOUT, HEADED], (HEADED, "aggregated")),
        ([MATRIX, HEADED, HEADED], (HEADED, "aggregated")),
        ([LAYOUT, HEADED, LAYOUT], (LAYOUT, "aggregated")),
        ([HEADED, LAYOUT, HEADED, LAYOUT], "disputed"),
        # The verdict comes first, and then the two who said genuine tie on cells.
        ([HEADED, MATRIX, LAYOUT], "disputed"),
        # Each cell has a majority, but the result is no judge's version.
        ([roles("VLLVVVVVV"), roles("LVLVVVVVV"), roles("LLVVVVVVV")], "disputed"),
        # No version has a majority, but one of them is what the cells' majorities give.
        ([HEADED, roles("LVLVVVVVV"), roles("LLVVVVVVV")], (HEADED, "aggregated")),
    ],
)
def test_majority(project, judges, table, opinions, expected):
    main_round(project, overlap=len(opinions))
    change_consensus(project=project, consensus="majority")
    all_say(judges, table, *opinions)
    assert state(table) == expected


def test_a_majority_that_needs_assisted_votes_is_assisted(project, judges, table):
    main_round(project, overlap=3)
    change_consensus(project=project, consensus="majority")
    all_say(judges, table, HEADED, LAYOUT)
    say(judges[2], table, HEADED, assisted=True)
    assert state(table) == (HEADED, "assisted")


def test_a_change_of_rule_applies_both_ways_and_spares_decisions(project, owner, judges, table):
    main_round(project, 1, overlap=3)
    decided = project.tables.exclude(pk=table.pk).get()
    for each in (table, decided):
        all_say(judges, each, HEADED, HEADED, LAYOUT)
    decide(member=owner, table=decided, labels=LAYOUT)

    change_consensus(project=project, consensus="majority")
    assert [state(table), state(decided)] == [(HEADED, "aggregated"), (LAYOUT, "adjudicated")]
    change_consensus(project=project, consensus="unanimous")
    assert [state(table), state(decided)] == ["disputed", (LAYOUT, "adjudicated")]


def test_a_cancelled_job_leaves_no_stale_gold_to_export(project, judges, table, monkeypatch):
    monkeypatch.setattr(stored, "QUICK_ANSWERS", 0)
    all_say(judges, table, HEADED, HEADED)
    cancel_job(exclude_judge(judge=judges[0]))
    assert is_behind(project)
    ensure_settled(project=project)
    assert (state(table), is_behind(project)) == ("judging", False)


def test_only_a_disagreement_gets_a_tie_break(project, judges, table):
    change_consensus(project=project, tie_break=True)
    all_say(judges, table, HEADED, HEADED)
    assert next_assignments(member=judges[2]) == []

    say(judges[1], table, LAYOUT)
    assert (state(table), list(listed_tables(project, "waiting"))) == ("judging", [table])
    third = take(judges[2])
    assert (third.reason, next_assignments(member=judges[3])) == ("tie-break", [])
    answer(judges[2], third, HEADED)
    assert state(table) == (HEADED, "aggregated")
    change_consensus(project=project, tie_break=False)
    assert state(table) == "disputed"


def test_a_tie_break_that_settles_nothing_is_not_repeated(project, judges, table):
    change_consensus(project=project, tie_break=True)
    all_say(judges, table, HEADED, LAYOUT)
    answer(judges[2], take(judges[2]), MATRIX)
    assert (state(table), next_assignments(member=judges[3])) == ("disputed", [])


def test_without_a_third_judge_a_tie_goes_to_adjudication(project, new_member, table):
    change_consensus(project=project, tie_break=True)
    all_say([new_member(), new_member()], table, HEADED, LAYOUT)
    assert state(table) == "disputed"


def test_excluding_a_judge_deletes_nothing_and_can_be_undone(project, judges, table):
    main_round(project, overlap=3)
    all_say(judges, table, HEADED, HEADED, LAYOUT)
    exclude_judge(judge=judges[2], reason="Answers at random")
    assert (state(table), Judgment.objects.count()) == ((HEADED, "aggregated"), 3)
    exclude_judge(judge=judges[2], excluded=False)
    assert state(table) == "disputed"
    assert list(judges[2].exclusions.order_by("pk").values_list("excluded", "reason")) == [
        (True, "Answers at random"),
        (False, ""),
    ]


def test_an_excluded_judges_place_goes_to_another(judges, table):
    all_say(judges, table, HEADED, HEADED)
    exclude_judge(judge=judges[1])
    assert state(table) == "judging"
    answer(judges[2], take(judges[2]), HEADED)
    assert state(table) == (HEADED, "unanimous")


def store_verdicts(project, rows):
    """`rows` are (item, judge, genuine). Gives each item's table id."""
    items = list(dict.fromkeys(item for item, _, _ in rows))
    tables = dict(zip(items, add_many_tables(project, len(items)), strict=True))
    names = dict.fromkeys(judge for _, judge, _ in rows)
    judges = {name: project.members.get_or_create(name=name)[0].pk for name in names}
    answers = [Answer(tables[item], judges[judge], Labels(said)) for item, judge, said in rows]
    store_answers(round=imported_round(project), answers=answers)
    settle(project=project, table_ids=tables.values())
    return tables


def crowd_with_two_guessers():
    rows = [(item, judge, item % 2 == 0) for item in range(60) for judge in "ABC"]
    rows += [(item, "X", item % 4 < 2) for item in range(60)]
    rows += [(item, "Y", item % 6 < 3) for item in range(60)]
    return [*rows, ("test", "A", True), ("test", "X", False), ("test", "Y", False)]


def test_dawid_skene_believes_a_good_judge_over_two_guessers(project):
    tables = store_verdicts(project, crowd_with_two_guessers())
    change_consensus(project=project, consensus="dawid-skene", confidence_threshold=0.9)
    gold = Gold.objects.get(table=tables["test"])
    assert (gold.labels, gold.origin) == (GENUINE, "aggregated")

    change_consensus(project=project, confidence_threshold=(1 + gold.confidence) / 2)
    assert tables["test"] in listed_tables(project).values_list("pk", flat=True)


def test_dawid_skene_is_refitted_as_answers_come_in(project, run_jobs):
    change_consensus(project=project, consensus="dawid-skene")
    test = store_verdicts(project, crowd_with_two_guessers())["test"]
    assert not Gold.objects.filter(table=test).exists()
    assert run_jobs().state == "done"
    assert Gold.objects.get(table=test).genuine


def test_dawid_skene_picks_no_winner_between_two_judges(project):
    rows = [(item, "A", item % 2 == 0) for item in range(100)]
    rows += [(item, "B", item % 2 == 0 and item % 10 > 0) for item in range(100)]
    store_verdicts(project, rows)
    change_consensus(project=project, consensus="dawid-skene", confidence_threshold=0)
    assert listed_tables(project).count() == 10


@pytest.mark.parametrize(("name", "accuracy"), [("rte", 0.928), ("bluebird", 0.898)])
def test_dawid_skene_gold_reaches_the_published_accuracy(
    project, reference, run_jobs, name, accuracy
):
    def read(file):
        return list(csv.reader((reference / "crowd" / name / file).read_text().splitlines()))[1:]

    rows = [(item, judge, label == "1") for item, judge, label in read("answers.csv")]
    tables = store_verdicts(project, rows)
    change_consensus(project=project, consensus="dawid-skene", confidence_threshold=0)
    run_jobs()
    gold = dict(Gold.objects.values_list("table", "genuine"))
    right = [gold.get(tables[item]) == (label == "1") for item, label in read("truth.csv")]
    assert sum(right) / len(right) == pytest.approx(accuracy, abs=0.005)
