"""The long-running processes: the web server and the supervisor of workers."""

import signal
import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from annotator.jobs.broker import QUEUES
from annotator.jobs.supervisor import Supervisor
from annotator.projects.accounts import ensure_operator, sign_in_tokens
from extraction.errors import TablegoldError

MOST_UPLOAD_BYTES = 8 * 2**30


def serve(*, host: str, port: int, with_workers: bool = True) -> None:
    listener = _listen(host, port)
    everywhere = host in ("0.0.0.0", "::")
    name = socket.gethostname() if everywhere else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)

    proxy: dict[str, Any] = {}
    if settings.BEHIND_PROXY:
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        connection_limit=1000,
        asyncore_use_poll=True,
        max_request_body_size=MOST_UPLOAD_BYTES,
        **proxy,
    )
    threading.Thread(target=server.run, daemon=True).start()

    _greet(settings.PUBLIC_URL or f"http://{name}:{listener.getsockname()[1]}")
    supervise(QUEUES if with_workers else ())


def supervise(queues: Sequence[str]) -> None:
    """Until Ctrl-C, `kill` or a closed terminal."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Supervisor(queues) as supervisor:
        while True:
            supervisor.tend()
            time.sleep(2)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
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
