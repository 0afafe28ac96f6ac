"""Defining, starting and running jobs.

A job's function takes a `Progress` and JSON keyword arguments, and returns a JSON object. It must
be idempotent: when its worker dies, it is run again from the start.
"""

import logging
import os
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from annotator.jobs.broker import app, send
from annotator.jobs.failures import explain, is_disk_full
from annotator.jobs.progress import Listener, Progress, Stopped, storable
from annotator.models import Job, Member, Project
from extraction.errors import TablegoldError

logger = logging.getLogger(__name__)

Work = Callable[..., Mapping[str, Any]]


@dataclass(frozen=True)
class Task:
    name: str
    queue: str
    work: Work


def task(queue: str = "general") -> Callable[[Work], Task]:
    """Make a Celery task of a function in a stage's `tasks` module."""

    def register(work: Work) -> Task:
        name = f"{work.__module__}.{work.__name__}"
        app.task(name=name)(_receive)
        return Task(name, queue, work)

    return register


def _receive(job_id: int) -> None:
    close_old_connections()
    run_job(job_id)


def new_job(
    task: Task, *, project: Project, title: str, arguments: Mapping[str, Any], **columns: Any
) -> Job:
    return Job.objects.create(
        project=project,
        title=storable(title)[:200],
        task=task.name,
        queue=task.queue,
        arguments=dict(arguments),
        deadline=timezone.now() + settings.JOB_LEASE,
        **columns,
    )


def start_job(
    task: Task, *, project: Project, title: str, by: Member | None = None, **arguments: Any
) -> Job:
    """Queue a job for a worker."""
    job = new_job(task, project=project, title=title, arguments=arguments, started_by=by)
    transaction.on_commit(lambda: send(job))
    return job


def run_job(job_id: int, listener: Listener | None = None) -> bool:
    """Run a queued job in this process. False if someone else has claimed it."""
    claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING,
        attempt=F("attempt") + 1,
        worker=worker_name(os.getpid()),
        deadline=timezone.now() + settings.JOB_LEASE,
    )
    if not claimed:
        return False

    job = Job.objects.select_related("project", "started_by").get(pk=job_id)
    progress = Progress(job, listener)
    logger.info("Job %s started: %s", job.pk, job.title)
    try:
        with progress.heartbeat():
            result = import_string(job.task).work(progress, **job.arguments)
    except Stopped:
        logger.info("Job %s stopped", job.pk)
    except Exception as error:
        _fail(progress, error)
    else:
        _finish(progress, Job.State.DONE, result=dict(result), done=job.total or job.done)
    return True


def _fail(progress: Progress, error: Exception) -> None:
    full = is_disk_full(error)
    if isinstance(error, OperationalError | InterfaceError) and not full:
        # The database may come back. The lease then runs out, and the job is tried again.
        logger.warning("Job %s lost the database: %s", progress.job.pk, error)
        return
    if not (full or isinstance(error, TablegoldError)):
        logger.error("Job %s failed", progress.job.pk, exc_info=error)
    _finish(progress, Job.State.FAILED, error=storable(explain(error)))


def _finish(progress: Progress, state: Job.State, **columns: Any) -> None:
    progress.write(state=state, finished=timezone.now(), total=progress.job.total, **columns)
    logger.info("Job %s %s", progress.job.pk, state)


def cancel_job(job: Job) -> None:
    """A running job stops when it next reports progress."""
    family = Job.objects.filter(pk=job.pk) | Job.objects.filter(parent=job)
    family.filter(state__in=Job.UNFINISHED).update(
        state=Job.State.CANCELLED, finished=timezone.now()
    )


def worker_name(process_id: int) -> str:
    return f"{process_id}@{socket.gethostname()}"
