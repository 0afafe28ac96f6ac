from annotator.corpus.census import status_counts
from annotator.jobs.waiting import run_here
from annotator.judging.queue import next_assignments
from annotator.linked.constraints import breaches_of
from annotator.training.sweep import next_screen
from annotator.workflows.demo import labelled_tables, load_demo
from annotator.workflows.projects import create_project


def test_the_demo_is_part_way_through_and_says_what_it_is(admin_user, admin_client):
    for _ in range(2):
        load_demo(owner=admin_user, run=run_here)
    project = admin_user.memberships.get().project

    counts = status_counts(project)
    assert counts["gold"] > 90
    assert counts["judging"] > 20
    assert counts["disputed"] == 8
    assert project.pages.count() >= 20
    assert project.jobs.filter(title="Retraining", parent=None).count() == 1
    assert project.runs.filter(method__in=["default", "classifier", "luperq"]).count() == 3

    labels = labelled_tables(project)
    assert all(gold.genuine == labels[gold.table].genuine for gold in project.gold.all())
    page = admin_client.get("/projects/demo/").text
    assert "model-labelled" in page
    assert "simulated" in page

    owner = project.members.get(user=admin_user)
    assert next_screen(member=owner).tiles
    assert [lease.assisted for lease in next_assignments(member=owner)] == [False]
    assert breaches_of(project).exists()


def test_a_user_s_own_project_of_that_name_is_left_alone(admin_user):
    project = create_project(name="demo")
    load_demo(owner=admin_user, run=run_here)
    assert (project.tables.count(), project.jobs.count()) == (0, 0)
