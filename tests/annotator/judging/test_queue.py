import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from annotator.judging.answers import Answer, store_answers
from annotator.judging.emptiness import why_empty
from annotator.judging.leases import give_back, lost_leases
from annotator.judging.places import add_tie_break, holding, recount_places, withdraw_tables
from annotator.judging.progress import RoundProgress, round_progress
from annotator.judging.queue import next_assignments
from annotator.judging.rounds import add_to_round, change_round, create_round
from annotator.models import Assignment, Judgment
from annotator.workflows.submitting import skip
from tests.annotator.judging.work import (
    HEADED,
    answer,
    let_leases_run_out,
    main_round,
    tables_of,
    take,
    work_off,
)
from tests.annotator.tables import add_many_tables, add_tables


@pytest.fixture
def judges(new_member):
    return [new_member() for _ in range(3)]


def test_each_table_gets_as_many_judges_as_the_round_asks(project, judges):
    main_round(project, 5, overlap=2)
    first, second, third = (tables_of(work_off(judge)) for judge in judges)
    assert len(set(first)) == 5
    assert (second, third) == (first, [])


def test_a_share_of_the_tables_gets_the_overlap(project, judges):
    random.seed(1)
    round = main_round(project, 60, overlap=2, overlap_share=0.25)
    first, second = len(work_off(judges[0])), len(work_off(judges[1]))
    assert (first, second) == (60, round.items.filter(lot__lt=0.25).count())
    assert 5 < second < 25


def test_asking_again_gives_the_same_leases_unless_one_has_them(project, judges):
    main_round(project, 5)
    held = next_assignments(member=judges[0], count=2)
    assert next_assignments(member=judges[0], count=2) == held
    more = next_assignments(member=judges[0], count=2, have=[held[0].pk])
    assert more[0] == held[1]
    assert Assignment.objects.count() == 3


def test_a_lease_that_ran_out_goes_to_another_judge_and_late_work_is_kept(project, judges):
    round = main_round(project, 1, overlap=1)
    late = take(judges[0])
    assert next_assignments(member=judges[1]) == []

    let_leases_run_out()
    assert tables_of(work_off(judges[1])) == [late.table_id]
    assert lost_leases(judges[0], [late.pk]) == [late.pk]
    answer(judges[0], late)
    assert Judgment.objects.count() == 2
    assert round.items.get().free == 0


def test_a_judge_whose_lease_ran_out_gets_the_same_assignment_back(project, judges):
    main_round(project, 2, overlap=1)
    lost = next_assignments(member=judges[0], count=2)
    let_leases_run_out()
    [taken] = work_off(judges[1], most=1)
    assert work_off(judges[0]) == [each for each in lost if each.table_id != taken.table_id]


def test_working_renews_a_lease_and_leaving_shortens_it(project, judges):
    main_round(project, 2)
    kept, left = next_assignments(member=judges[0], count=2)
    soon = timezone.now() + timedelta(minutes=1)
    Assignment.objects.update(expires=soon)
    next_assignments(member=judges[0], count=0)
    give_back(member=judges[0], keep=[kept.pk])
    assert list(Assignment.objects.filter(expires__lt=soon)) == [left]


def test_a_skipped_table_goes_to_a_judge_who_is_already_past_it(project, judges):
    main_round(project, 3, overlap=1)
    skipped = take(judges[0])
    assert len(work_off(judges[1])) == 2
    skip(member=judges[0], assignment_id=skipped.pk, reason="Not my language")
    assert next_assignments(member=judges[0]) == []
    assert tables_of(work_off(judges[1])) == [skipped.table_id]


def test_an_excluded_judge_gets_nothing_and_their_places_go_to_others(project, judges):
    main_round(project, 3, overlap=1)
    work_off(judges[0], most=2)
    take(judges[0])
    judges[0].excluded = True
    judges[0].save()
    recount_places(member=judges[0])
    assert next_assignments(member=judges[0]) == []
    assert len(work_off(judges[1])) == 3


def test_a_tie_break_adds_one_place_if_someone_is_left(project, judges):
    round = main_round(project, 1, overlap=2)
    [table] = {take(judge).table_id for judge in judges[:2]}
    for _ in range(2):
        assert add_tie_break(round_id=round.pk, table_id=table)
    reasons = [each.reason for judge in judges for each in work_off(judge)]
    assert reasons == ["random", "random", "tie-break"]
    assert not add_tie_break(round_id=round.pk, table_id=table)


def test_pilots_come_first_and_only_for_their_judges(project, judges):
    [table] = add_tables(project)
    pilot = create_round(project=project, name="Pilot", kind="pilot", judges=judges[:1])
    add_to_round(round=pilot, table_ids=[table.pk])
    assert [each.round.name for each in work_off(judges[0])] == ["Pilot", "Main round"]
    assert [each.round.name for each in work_off(judges[1])] == ["Main round"]


def test_a_later_round_takes_its_tables_from_the_earlier_one_for_good(project, judges):
    [table] = add_tables(project)
    add_to_round(round=create_round(project=project, name="Again"), table_ids=[table.pk])
    withdraw_tables(table_ids=[table.pk])
    assert work_off(judges[0]) == []
    withdraw_tables(table_ids=[table.pk], withdrawn=False)
    assert [each.round.name for each in work_off(judges[0])] == ["Again"]


def test_raising_the_overlap_reopens_judged_tables(project, judges):
    round = main_round(project, 3, overlap=1)
    work_off(judges[0])
    assert work_off(judges[1]) == []
    assert change_round(round=round, overlap=2)
    assert [len(work_off(judge)) for judge in judges] == [0, 3, 0]


def test_an_empty_queue_says_why(project, judges):
    first, second, third = judges
    codes = [why_empty(first).code]
    round = main_round(project, 1, open=False)
    codes.append(why_empty(first).code)
    change_round(round=round, open=True, judges=[second])
    codes.append(why_empty(first).code)
    change_round(round=round, judges=[])
    for step in (lambda: work_off(first), lambda: take(second)):
        step()
        codes.append(why_empty(first).code)
    assert codes == ["no-tables", "closed", "not-in-round", "others", "done"]
    assert why_empty(third).code == "leased"


def test_progress_counts_a_lease_that_ran_out_as_free(project, judges):
    round = main_round(project, 3)
    work_off(judges[0], most=1)
    next_assignments(member=judges[1], count=2)
    assert round_progress(round) == RoundProgress(judged=1, leased=2, free=3)
    let_leases_run_out()
    assert round_progress(round) == RoundProgress(judged=1, leased=0, free=5)


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_events_breaks_the_overlap_or_strands_a_table(project, new_member, seed):
    random.seed(seed)
    judges = [new_member() for _ in range(4)]
    round = main_round(project, 20, overlap=2)
    for _ in range(60):
        judge, event = random.choice(judges), random.random()
        leases = next_assignments(member=judge, count=random.randint(1, 3))
        if event < 0.15:
            let_leases_run_out()
        elif leases and event < 0.3 and judge in judges[:2]:
            skip(member=judge, assignment_id=leases[0].pk, reason="Unsure")
        elif leases and event < 0.7:
            answer(judge, leases[-1])
        held = Counter(holding().values_list("table", flat=True))
        assert {item.free + held[item.table_id] for item in round.items.all()} == {2}

    let_leases_run_out()
    for judge in judges:
        work_off(judge)
    assert set(Counter(Judgment.objects.values_list("assignment__table")).values()) == {2}
    assert Judgment.objects.count() == 40


def test_judges_with_two_tabs_each_never_exceed_the_overlap(transactional_db, project, judges):
    main_round(project, 15, overlap=2)

    def work(judge):
        try:
            work_off(judge)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(work, judges * 2))
    assert Counter(Counter(Assignment.objects.values_list("table")).values()) == {2: 15}
    assert project.gold.count() == 15


def test_the_work_for_a_table_grows_neither_with_the_round_nor_with_a_lead(project, judges):
    if connection.vendor != "sqlite":
        pytest.skip("counts the steps of SQLite's virtual machine")
    leader, follower, _ = judges
    round = main_round(project)

    def steps_after(size):
        ids = add_many_tables(project, size)
        add_to_round(round=round, table_ids=ids)
        lead = [Answer(pk, leader.pk, HEADED) for pk in ids[: size // 2]]
        store_answers(round=round, answers=lead, reason="random")
        work_off(leader, most=1)
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
        work_off(leader, most=1), work_off(follower, most=1)
        connection.connection.set_progress_handler(None, 0)
        return len(steps)

    small = steps_after(20)
    assert steps_after(2000) < 1.5 * small
