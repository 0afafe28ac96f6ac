"""Plain SQL, for the paths where building a query costs ten times what running it does."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar

import orjson
from django.db import connection
from django.db.models import Model

from extraction.grid import Grid, Span

Row = tuple[Any, ...]
T = TypeVar("T")


def select(query: str, parameters: Sequence[Any] = ()) -> list[Row]:
    """JSON columns come as text. Times compare with one another, but are naive on SQLite."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        rows: list[Row] = cursor.fetchall()
        return rows


def change(statement: str, parameters: Sequence[Any] = ()) -> int:
    """Gives the number of rows that changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return int(cursor.rowcount)


def id_list(ids: Iterable[int]) -> str:
    return ",".join([f"{pk:d}" for pk in ids])


def stored_grid(rows: str, spans: str) -> Grid:
    return Grid(orjson.loads(rows), tuple(Span(*span) for span in orjson.loads(spans)))


def time_value(time: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(time)


def row_lock() -> str:
    """SQLite has one writer anyway. The weaker lock lets rows that refer to this one be added."""
    return "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""


def chunks(items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def insert_rows(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> int:
    """Add the rows that break no unique constraint, and count them.

    Values go to the database as they are, JSON as text. `bulk_create` takes five times as long.
    """
    if not rows:
        return 0
    quote = connection.ops.quote_name
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT DO NOTHING"
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, rows)
        return int(cursor.rowcount)
