"""Throwaway PostgreSQL and Redis servers on free loopback ports.

`python -m tests.services COMMAND...` runs a command with the tests pointed at them.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    """Keeps its data and port over a restart, so that a test can kill it."""

    user = None

    def __init__(self):
        self.port = free_port()
        self.password = secrets.token_hex(12)
        self.folder = Path(tempfile.mkdtemp(prefix="tablegold-service-"))

    def start(self):
        log = self.folder / "log"
        self.launch(log)
        for _ in range(2400):
            with suppress(psycopg.OperationalError, redis.RedisError):
                self.ping()
                return self
            time.sleep(0.05)
            if self.process.poll() is not None:
                self.launch(log)  # The children of a killed server hold its lock for a moment.
        raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()[-2000:]}")

    def launch(self, log):
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), stdout=output, stderr=output, user=self.user, cwd=self.folder
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()
        shutil.rmtree(self.folder)


class Postgres(Service):
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __init__(self):
        super().__init__()
        self.url = f"postgres://tablegold:{self.password}@127.0.0.1:{self.port}/postgres"
        (self.folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=tablegold", "--pwfile=password", "--auth=scram-sha-256"]
        subprocess.run(
            [self.program("initdb"), *options, "--encoding=UTF8", "--locale=C", "-N", "data"],
            user=self.user,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    @staticmethod
    def program(name):
        return shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", str(self.folder)]
        return [self.program("postgres"), "-D", "data", *address]

    def ping(self):
        psycopg.connect(self.url, connect_timeout=5).close()


class Redis(Service):
    @property
    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return ["redis-server", *address, "--requirepass", self.password, "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()


if __name__ == "__main__":
    with Postgres() as database, Redis() as broker:
        urls = {
            "TABLEGOLD_TEST_DATABASE_URL": database.url,
            "TABLEGOLD_TEST_BROKER_URL": broker.url,
        }
        sys.exit(subprocess.run(sys.argv[1:], env={**os.environ, **urls}).returncode)
