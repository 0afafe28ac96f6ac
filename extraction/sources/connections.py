"""One HTTP request, to a public address only, within limits of time and size."""

import gzip
import http.client
import ipaddress
import socket
import ssl
import threading
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from typing import IO, Final, NamedTuple, cast
from urllib.parse import urlsplit

from extraction.errors import InputError
from extraction.sources.folders import read_limited

AGENT: Final = "Tablegold"

# IPv6 addresses that carry an IPv4 address in their last four bytes.
_WRAPPERS: Final = tuple(map(ipaddress.ip_network, ("::/96", "::ffff:0:0/96", "64:ff9b::/96")))
_GLOBAL_UNICAST: Final = ipaddress.ip_network("2000::/3")
_PROTOCOL_ASSIGNMENTS: Final = ipaddress.ip_network("192.0.0.0/24")


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    content: bytes


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in network for network in _WRAPPERS):
            ip = ipaddress.IPv4Address(ip.packed[-4:])
        elif ip.sixtofour:
            ip = ip.sixtofour
        elif ip not in _GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and ip not in _PROTOCOL_ASSIGNMENTS


def resolve(host: str) -> list[str]:
    return [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@dataclass(frozen=True)
class Connector:
    allow_private: bool
    resolve: Callable[[str], list[str]] = resolve
    connect: Callable[[tuple[str, int], float], socket.socket] = socket.create_connection

    def get(self, url: str, *, seconds: float, limit: int) -> Response:
        """Follows no redirect. Raises `InputError` with the cause."""
        expired = threading.Event()
        try:
            response = self._get(url, seconds, limit, expired)
        except (OSError, ValueError, EOFError, zlib.error, http.client.HTTPException) as error:
            if not expired.is_set() and not isinstance(error, TimeoutError):
                raise InputError(f"It could not be fetched ({error}).") from error
        else:
            if not expired.is_set():
                return response
        raise InputError(f"It took longer than the limit of {seconds:g} seconds.")

    def _get(self, url: str, seconds: float, limit: int, expired: threading.Event) -> Response:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError("It is not an http or https address.")
        secure = parts.scheme == "https"
        host = parts.hostname if ":" in parts.hostname else parts.hostname.encode("idna").decode()
        port = parts.port or (443 if secure else 80)
        connection = http.client.HTTPConnection(host, port)
        connection.default_port = 443 if secure else 80
        connection.auto_open = False

        with self._open(host, port, seconds) as sock, sock.dup() as handle, closing(connection):
            # A socket's own time-out starts anew with each byte, so a slow drip would outlast it.
            timer = threading.Timer(seconds, _hang_up, [handle, expired])
            timer.start()
            try:
                connection.sock = _tls().wrap_socket(sock, server_hostname=host) if secure else sock
                target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
                headers = {"User-Agent": AGENT, "Accept-Encoding": "gzip", "Connection": "close"}
                connection.request("GET", target, headers=headers)
                with connection.getresponse() as response:
                    return Response(response.status, response.headers, _body(response, limit))
            finally:
                timer.cancel()

    def _open(self, host: str, port: int, seconds: float) -> socket.socket:
        """Connect to the very address that was checked, so that DNS cannot change in between."""
        addresses = self.resolve(host)
        if not self.allow_private and not all(map(is_public, addresses)):
            raise InputError(f"{host} has a private or loopback address, which is not allowed.")
        tried = addresses[:3]
        for address in tried[:-1]:
            with suppress(OSError):
                return self.connect((address, port), seconds / len(tried))
        if not tried:
            raise InputError(f"{host} has no address.")
        return self.connect((tried[-1], port), seconds)


def _hang_up(sock: socket.socket, expired: threading.Event) -> None:
    expired.set()
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)


def _body(response: http.client.HTTPResponse, limit: int) -> bytes:
    if response.status != 200:
        return b""
    packed = response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip")
    content = read_limited(cast(IO[bytes], gzip.open(response) if packed else response), limit)  # noqa: SIM115
    if response.length:
        raise InputError("The server broke off in the middle of it.")
    return content
