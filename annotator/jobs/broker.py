"""The Celery app, and the sending of jobs to it."""

import logging
from functools import cache
from typing import Final

from celery import Celery
from django.conf import settings

from annotator.home import setup_lock
from annotator.models import Job

logger = logging.getLogger(__name__)

# Each has workers of its own, so that a long training holds up no import.
QUEUES: Final = ("general", "rendering", "training")
STAGES_WITH_TASKS: Final = (
    "corpus",
    "agreement",
    "gold",
    "training",
    "linked",
    "releases",
    "workflows",
)
EMBEDDED: Final = settings.CELERY_BROKER_URL.startswith("sqla")

app = Celery("tablegold")
app.conf.update(
    broker_url=settings.CELERY_BROKER_URL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_default_queue=QUEUES[0],
    task_ignore_result=True,
    task_publish_retry=False,
    # A busy worker must not sit on a message that an idle one could take.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
if not EMBEDDED:
    app.conf.broker_transport_options = {
        "max_retries": 0,
        "socket_connect_timeout": 2,
        # An acknowledgement that meets a dead Redis would leave its worker busy for good.
        "ack_emulation": False,
    }
app.autodiscover_tasks([f"annotator.{stage}" for stage in STAGES_WITH_TASKS])


def send(job: Job) -> None:
    try:
        declare_queues()
        app.send_task(job.task, args=[job.pk], queue=job.queue)
    except Exception as error:
        # Each transport fails in its own way. The row stays queued and is sent again.
        logger.warning("Job %s waits, as the broker did not take it: %s", job.pk, error)


@cache
def declare_queues() -> None:
    """Make the embedded broker's tables, which processes starting at once would race to make."""
    if EMBEDDED:
        with setup_lock(settings.HOME), app.connection_for_write() as connection:
            for queue in QUEUES:
                app.amqp.queues[queue](connection.default_channel).declare()
