"""A whole installation on loopback, and the people who call it."""

import json
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import urllib3

from tests.servers import Server, own_home, tablegold
from tests.services import Postgres, Redis

API = "/api/projects/load/"


class Installation:
    def __init__(self, home, postgres=None, redis=None, **variables):
        self.home, self.postgres, self.redis = home, postgres, redis
        if postgres:
            variables |= {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url}
        self.environment = own_home(home, **variables)

    def rows(self, *arguments):
        command = [sys.executable, "-m", "tests.benchmarks.team.rows", *map(str, arguments)]
        return json.loads(subprocess.check_output(command, env=self.environment))

    def command(self, *arguments):
        subprocess.run(tablegold(*arguments), env=self.environment, check=True, stdout=sys.stderr)

    @contextmanager
    def running(self):
        self.worker = subprocess.Popen(tablegold("worker"), env=self.environment)
        try:
            with Server(self.environment, "serve", "--no-worker") as self.server:
                yield self
        finally:
            self.worker.send_signal(signal.SIGINT)
            self.worker.wait()


@contextmanager
def installation(*, services, **variables):
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        started = [stack.enter_context(kind()) for kind in (Postgres, Redis) if services]
        yield Installation(home, *started, **variables)


class Person:
    """Signed in as a browser is, on one connection that stays open."""

    def __init__(self, port, session):
        token = "a" * 32
        headers = {"Cookie": f"sessionid={session}; csrftoken={token}", "X-CSRFToken": token}
        self.pool = urllib3.HTTPConnectionPool(
            "127.0.0.1", port, headers=headers, retries=False, timeout=120
        )
        self.times, self.errors = [], []

    def call(self, path, **body):
        """Gives the response, or `None` after noting the error."""
        start = time.perf_counter()
        try:
            response = self.pool.request("POST" if body else "GET", path, **body)
        except urllib3.exceptions.HTTPError as error:
            self.errors.append(f"{path}: {error}")
            return None
        self.times.append(1000 * (time.perf_counter() - start))
        if response.status < 300:
            return response
        self.errors.append(f"{path}: {response.status} {response.data[:200]}")
        return None

    def wait_for_jobs(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            response = self.call(f"{API}jobs/")
            states = {job["state"] for job in response.json()["results"]} if response else None
            if states is not None and not states & {"queued", "running"}:
                return
            time.sleep(1)
