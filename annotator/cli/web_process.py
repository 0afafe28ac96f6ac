"""Answering requests: in the process of `serve`, and in those that it starts on the same socket."""

import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from annotator.jobs.worker import end_with_supervisor

MOST_UPLOAD_BYTES = 8 * 2**30


def web_server(listener: socket.socket, name: str) -> Callable[[], None]:
    """Gives the function that serves, without end."""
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
    return server.run


if __name__ == "__main__":
    threading.Thread(target=end_with_supervisor, daemon=True).start()
    web_server(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])()
