"""Keeps Celery workers and further web processes running, and leaves none behind."""

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from django.db import Error, connection

from annotator.jobs.broker import declare_queues
from annotator.jobs.recovery import recover_jobs, release_jobs
from annotator.jobs.running import worker_name

logger = logging.getLogger(__name__)


class Child(NamedTuple):
    """A module to run. It must end when its standard input closes."""

    module: str
    arguments: tuple[str, ...]
    files: tuple[int, ...] = ()


class Supervisor:
    """One worker process for each entry of `queues`, and the `others`."""

    def __init__(self, queues: Sequence[str], others: Sequence[Child] = ()) -> None:
        self.children = [*(Child("annotator.jobs.worker", (queue,)) for queue in queues), *others]
        self.workers: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        declare_queues()
        self.workers = [_start(child) for child in self.children]
        return self

    def __exit__(self, *error: object) -> None:
        # Jobs are idempotent and go on at the next start, so there is nothing to wait for.
        for worker in self.workers:
            _end(worker)

    def tend(self) -> None:
        """Replace dead workers and queue lost jobs again. Call it every few seconds."""
        for place, worker in enumerate(self.workers):
            if worker.poll() is not None:
                logger.warning("A worker ended with status %s; replacing it", worker.returncode)
                _end(worker)
                self.workers[place] = _start(self.children[place])
        try:
            recover_jobs()
        except Error as error:
            logger.warning("The database does not answer: %s", error)
            connection.close()


def _start(child: Child) -> subprocess.Popen[bytes]:
    # A group of its own, so that the browsers and parsers that it starts end with it.
    command = [sys.executable, "-P", "-m", child.module, *child.arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0, pass_fds=child.files)


def _end(worker: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(worker.pid, signal.SIGKILL)
    worker.communicate()
    with suppress(Error):
        release_jobs(worker_name(worker.pid))
