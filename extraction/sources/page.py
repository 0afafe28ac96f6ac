"""What every source yields: pages, and problems for what could not be read."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from extraction.grid import Grid
from extraction.labels import Labels


@dataclass(frozen=True, slots=True)
class Resource:
    """A style sheet or image that was saved with a page."""

    media_type: str
    content: bytes


class Resources(Protocol):
    """A page's resources by address. A plain dictionary will do.

    An address is a reference as the page writes it, joined to the page's `base` element or to the
    address of the style sheet that holds it. It does not depend on the page's own URL.
    """

    def get(self, address: str, /) -> Resource | None: ...


@dataclass(frozen=True, slots=True)
class ResourceLoader:
    """Resources that are loaded on demand."""

    get: Callable[[str], Resource | None]


class GivenAnswer(NamedTuple):
    """One judge's answer, as another tool recorded it."""

    judge: str
    labels: Labels
    answered: datetime | None


@dataclass(frozen=True, slots=True)
class Entry:
    """What a source says about one table of a page, such as a line of gold JSONL."""

    table_index: int = 0
    line: int | None = None
    id: Any = None
    url: str | None = None
    site: str | None = None
    grid: Grid | None = None
    """A frozen grid, which wins over parsing."""
    labels: Labels | None = None
    roles_shape: tuple[int, int] | None = None
    """The shape that the roles came in, to be checked against the grid."""
    origin: str | None = None
    answers: tuple[GivenAnswer, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Unknown keys, which survive a round trip."""
    context: Mapping[str, Any] | None = None
    """The table's context, from a source that has no page to take it from."""


@dataclass(frozen=True, slots=True)
class Page:
    name: str
    """Where the page was found, for messages: a path, and the place within an archive."""
    content: bytes | str
    url: str | None = None
    charset: str | None = None
    """The encoding that HTTP headers gave."""
    last_modified: str | None = None
    resources: Resources = field(default_factory=dict[str, Resource])
    entries: tuple[Entry, ...] | None = None
    """The only tables that are wanted; `None` asks for all."""
    bare: bool = False
    """True if the content is one table's markup, with no page around it."""


@dataclass(frozen=True, slots=True)
class Problem:
    """Input that was passed over, and why."""

    name: str
    reason: str
    fatal: bool = True
    """False for what is expected in a corpus, such as a PDF in a folder of pages."""

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


class Fetches(Protocol):
    """Turns URLs into pages, as `extraction.sources.fetching.Fetcher` does."""

    def pages(self, urls: Iterable[str]) -> Iterator[Page | Problem]: ...
