"""Answering requests: in the process of `serve`, and in those that it starts on the same port."""

import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from annotator.jobs.worker import end_with_supervisor

MOST_UPLOAD_BYTES = 8 * 2**30


def web_server(listener: socket.socket, name: str) -> Callable[[], None]:
    """Gives the function that serves, without end."""
    settings.ALLOWED_HOSTS.append(name)
    proxy: dict[str, Any] = {}
    if settings.BEHIND_PROXY:
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    application = get_wsgi_application()
    reverse("projects")  # Loads every view now, and not while the first judges wait.
    server = create_server(
        application,
        sockets=[listener],
        # SQLite's one process needs spare threads. In several, more only fight for the interpreter.
        threads=8 if connection.vendor == "sqlite" else 4,
        connection_limit=1000,
        asyncore_use_poll=True,
        max_request_body_size=MOST_UPLOAD_BYTES,
        **proxy,
    )
    return server.run


if __name__ == "__main__":
    threading.Thread(target=end_with_supervisor, daemon=True).start()
    web_server(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])()
