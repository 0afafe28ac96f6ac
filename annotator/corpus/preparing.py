"""A page, made ready for the database. This runs in a process of its own, without Django."""

import posixpath
import re
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Final, NamedTuple

import orjson

from extraction.labels import Labels
from extraction.sources.gold_jsonl import PREDICTED
from extraction.sources.page import Entry, GivenAnswer, Page, Problem, Resource
from extraction.tables.context import Context
from extraction.tables.language import language_of
from extraction.tables.reading import read_tables
from extraction.tables.resources import page_resources
from extraction.tables.table import Table

PAGE_MARK: Final = " | "
"""Parts a site from its page in the name of a page's group."""

MODEL_KEYS: Final = {"genuine_probability", "key_column", "records", "footnotes", "context"}
"""What `extract` adds to a line. Beside gold that people made, it would mislead."""

SITE_CHARACTERS: Final = 500
TELLING_LETTERS: Final = 40
"""Fewer do not tell a table's language."""

NO_CONTEXT: Final = Context(
    title="",
    caption="",
    headings=[],
    before="",
    after="",
    last_modified=None,
    dated_sentences=[],
    language=None,
    declared_language=None,
)
_CAPTION: Final = re.compile("<caption", re.IGNORECASE).search


class Content(NamedTuple):
    """The columns of a table, with JSON as text."""

    digest: str
    language: str
    leaf: bool
    height: int
    width: int
    spans: str
    rows: str
    html: str


class Place(NamedTuple):
    """The columns of an occurrence, with JSON as text."""

    digest: str
    place: str
    table_index: int
    given_id: str
    url: str
    context: str
    extra: str


class Found(NamedTuple):
    """One table of one page."""

    name: str
    content: Content
    place: Place
    site: str
    words: str
    labels: Labels | None
    origin: str
    answers: tuple[GivenAnswer, ...]


@dataclass(frozen=True, slots=True)
class KeptPage:
    digest: str
    name: str
    url: str
    charset: str
    last_modified: str
    content: bytes
    resources: dict[str, tuple[str, Resource]]
    """Each with its digest, by address."""


@dataclass(frozen=True, slots=True)
class Prepared:
    page: KeptPage | None = None
    tables: list[Found] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        size = sum(len(found.content.html) + len(found.content.rows) for found in self.tables)
        if self.page:
            size += len(self.page.content)
            size += sum(len(resource.content) for _, resource in self.page.resources.values())
        return size


def prepare_page(page: Page) -> Prepared:
    results = list(read_tables(page))
    tables = [result for result in results if isinstance(result, Table)]
    problems = [result for result in results if isinstance(result, Problem)]
    kept = _keep(page) if tables and not page.bare else None
    return Prepared(kept, [_found(table, kept) for table in tables], problems)


def _keep(page: Page) -> KeptPage:
    if isinstance(page.content, str):
        content, charset = clean(page.content).encode(), "utf-8"
    else:
        content, charset = page.content, clean(page.charset or "")
    name, url = clean(page.name), clean(page.url or "")
    resources = {
        clean(address): (sha256(resource.content).hexdigest()[:32], resource)
        for address, resource in page_resources(page).items()
    }
    digest = digest_of(sha256(content).hexdigest(), charset, url or posixpath.basename(name))
    return KeptPage(digest, name, url, charset, clean(page.last_modified or ""), content, resources)


def _found(table: Table, page: KeptPage | None) -> Found:
    entry, grid = table.entry or Entry(), table.grid
    html, rows, spans = clean(table.html), dump(grid.rows), dump([*map(tuple, grid.spans)])
    words = words_of(" ".join(map(" ".join, grid.rows)))
    context = NO_CONTEXT.copy() if _stands_alone(table, html) else table.context.copy()
    language = context["language"] = context.get("language") or _language(table, words)
    digest = digest_of(html, rows, spans)
    content = Content(
        digest, clean(language or "")[:20], table.leaf, *grid.shape, spans, rows, html
    )

    extra, labels = entry.extra, entry.labels
    if entry.origin == PREDICTED:
        extra = {key: value for key, value in extra.items() if key not in MODEL_KEYS}
        labels = None

    name, url, site = clean(table.page.name), clean(table.url or ""), clean(table.site)
    given_id = dump(clean(table.id) if isinstance(table.id, str) else table.id)
    place = identity = digest_of(digest, given_id, url, site.partition(PAGE_MARK)[0])
    keys = dump(dict(extra))
    if entry.id is None:
        file = page.digest if page else posixpath.basename(name)
        place = digest_of(digest, file, str(table.index), url, entry.site or "")
    elif site == name:
        # This site is only the file's name and line, which change when the file is moved or edited.
        place = digest_of(digest, given_id, url, page.digest if page else "", keys)

    return Found(
        name=f"{name} (line {entry.line})" if page and entry.line else name,
        content=content,
        place=Place(identity, place, table.index, given_id, url, dump(context), keys),
        site=short_site(site),
        words=" ".join(words),
        labels=labels,
        origin=clean(entry.origin or "")[:50],
        answers=entry.answers,
    )


def _stands_alone(table: Table, html: str) -> bool:
    """Nothing is around it, so looking for its context would be time lost."""
    bare = table.page.bare and not (table.entry and table.entry.context)
    return bare and html.startswith("<table") and html.endswith("</table>") and not _CAPTION(html)


def _language(table: Table, words: list[str]) -> str | None:
    prose, declared = [word for word in words if word[0].isalpha()], table.element.attr("lang")
    telling = declared or sum(map(len, prose)) >= TELLING_LETTERS
    return language_of(declared, prose) if telling else None


def words_of(text: str) -> list[str]:
    return list(dict.fromkeys(clean(text).casefold().split()))


def short_site(site: str) -> str:
    """PostgreSQL cannot index long text."""
    return site if len(site) <= SITE_CHARACTERS else f"{site[:400]}…{digest_of(site)}"


def digest_of(*parts: str) -> str:
    return sha256("\0".join(parts).encode()).hexdigest()[:32]


def clean(text: str) -> str:
    """Databases refuse NUL and the lone surrogates of undecodable file names."""
    return text.encode(errors="replace").decode().replace("\0", "\ufffd")


def dump(value: Any) -> str:
    """JSON that any database takes."""
    text = orjson.dumps(value).decode()
    if "\\u0000" not in text:
        return text
    return "\\\\".join(part.replace("\\u0000", "\ufffd") for part in text.split("\\\\"))
