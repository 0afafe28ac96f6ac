"""The long-running processes: the web server and the supervisor of workers."""

import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import click
from django.conf import settings
from django.db import connection
from django.urls import reverse

from annotator.cli.web_process import web_server
from annotator.jobs.broker import QUEUES
from annotator.jobs.supervisor import Child, Supervisor
from annotator.projects.accounts import ensure_operator, sign_in_tokens
from extraction.errors import TablegoldError

MOST_WEB_PROCESSES = 4


def serve(*, host: str, port: int, with_workers: bool = True, processes: int | None = None) -> None:
    own, *others = _listen(host, port, processes or _web_processes())
    everywhere = host in ("0.0.0.0", "::")
    name = socket.gethostname() if everywhere else f"[{host}]" if ":" in host else host

    def answer() -> None:
        threading.Thread(target=web_server(own, name), daemon=True).start()
        _greet(settings.PUBLIC_URL or f"http://{name}:{own.getsockname()[1]}")

    siblings = [
        Child("annotator.cli.web_process", (str(each.fileno()), name), files=(each.fileno(),))
        for each in others
    ]
    supervise(QUEUES if with_workers else (), siblings, then=answer)


def _web_processes() -> int:
    """One process uses one core at most. SQLite has one writer, so more would only wait."""
    return 1 if connection.vendor == "sqlite" else min(os.cpu_count() or 1, MOST_WEB_PROCESSES)


def supervise(
    queues: Sequence[str], others: Sequence[Child] = (), then: Callable[[], None] = lambda: None
) -> None:
    """Start the children, call `then`, and go on until Ctrl-C, `kill` or a closed terminal."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Supervisor(queues, others) as supervisor:
        then()
        while True:
            supervisor.tend()
            time.sleep(2)


def _listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each process, so that the kernel deals out the connections.

    On one shared socket the quickest process takes nearly all, and they stay open for hours.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Bound alone first, or a second server could join this one's port unnoticed.
        alone = socket.create_server((host, port), family=family)
        if count == 1:
            return [alone]
        with alone:
            address = host, alone.getsockname()[1]
        return [socket.create_server(address, family=family, reuse_port=True) for _ in range(count)]
    except OSError as error:
        message = f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port."
        raise TablegoldError(message) from error


def _greet(address: str) -> None:
    operator, password = ensure_operator()
    lines = [f"Tablegold is running at {address}/", ""]
    if password:
        lines += [f"  Username: {operator.username}", f"  Password: {password}", ""]
    if not settings.BEHIND_PROXY:  # A server's output is kept in logs.
        link = reverse("sign-in-link", args=[operator.pk, sign_in_tokens.make_token(operator)])
        lines += [
            f"  This link signs you in as {operator.username}, once:",
            f"  {address}{link}",
            "",
        ]
    lines.append(f"Data is kept in {settings.HOME}. Ctrl-C stops the server.")
    click.echo("\n".join(lines))
