"""The real `tablegold serve`, as a process that a test starts and stops."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from annotator.cli.startup import start_django


def tablegold(*arguments):
    return [sys.executable, "-m", "annotator", *map(str, arguments)]


def own_home(home, **variables):
    """The environment of an installation that shares nothing with the test's database."""
    dropped = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "CELERY_BROKER_URL")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return {**kept, "TABLEGOLD_HOME": str(home), **variables}


@contextmanager
def scratch_django(**variables):
    """Start Django in this process, on a new home in a scratch folder. Gives the folder."""
    with tempfile.TemporaryDirectory(prefix="tablegold-") as folder:
        environment = own_home(Path(folder, "home"), **variables)
        os.environ.clear()
        os.environ.update(environment)
        start_django()
        yield Path(folder)


def shared_home():
    """The environment of an installation on the test's own database and files."""
    from django.conf import settings
    from django.db import connection

    database = connection.settings_dict
    if connection.vendor == "sqlite":
        url = f"sqlite:///{quote(database['NAME'])}"
    else:
        url = "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**database)
    return own_home(settings.HOME, DATABASE_URL=url, CELERY_BROKER_URL=settings.CELERY_BROKER_URL)


class Server:
    def __init__(self, environment, command="serve", *options, port=0):
        self.environment, self.arguments, self.port = environment, (command, *options), port

    def start(self):
        """Start, on the same port as before if there was one."""
        self.process = subprocess.Popen(
            tablegold(*self.arguments, "--port", self.port),
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl-C" in line:
                break
        else:
            raise RuntimeError(f"The server ended with status {self.process.wait()}.")
        self.port = int(re.search(r"running at \S+:(\d+)", self.greeting)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    @property
    def sign_in_link(self):
        return re.search(r"http\S+/sign-in/\S+", self.greeting)[0]

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(timeout=60)
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
