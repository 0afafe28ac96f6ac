"""Stored tables, as the library's `Table`s: with their page, their styles and their frozen grid."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import orjson

from annotator import models
from annotator.corpus.shown import select_shown
from annotator.models.sql import chunks, select_objects, stored_grid
from extraction.errors import InputError
from extraction.sources.markup import grid_markup
from extraction.sources.page import Entry, Page, Resource, ResourceLoader
from extraction.tables.reading import read_tables
from extraction.tables.table import Table

STORED = """
    t.id, t.site, t."rows", t.spans, t.html, o.page_id, o.table_index, o.given_id, o.url, o.context
"""


class Stored(NamedTuple):
    """The columns of `STORED`, with JSON as text."""

    table: int
    site: str
    rows: str
    spans: str
    html: str
    page: int | None
    table_index: int
    given_id: str | None
    url: str
    context: str


def load_tables(table_ids: Iterable[int]) -> Iterator[tuple[int, Table]]:
    """Each table with its id, page by page. Each page is parsed once, and none is kept.

    A table stands on the first page that it was found on, and has no labels.
    """
    for page_id, group in groupby(_rows(table_ids), lambda row: row.page):
        if page_id is None:
            yield from ((row.table, _alone(row)) for row in group)
            continue
        rows = list(group)
        entries = tuple(_entry(row, row.table_index) for row in rows)
        page = stored_page(select_objects(models.Page, "WHERE id = %s", [page_id])[0], entries)
        tables = {id(t.entry): t for t in read_tables(page) if isinstance(t, Table)}
        for row, entry in zip(rows, entries, strict=True):
            yield row.table, tables.get(id(entry)) or _alone(row)


def load_table(table_id: int) -> Table:
    return next(load_tables([table_id]))[1]


def stored_page(page: models.Page, entries: tuple[Entry, ...] | None = None) -> Page:
    @cache
    def load(address: str) -> Resource | None:
        if address not in page.resources:
            return None
        saved = models.Resource.objects.get(project=page.project_id, digest=page.resources[address])
        return Resource(saved.media_type, bytes(saved.content))

    return Page(
        page.name,
        bytes(page.content),
        url=page.url or None,
        charset=page.charset or None,
        last_modified=page.last_modified or None,
        resources=ResourceLoader(load),
        entries=entries,
    )


def _rows(table_ids: Iterable[int]) -> Iterator[Stored]:
    """In the order of their pages, and only a few at a time in memory."""
    ids = list(set(table_ids))
    if len(ids) > 1:
        columns = "COALESCE(o.page_id, 0), o.id, t.id"
        places = sorted(place for part in chunks(ids) for place in select_shown(columns, part))
        ids = [table for _, _, table in places]
    for part in chunks(ids, 200):
        found = {row[0]: Stored._make(row) for row in select_shown(STORED, part)}
        yield from (found[pk] for pk in part if pk in found)


def _entry(row: Stored, index: int) -> Entry:
    return Entry(
        table_index=index,
        id=orjson.loads(row.given_id or "null"),
        url=row.url or None,
        site=row.site,
        grid=stored_grid(row.rows, row.spans),
        context=orjson.loads(row.context) or None,
    )


def _alone(row: Stored) -> Table:
    """If a later parser refuses the markup, the frozen grid still stands."""
    entry, name = _entry(row, 0), f"table {row.table}"
    table = next(read_tables(Page(name, row.html, entries=(entry,), bare=True)))
    if not isinstance(table, Table):
        plain = grid_markup(stored_grid(row.rows, row.spans))
        table = next(read_tables(Page(name, plain, entries=(entry,), bare=True)))
    if not isinstance(table, Table):
        raise InputError(str(table))
    return table
