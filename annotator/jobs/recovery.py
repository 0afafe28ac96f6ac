"""Jobs whose message or worker was lost are queued again."""

import logging

from django.conf import settings
from django.utils import timezone

from annotator.jobs.broker import send
from annotator.models import Job

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 4


def recover_jobs() -> None:
    now = timezone.now()
    overdue = Job.objects.filter(state__in=Job.UNFINISHED, deadline__lt=now)
    for job in overdue.defer("log", "arguments"):
        # Another supervisor, or a late heartbeat, may get there first.
        row = overdue.filter(pk=job.pk, attempt=job.attempt)
        if job.attempt >= MOST_ATTEMPTS:
            error = (
                f"The job was interrupted {job.attempt} times. Its worker may have run out of "
                "memory or lost the database; see the server's log."
            )
            row.update(state=Job.State.FAILED, finished=now, error=error)
        elif row.update(state=Job.State.QUEUED, deadline=now + settings.JOB_LEASE):
            logger.info("Job %s queued again", job.pk)
            send(job)


def release_jobs(worker: str) -> None:
    """End the leases of a worker that is known to be gone."""
    Job.objects.filter(state=Job.State.RUNNING, worker=worker).update(deadline=timezone.now())
