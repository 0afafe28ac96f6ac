import numpy as np

from annotator.models import Assignment, Item
from annotator.training.doubts import Doubts
from annotator.training.schedule import change_loop
from annotator.training.steering import pick_diverse, steer_queue
from tests.annotator.judging.work import LAYOUT, main_round, work_off
from tests.annotator.tables import add_tables
from tests.annotator.training.samples import add_gold, add_unjudged, sites


def ranked():
    items = Item.objects.filter(priority__isnull=False).order_by("-priority")
    return list(items.values_list("table", flat=True))


def test_picks_pass_over_twins_of_a_pick_or_of_the_gold_and_tables_of_the_same_site():
    vectors = np.eye(8)[[0, 0, 1, 2, 3, 4]]
    doubts = Doubts(np.array([1, 0.99, 0.9, 0.6, 0.5, 1]), vectors, vectors[5:])
    assert pick_diverse(doubts, ["a", "b", "a", "c", "d", "e"], 3) == [0, 3, 4]


def test_a_table_unlike_the_gold_comes_first_and_test_sites_are_left_to_chance(project):
    add_gold(project, sites(6))
    known = add_unjudged(project, sites(9)[6:])
    add_unjudged(project, sites(2, test=True))
    html = "<table><tr><td>Port<td>2001<tr><td><a href=/>Page 1</a><td><a href=/>Page 2</a></table>"
    (odd,) = add_tables(project, [{"html": html, "site": sites(10)[9]}])
    steer_queue(project)
    assert ranked()[0] == odd.pk
    assert set(ranked()) == {table.pk for table in [odd, *known]}


def test_the_queue_is_ordered_before_there_is_any_gold(project):
    tables = add_unjudged(project, sites(3)) + add_tables(
        project, [{"html": "<table></table>", "site": sites(1)[0]}]
    )
    steer_queue(project)
    assert set(ranked()) >= {table.pk for table in tables[:6]}


def test_judges_get_picks_with_a_random_share_and_new_gold_reorders_them(
    project, new_member, run_jobs
):
    add_gold(project, sites(3))
    add_unjudged(project, sites(200)[3:])
    main_round(project, overlap=1)
    change_loop(project=project, order="uncertainty")
    first = run_jobs()
    judge, top = new_member(), ranked()[0]

    assert work_off(judge, LAYOUT, most=4)[0].table_id == top
    assert run_jobs() == first
    assert work_off(judge, LAYOUT, most=1)[0].reason == Assignment.Reason.RANDOM
    assert run_jobs().pk == first.pk + 1


def test_retraining_starts_by_itself_after_enough_new_gold(project, new_member):
    main_round(project, 8, overlap=1)
    change_loop(project=project, retrain_every=3)
    judge = new_member()
    work_off(judge, most=2)
    assert not project.jobs.exists()
    work_off(judge, most=5)
    assert project.jobs.get().arguments["methods"] == {"genuine": ["default"], "roles": ["quantum"]}
