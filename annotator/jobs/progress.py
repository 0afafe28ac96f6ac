"""How a running job reports, keeps its lease and learns that it should stop."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from annotator.models import Job

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_WRITES = 0.3

Listener = Callable[[Job], None]


class Stopped(BaseException):
    """The job was cancelled or given to another worker. No `except Exception` swallows this."""


class Progress:
    def __init__(self, job: Job, listener: Listener | None = None) -> None:
        self.job = job
        self.listener = listener
        self._written = 0.0

    def update(self, done: int, total: int | None = None, message: str | None = None) -> None:
        """Report a step; cheap enough for a loop. A total of 0 means that it is not known."""
        job = self.job
        job.done = done
        job.total = job.total if total is None else total
        job.message = job.message if message is None else storable(message)
        if time.monotonic() - self._written >= SECONDS_BETWEEN_WRITES:
            self._write_or_stop()

    def log(self, line: str) -> None:
        """Add a line to the job's log, and show it as the current step."""
        self.job.message = storable(line)
        entry = f"{timezone.localtime():%H:%M:%S} {self.job.message}\n"
        self._write_or_stop(log=Concat("log", Value(entry), output_field=TextField()))

    def write(self, **columns: Any) -> bool:
        """Change the row, if this attempt still owns it."""
        mine = Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, attempt=self.job.attempt)
        return bool(mine.update(deadline=timezone.now() + settings.JOB_LEASE, **columns))

    def _write_or_stop(self, **columns: Any) -> None:
        job = self.job
        self._written = time.monotonic()
        if not self.write(done=job.done, total=job.total, message=job.message, **columns):
            raise Stopped
        if self.listener:
            self.listener(job)

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        """Renew the lease from a thread, since one step of a job can outlast it."""
        over = threading.Event()

        def beat() -> None:
            while not over.wait(settings.JOB_LEASE.total_seconds() / 4):
                try:
                    self.write()
                except Error as error:
                    logger.warning("Job %s could not renew its lease: %s", self.job.pk, error)
                finally:
                    connection.close()

        threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            over.set()


def storable(text: str) -> str:
    """File names can hold NUL and lone surrogates, which databases refuse."""
    return text.replace("\0", "").encode(errors="replace").decode()
