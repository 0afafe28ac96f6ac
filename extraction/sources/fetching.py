"""Pages from the web, fetched politely."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final
from urllib.parse import urlsplit

from protego import Protego

from extraction import limits
from extraction.errors import InputError
from extraction.sources.connections import AGENT, Connector, Response
from extraction.sources.page import Page, Problem, Resource, ResourceLoader
from extraction.sources.web import HTML_TYPES, absolute, content_type

_REDIRECTS: Final = (301, 302, 303, 307, 308)
_AT_ONCE: Final = 8
_LONGEST_DELAY: Final = 30.0


@dataclass
class _Host:
    lock: threading.Lock = field(default_factory=threading.Lock)
    last: float = float("-inf")


class Fetcher:
    """Obeys robots.txt, and makes one request at a time to each host, with a pause between.

    Unless `allow_private`, no request goes to a private or loopback address, be it for a page, a
    redirect, a style sheet, an image or robots.txt.
    """

    def __init__(
        self,
        allow_private: bool = False,
        *,
        delay: float = 1.0,
        seconds: float = limits.FETCH_SECONDS,
        connector: Connector | None = None,
    ) -> None:
        self.connector = connector or Connector(allow_private)
        self.delay = delay
        self.seconds = seconds
        self._hosts: defaultdict[str | None, _Host] = defaultdict(_Host)
        self._lock = threading.Lock()
        self._robots_lock: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._robots = lru_cache(1024)(self._load_robots)
        self._resource = lru_cache(64)(self._load_resource)

    def pages(self, urls: Iterable[str]) -> Iterator[Page | Problem]:
        """In the order given, with several hosts at work at once."""
        pending: deque[Future[Page | Problem]] = deque()
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            for url in urls:
                pending.append(pool.submit(self.page, url))
                if len(pending) == _AT_ONCE:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def page(self, url: str) -> Page | Problem:
        """Its styles and images are fetched when they are first asked for."""
        try:
            final, response = self._follow(url, limits.FETCH_BYTES, self.delay)
        except InputError as error:
            return Problem(url, str(error))
        if response.status != 200:
            return Problem(url, f"The server answered with status {response.status}.")
        media_type, charset = content_type(response.headers["Content-Type"])
        if media_type and media_type not in HTML_TYPES:
            return Problem(url, f"It is {media_type}, not a page.")
        modified = response.headers["Last-Modified"]
        return Page(url, response.content, final, charset, modified, self._resources_of(final))

    def _resources_of(self, url: str) -> ResourceLoader:
        loaded: dict[str, Resource | None] = {}
        seconds = size = 0.0

        def load(address: str) -> Resource | None:
            nonlocal seconds, size
            spent = seconds > 2 * self.seconds or size > limits.DISPLAY_BYTES
            if address not in loaded and len(loaded) < limits.FETCH_RESOURCES and not spent:
                start = time.monotonic()
                loaded[address] = resource = self._resource(absolute(url, address))
                seconds += time.monotonic() - start
                size += len(resource.content) if resource else 0
            return loaded.get(address)

        return ResourceLoader(load)

    def _load_resource(self, url: str) -> Resource | None:
        try:
            # A browser asks for a page's parts all at once, so a shorter pause is still polite.
            _, response = self._follow(url, limits.FETCH_RESOURCE_BYTES, self.delay / 10)
        except InputError:
            return None
        media_type, _ = content_type(response.headers["Content-Type"])
        return Resource(media_type, response.content) if response.status == 200 else None

    def _follow(
        self, url: str, limit: int, delay: float, *, robots: bool = True
    ) -> tuple[str, Response]:
        for _ in range(limits.FETCH_REDIRECTS + 1):
            url = absolute("", url)
            pause = max(delay, self._crawl_delay(url)) if robots else delay
            response = self._request(url, limit, pause)
            if response.status not in _REDIRECTS or not response.headers["Location"]:
                return url, response
            url = absolute(url, response.headers["Location"])
        raise InputError(f"It redirects more than the limit of {limits.FETCH_REDIRECTS} times.")

    def _request(self, url: str, limit: int, pause: float) -> Response:
        with self._lock:
            host = self._hosts[urlsplit(url).hostname]
        with host.lock:
            time.sleep(max(0.0, host.last + pause - time.monotonic()))
            try:
                return self.connector.get(url, seconds=self.seconds, limit=limit)
            finally:
                host.last = time.monotonic()

    def _crawl_delay(self, url: str) -> float:
        """The pause that robots.txt asks for. Raises `InputError` if it forbids the address."""
        parts = urlsplit(url)
        origin = f"{parts.scheme}://{parts.netloc}"
        with self._lock:
            lock = self._robots_lock[origin]
        with lock:
            rules = self._robots(origin)
        if isinstance(rules, str):
            raise InputError(rules)
        if not rules.can_fetch(url, AGENT):
            raise InputError("The site's robots.txt forbids fetching it.")
        return min(rules.crawl_delay(AGENT) or 0.0, _LONGEST_DELAY)

    def _load_robots(self, origin: str) -> Protego | str:
        """The rules, or why nothing may be fetched. RFC 9309 reads a server's error as "no"."""
        try:
            _, response = self._follow(f"{origin}/robots.txt", limits.MEGABYTE, 0, robots=False)
        except InputError as error:
            return str(error)
        if response.status >= 500 or response.status == 429:
            return f"The site's robots.txt answered with status {response.status}."
        return Protego.parse(response.content.decode("utf-8-sig", "replace"))
