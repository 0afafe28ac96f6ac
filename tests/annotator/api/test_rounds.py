import pytest

from annotator.gold.resettling import ensure_settled
from annotator.workflows.projects import create_project
from tests.annotator.judging.work import main_round, work_off
from tests.annotator.tables import add_tables

API = "/api/projects/harbour/"


@pytest.fixture
def send(client_of, owner):
    def request(method, path, **body):
        return getattr(client_of(owner), method)(API + path, body, content_type="application/json")

    return request


def test_a_script_sets_up_a_pilot(project, owner, send, run_jobs):
    add_tables(project, 6)
    made = send("post", "rounds/", name="Pilot", kind="pilot", overlap=1, judges=[owner.pk]).json()
    assert send("post", f"rounds/{made['id']}/tables/", pool="all", sample=4).status_code == 202
    run_jobs()
    assert [each["size"] for each in send("get", "rounds/").json()["results"]] == [6, 4]
    assert {each.round.name for each in work_off(owner, most=4)} == {"Pilot"}
    assert not project.gold.exists()


def test_lowering_the_overlap_settles_what_is_judged(project, owner, send, run_jobs):
    round = main_round(project, 2, overlap=2)
    work_off(owner)
    assert send("patch", f"rounds/{round.pk}/", overlap=1).json()["overlap"] == 1
    run_jobs()
    assert list(project.gold.values_list("origin", flat=True)) == ["single"] * 2


def test_an_export_does_not_wait_for_the_job_that_settles_a_new_overlap(
    project, owner, send, monkeypatch
):
    monkeypatch.setattr("annotator.agreement.stored.QUICK_ANSWERS", 0)
    round = main_round(project, 2, overlap=1)
    work_off(owner)
    send("patch", f"rounds/{round.pk}/", overlap=2)
    assert project.gold.count() == 2
    ensure_settled(project=project)
    assert project.gold.count() == 0


def test_a_round_refuses_what_is_not_its_projects_or_cannot_work(send, new_member):
    stranger = new_member(project=create_project(name="Other"))
    faults = [
        {"judges": [stranger.pk]},
        {"overlap": 0},
        {"kind": "qualification", "assisted": True},
    ]
    assert [send("post", "rounds/", name="R", **each).status_code for each in faults] == [400] * 3


def test_the_guideline_gets_a_version_when_it_changes(project, send):
    versions = [send("put", "guideline/", text=text).json()["version"] for text in "aab"]
    send("put", "guideline/", text="c", open_rounds=False)
    assert (versions, project.rounds.get().guideline.text) == ([2, 2, 3], "b")
