import random

import pytest

from annotator.judging.emptiness import why_empty
from annotator.judging.exposure import record_exposure
from annotator.judging.qualification import admit_judge, give_feedback
from annotator.judging.queue import next_assignments, sweep_round
from annotator.models import Exposure, Seat
from annotator.workflows.rounds import set_up_round
from extraction.errors import TablegoldError
from extraction.labels import Labels
from tests.annotator.judging.work import (
    GOLD_LINE,
    LAYOUT,
    answer,
    main_round,
    suggest,
    tables_of,
    take,
    work_off,
)
from tests.annotator.tables import add_tables


@pytest.fixture
def gold(project):
    return add_tables(project, [GOLD_LINE] * 4)


@pytest.fixture
def qualification(project, owner, gold, run_jobs):
    main_round(project, 2)
    round, _ = set_up_round(by=owner, name="Test", kind="qualification", sample=4, pass_mark=0.75)
    run_jobs()
    return round


def test_each_judge_passes_the_qualification_before_any_other_work(qualification, new_member):
    for judge in (new_member(), new_member(), new_member()):
        assert sweep_round(judge) is None
        assert len(next_assignments(member=judge, count=10)) == 4
        answer(judge, take(judge), LAYOUT)
        reasons = [each.reason for each in work_off(judge)]
        assert reasons[:3] == ["qualification"] * 3
        assert Seat.objects.get(round=qualification, judge=judge).score == 0.75
        assert sweep_round(judge).name == "Main round"


def test_correcting_an_answer_after_its_feedback_does_not_pass(qualification, new_member):
    judge = new_member()
    for assignment in next_assignments(member=judge, count=2):
        feedback = give_feedback(answer(judge, assignment, Labels(roles="LLLLVVVVV")))
        assert (feedback.right, feedback.wrong_slots) == (False, [3])
        answer(judge, assignment, feedback.gold)
    assert len(work_off(judge)) == 2
    assert "50% of its tables right, and 75% are needed" in why_empty(judge).message
    assert Exposure.objects.filter(member=judge, shown="gold").count() == 2

    admit_judge(round=qualification, judge=judge)
    assert len(work_off(judge)) == 2


def test_a_qualification_leaves_the_gold_alone_and_spares_the_owner(
    project, qualification, owner, new_member
):
    work_off(new_member(), LAYOUT)
    assert list(project.gold.values_list("genuine", "origin")) == [(True, "imported")] * 4
    assert take(owner).reason == "random"


def test_a_qualification_needs_gold(project, owner):
    add_tables(project)
    with pytest.raises(TablegoldError, match="needs gold"):
        set_up_round(by=owner, name="Test", kind="qualification", sample=4)
    assert project.rounds.count() == 1


def test_checks_are_gold_new_to_the_judge_and_cost_no_table_its_turn(project, gold, new_member):
    random.seed(0)
    project.check_share = 0.5
    project.save()
    main_round(project, 12, overlap=1)
    judge = new_member()
    record_exposure(member=judge, table_ids=[gold[0].pk], shown="gold")

    done = work_off(judge, LAYOUT)
    checks = [each for each in done if each.reason == "check"]
    assert sorted(tables_of(checks)) == [table.pk for table in gold[1:]]
    assert len(done) == 15
    assert project.gold.filter(genuine=True).count() == 4


def test_no_check_comes_without_real_work(project, gold, new_member):
    project.check_share = 1
    project.save()
    main_round(project, 1, overlap=1)
    work_off(new_member())
    assert work_off(new_member()) == []


def test_in_an_assisted_round_a_check_has_a_proposal_too(project, gold, new_member):
    project.check_share = 1
    project.save()
    main_round(project, 1, assisted=True)
    suggest(gold[2])
    assert [each.table_id for each in work_off(new_member()) if each.reason == "check"] == [
        gold[2].pk
    ]
