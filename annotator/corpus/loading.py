"""Stored tables, as the library's `Table`s: with their page, their styles and their frozen grid."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from annotator import models
from annotator.models.sql import chunks
from extraction.errors import InputError
from extraction.grid import Grid, Span
from extraction.sources.markup import grid_markup
from extraction.sources.page import Entry, Page, Resource, ResourceLoader
from extraction.tables.reading import read_tables
from extraction.tables.table import Table

Row = dict[str, Any]


def load_tables(table_ids: Iterable[int]) -> Iterator[tuple[int, Table]]:
    """Each table with its id, page by page. Each page is parsed once, and none is kept.

    A table stands on the first page that it was found on, and has no labels.
    """
    for page_id, group in groupby(_rows(table_ids), lambda row: row["page"]):
        if page_id is None:
            yield from ((row["table"], _alone(row)) for row in group)
            continue
        rows = list(group)
        entries = tuple(_entry(row, row["table_index"]) for row in rows)
        page = stored_page(models.Page.objects.get(pk=page_id), entries)
        tables = {id(t.entry): t for t in read_tables(page) if isinstance(t, Table)}
        for row, entry in zip(rows, entries, strict=True):
            yield row["table"], tables.get(id(entry)) or _alone(row)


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


def shown_occurrence() -> Coalesce:
    """For a query of tables: the id of the occurrence that stands for each."""
    occurrences = models.Occurrence.objects.filter(table=OuterRef("pk")).order_by("page", "pk")
    return Coalesce(
        Subquery(occurrences.filter(page__isnull=False).values("pk")[:1]),
        Subquery(occurrences.values("pk")[:1]),
    )


def _rows(table_ids: Iterable[int]) -> Iterator[Row]:
    places: list[tuple[int, int]] = []
    for chunk in chunks(set(table_ids)):
        shown = models.Table.objects.filter(pk__in=chunk).values(shown=shown_occurrence())
        found = models.Occurrence.objects.filter(pk__in=shown).values_list("page", "pk")
        places += [(page or 0, pk) for page, pk in found]

    own = ("table", "page", "table_index", "given_id", "url", "context")
    content = ("table__site", "table__rows", "table__spans", "table__html")
    for chunk in chunks((pk for _, pk in sorted(places)), 200):
        rows = models.Occurrence.objects.filter(pk__in=chunk).values("pk", *own, *content)
        by_id = {row["pk"]: dict(row) for row in rows}
        yield from (by_id[pk] for pk in chunk)


def _grid(row: Row) -> Grid:
    return Grid(row["table__rows"], tuple(Span(*span) for span in row["table__spans"]))


def _entry(row: Row, index: int) -> Entry:
    return Entry(
        table_index=index,
        id=row["given_id"],
        url=row["url"] or None,
        site=row["table__site"],
        grid=_grid(row),
        context=row["context"] or None,
    )


def _alone(row: Row) -> Table:
    """If a later parser refuses the markup, the frozen grid still stands."""
    entry, name = _entry(row, 0), f"table {row['table']}"
    for markup in (lambda: row["table__html"], lambda: grid_markup(_grid(row))):
        table = next(read_tables(Page(name, markup(), entries=(entry,), bare=True)))
        if isinstance(table, Table):
            return table
    raise InputError(str(table))
