"""A project's occurrences with their gold, as every format receives them."""

from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing
from typing import Any, NamedTuple

import orjson
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotator.models import Occurrence
from extraction.grid import Grid, Span
from extraction.labels import Labels


class Listed(NamedTuple):
    """One occurrence of a table."""

    table_id: int
    digest: str
    """Names the table's content, the same in every project."""
    status: str
    id: Any
    url: str | None
    site: str
    page_id: int | None
    table_index: int
    html: str
    grid: Grid
    labels: Labels | None
    origin: str | None
    representative: bool | None
    context: dict[str, Any]
    extra: dict[str, Any]
    page: str | None = None
    """The page's file, where pages are written too."""
    split: str | None = None


def list_occurrences(occurrences: QuerySet[Occurrence]) -> AbstractContextManager[Iterator[Listed]]:
    """In the order of their import. One query reads them, so they are of one moment.

    Its cursor is open until the `with` ends. On SQLite, write nothing before then.
    """
    return closing(_read(occurrences))


def _read(occurrences: QuerySet[Occurrence]) -> Generator[Listed]:
    # Django would decode JSON with the standard library, at a fifth of the speed.
    as_text = [
        Cast(column, TextField())
        for column in ("given_id", "table__rows", "table__spans", "context", "extra")
    ]
    rows = occurrences.order_by("pk").values_list(
        *("table", "table__digest", "table__status", "url", "site", "page", "table_index"),
        *("table__html", "table__gold__genuine", "table__gold__type", "table__gold__roles"),
        *("table__gold__origin", "table__gold__representative"),
        *as_text,
    )
    for row in rows.iterator(100):
        table_id, digest, status, url, site, page_id, index, html = row[:8]
        genuine, kind, roles, origin, representative = row[8:13]
        given_id, grid, spans, context, extra = map(orjson.loads, row[13:])
        yield Listed(
            table_id=table_id,
            digest=digest,
            status=status,
            id=given_id,
            url=url or None,
            site=site,
            page_id=page_id,
            table_index=index,
            html=html,
            grid=Grid(grid, tuple(Span(*span) for span in spans)),
            labels=Labels(genuine, kind or None, roles or None) if origin else None,
            origin=origin,
            representative=representative,
            context=context,
            extra=extra,
        )


def id_text(table: Listed) -> str:
    """For formats whose columns have one type."""
    return table.id if isinstance(table.id, str) else orjson.dumps(table.id).decode()
