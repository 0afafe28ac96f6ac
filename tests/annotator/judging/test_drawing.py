import pytest

from annotator.judging.queue import lease_tables, next_assignments, sweep_round
from annotator.models import Assignment, Exposure
from tests.annotator.judging.work import answer, main_round, tables_of, work_off


@pytest.fixture
def ranked(project):
    """Twenty tables in their random order. The model wants the last ten, from the end."""
    project.order, project.random_share = "uncertainty", 0.25
    project.save()
    items = list(main_round(project, 20, overlap=1).items.order_by("position"))
    for priority, item in enumerate(items[10:]):
        item.priority = priority
        item.save()
    return tables_of(items)


def test_a_random_share_is_mixed_into_the_models_picks(ranked, new_member):
    leases = next_assignments(member=new_member(), count=8)
    assert tables_of(leases) == [ranked[place] for place in (19, 18, 17, 0, 16, 15, 14, 1)]
    assert [lease.reason for lease in leases] == ["model", "model", "model", "random"] * 2


def test_priorities_count_only_where_the_project_asks(ranked, project, new_member):
    project.order = "random"
    project.save()
    assert tables_of(next_assignments(member=new_member(), count=20)) == ranked


def test_a_pick_joins_the_random_sample_when_the_random_order_reaches_it(project, new_member):
    project.order, project.random_share = "uncertainty", 0.05
    project.save()
    round = main_round(project, 4, overlap=1)
    order = tables_of(round.items.order_by("position"))
    round.items.filter(table=order[1]).update(priority=1)
    judge = new_member()

    assert tables_of(work_off(judge, most=2)) == [order[1], order[0]]
    assert not project.gold.get(table=order[1]).representative
    work_off(judge, most=1)
    assert Assignment.objects.get(table=order[1]).reason == "random"
    assert project.gold.get(table=order[1]).representative


def test_a_sweep_leases_chosen_tables_within_the_overlap_as_assisted(project, new_member):
    sweeper, other = new_member(), new_member()
    round = main_round(project, 3, overlap=1, assisted=True)
    [taken] = work_off(other, most=1)
    ids = tables_of(round.items.order_by("-table"))

    leases = lease_tables(member=sweeper, round=sweep_round(sweeper), table_ids=ids)
    assert tables_of(leases) == [pk for pk in ids if pk != taken.table_id]
    assert lease_tables(member=sweeper, round=round, table_ids=ids) == leases
    assert next_assignments(member=sweeper) == next_assignments(member=other) == []

    judgment = answer(sweeper, leases[0])
    assert (judgment.assisted, judgment.assignment.reason) == (True, "model")
    assert Exposure.objects.filter(member=sweeper, shown="prediction").count() == 2
