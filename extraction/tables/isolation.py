"""Work on pages in other processes, so that a crash or an endless loop costs one page.

Workers are forked, which also works where `multiprocessing` refuses to, as in a Celery worker. They
inherit the function and all that it uses. Pages and results travel through pipes, and a worker
asks its parent for a page's styles and images as it needs them.
"""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Final, NoReturn

from extraction import limits
from extraction.sources.page import Page, Problem, Resource, ResourceLoader

_BATCH_BYTES: Final = limits.MEGABYTE
_BATCH_PAGES: Final = 256


def batches(items: Iterable[Page | Problem]) -> Iterator[list[Page] | Problem]:
    """Pages in groups that are worth a call to a model, with the problems in their places."""
    batch: list[Page] = []
    size = 0
    for item in items:
        if isinstance(item, Page):
            batch.append(item)
            size += len(item.content)
        full = size >= _BATCH_BYTES or len(batch) == _BATCH_PAGES
        if batch and (full or isinstance(item, Problem)):
            yield batch
            batch, size = [], 0
        if isinstance(item, Problem):
            yield item
    if batch:
        yield batch


def map_pages[Result](
    function: Callable[[Page], Result], pages: Iterable[Page | Problem], jobs: int = 1
) -> Iterator[Result | Problem]:
    """`function(page)` for each page in order, or a `Problem` where that crashed or raised."""
    return map_batches(lambda batch: [function(page) for page in batch], pages, jobs)


def map_batches[Result](
    function: Callable[[list[Page]], list[Result]], pages: Iterable[Page | Problem], jobs: int = 1
) -> Iterator[Result | Problem]:
    """As `map_pages`, for a function of several pages. Its results must be picklable.

    With no `jobs`, or on a system that cannot fork, the work is done in this process.
    """
    work = batches(pages)
    if not jobs or not hasattr(os, "fork"):
        for batch in work:
            yield from [batch] if isinstance(batch, Problem) else function(batch)
        return

    # Once it has freed a large block, glibc stops handing each page's memory back to the system.
    bytes(16 * limits.MEGABYTE)
    pool = _Pool(function, jobs)
    try:
        for batch in work:
            pool.add(batch)
            # Results go out in order, so with less room a slow batch would leave workers idle.
            yield from pool.results(leave=4 * jobs)
        yield from pool.results(leave=0)
    finally:
        pool.close()


@dataclass(eq=False)
class _Task:
    pages: list[Page]
    results: list[Any] | None = None


@dataclass
class _Pool:
    function: Callable[[list[Page]], list[Any]]
    jobs: int
    tasks: deque[_Task] = field(default_factory=deque)
    workers: dict[Connection, int] = field(default_factory=dict)
    busy: dict[Connection, _Task] = field(default_factory=dict)

    def add(self, batch: list[Page] | Problem) -> None:
        self.tasks.append(_Task([], [batch]) if isinstance(batch, Problem) else _Task(batch))

    def results(self, leave: int) -> Iterator[Any]:
        """Give out what is done, and wait until no more than `leave` tasks are left."""
        while self.tasks:
            self._hand_out()
            if (results := self.tasks[0].results) is not None:
                self.tasks.popleft()
                yield from results
                continue
            ready = wait(list(self.busy), None if len(self.tasks) > leave else 0)
            if not ready:
                return
            for connection in ready:
                self._receive(connection)  # type: ignore[arg-type]

    def close(self) -> None:
        for connection in list(self.workers):
            self._end(connection)

    def _hand_out(self) -> None:
        for task in self.tasks:
            if len(self.busy) == self.jobs:
                return
            if task.results is None and task not in self.busy.values():
                connection = (
                    next(iter(self.workers.keys() - self.busy.keys()), None) or self._fork()
                )
                self.busy[connection] = task
                with suppress(OSError):  # A dead worker shows when its answer is read.
                    connection.send([_portable(page) for page in task.pages])

    def _receive(self, connection: Connection) -> None:
        task = self.busy[connection]
        try:
            kind, content = connection.recv()
        except EOFError, OSError:
            kind, content = "failed", self._end(connection)
        if kind == "wanted":
            resource = task.pages[content[0]].resources.get(content[1])
            with suppress(OSError):
                connection.send(resource)
            return

        del self.busy[connection]
        if kind == "done":
            task.results, task.pages = content, []
        elif len(task.pages) == 1:
            task.results = [Problem(task.pages[0].name, content)]
        else:
            task.results = []
            place = self.tasks.index(task) + 1
            for page in reversed(task.pages):
                self.tasks.insert(place, _Task([page]))

    def _fork(self) -> Connection:
        ours, theirs = Pipe()
        if (pid := os.fork()) == 0:
            _serve(theirs, self.function, inherited=[ours, *self.workers])
        theirs.close()
        self.workers[ours] = pid
        return ours

    def _end(self, connection: Connection) -> str:
        """End a worker, and say what it died of if it was dead already."""
        pid = self.workers.pop(connection)
        connection.close()
        os.kill(pid, signal.SIGKILL)
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if code == -signal.SIGPROF:
            return f"Reading it took longer than the limit of {limits.PAGE_SECONDS} seconds."
        return f"Reading it crashed ({signal.strsignal(-code) if code < 0 else f'status {code}'})."


def _portable(page: Page) -> tuple[Page, bool]:
    """The page without a loader, which cannot travel, and whether it had one."""
    lazy = not isinstance(page.resources, dict)
    return (replace(page, resources={}) if lazy else page), lazy


def _serve(
    parent: Connection, function: Callable[[list[Page]], list[Any]], inherited: list[Connection]
) -> NoReturn:
    def ask(place: int, address: str) -> Resource | None:
        parent.send(("wanted", (place, address)))
        resource: Resource | None = parent.recv()
        return resource

    try:
        gc.freeze()  # The parent's garbage, such as a database connection, is not ours to close.
        for connection in inherited:
            connection.close()
        for number in (signal.SIGPROF, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        while True:
            pages = [
                replace(page, resources=ResourceLoader(partial(ask, place))) if lazy else page
                for place, (page, lazy) in enumerate(parent.recv())
            ]
            signal.setitimer(signal.ITIMER_PROF, limits.PAGE_SECONDS)
            try:
                parent.send(("done", function(pages)))
            except MemoryError:
                parent.send(("failed", "There was not enough memory to read it."))
            except Exception as error:
                parent.send(("failed", f"Reading it failed ({error!r:.200})."))
    finally:
        os._exit(1)
