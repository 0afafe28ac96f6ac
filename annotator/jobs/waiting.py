"""Running jobs to their end: for commands, and for jobs that fan out."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from annotator.jobs.broker import send
from annotator.jobs.progress import Listener, Progress
from annotator.jobs.running import Task, cancel_job, new_job, run_job
from annotator.models import Job, Project
from extraction.errors import TablegoldError


def run_here(
    task: Task, *, project: Project, title: str, listener: Listener | None = None, **arguments: Any
) -> Job:
    """Run a job in this process, so that a command needs no worker. Raises if it fails."""
    job = new_job(task, project=project, title=title, arguments=arguments)
    try:
        run_job(job.pk, listener)
    finally:
        # After Ctrl-C, no worker should take up what the user stopped.
        cancel_job(job)
    job.refresh_from_db()
    _require_done(job)
    return job


def fan_out(
    progress: Progress, task: Task, shares: Sequence[Mapping[str, Any]]
) -> list[dict[str, Any]]:
    """Run a task once for each share of the work, on all free workers, and give the results.

    The caller takes shares too, so one worker is enough. On a second attempt, finished shares are
    not run again. Call it once for each task in a job.
    """
    job = progress.job
    parts = job.parts.filter(task=task.name).order_by("pk")
    with transaction.atomic():
        if not parts.exists():
            for share in shares:
                new_job(task, project=job.project, title=job.title, arguments=share, parent=job)
    for part in parts.filter(state=Job.State.QUEUED)[1:]:
        send(part)

    total = parts.count()  # A second attempt may have worked out fewer shares than the first.
    while waiting := list(parts.filter(state__in=Job.UNFINISHED).values_list("pk", "state")):
        progress.update(total - len(waiting), total)
        if not any(run_job(pk) for pk, state in waiting if state == Job.State.QUEUED):
            time.sleep(0.2)

    finished = list(parts.all())
    for part in finished:
        _require_done(part)
    return [part.result for part in finished]


def _require_done(job: Job) -> None:
    if job.state != Job.State.DONE:
        raise TablegoldError(job.error or f"“{job.title}” was stopped before it finished.")
