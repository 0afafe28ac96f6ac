from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.jobs.failures import DISK_FULL
from annotator.jobs.progress import Progress, Stopped
from annotator.jobs.recovery import MOST_ATTEMPTS, recover_jobs
from annotator.jobs.running import new_job, run_job, start_job
from annotator.jobs.waiting import run_here
from annotator.models import Job
from extraction.errors import TablegoldError
from tests.annotator.jobs import sample_tasks


@pytest.fixture
def sent(monkeypatch):
    jobs = []
    for module in ("running", "recovery", "waiting"):
        monkeypatch.setattr(f"annotator.jobs.{module}.send", lambda job: jobs.append(job.pk))
    return jobs


@pytest.fixture
def job(project):
    return start_job(sample_tasks.double, project=project, title="Double", number=4)


def abandon(job, attempt=1):
    past = timezone.now() - timedelta(seconds=1)
    Job.objects.filter(pk=job.pk).update(state=Job.State.RUNNING, attempt=attempt, deadline=past)
    job.refresh_from_db()


def test_a_job_is_sent_only_after_the_commit(project, sent, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = start_job(sample_tasks.double, project=project, title="Double", number=4)
        assert sent == []
    assert sent == [job.pk]


def test_a_message_delivered_twice_runs_once(job):
    assert [run_job(job.pk), run_job(job.pk)] == [True, False]
    job.refresh_from_db()
    assert (job.state, job.result, job.log.count("Doubling 4")) == ("done", {"number": 8}, 1)


def test_a_refusal_fails_the_job_in_its_own_words(project, run_jobs):
    start_job(sample_tasks.double, project=project, title="Double", number=-1)
    job = run_jobs()
    assert (job.state, job.error) == ("failed", "-1 is negative.")


def test_a_full_disk_is_named(project, run_jobs):
    start_job(sample_tasks.fill_the_disk, project=project, title="Fill")
    assert run_jobs().error == DISK_FULL


def test_a_cancelled_job_stops_at_its_next_report(project, run_jobs):
    start_job(sample_tasks.cancel_itself, project=project, title="Cancel")
    job = run_jobs()
    assert (job.state, job.result, job.log) == ("cancelled", {}, "")


def test_a_job_whose_worker_died_is_queued_again(job, sent, run_jobs):
    abandon(job)
    recover_jobs()
    assert sent == [job.pk]
    assert run_jobs().result == {"number": 8}


def test_a_job_within_its_lease_is_left_alone(job, sent):
    recover_jobs()
    assert sent == []


def test_a_job_that_keeps_killing_workers_fails_visibly(job, sent):
    abandon(job, attempt=MOST_ATTEMPTS)
    recover_jobs()
    job.refresh_from_db()
    assert (job.state, sent) == ("failed", [])
    assert "interrupted 4 times" in job.error


def test_a_worker_that_lost_its_job_can_no_longer_write_to_it(job):
    abandon(job)
    stale = Progress(job)
    Job.objects.filter(pk=job.pk).update(attempt=2)
    with pytest.raises(Stopped):
        stale.log("Late")


def test_one_worker_is_enough_for_a_job_that_fans_out(project, sent):
    job = run_here(sample_tasks.double_all, project=project, title="All", numbers=[1, 2, 3])
    assert job.result == {"numbers": [2, 4, 6]}
    assert len(sent) == 2


def test_a_second_attempt_finishes_the_shares_of_the_first(project, sent):
    options = {"project": project, "title": "All"}
    job = new_job(sample_tasks.double_all, arguments={"numbers": []}, **options)
    for number in (1, 2):
        new_job(sample_tasks.double, arguments={"number": number}, parent=job, **options)
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.error, job.result) == ("", {"numbers": [2, 4]})


def test_a_failed_share_fails_the_whole(project, sent):
    with pytest.raises(TablegoldError, match="-2 is negative"):
        run_here(sample_tasks.double_all, project=project, title="All", numbers=[1, -2])


def test_only_an_owner_cancels(job, owner, new_member, client_of):
    address = f"/projects/harbour/jobs/{job.pk}/cancel/"
    assert client_of(new_member("viewer")).post(address).status_code == 403
    client_of(owner).post(address)
    job.refresh_from_db()
    assert job.state == "cancelled"
