"""Plain SQL, for the paths where building a query costs ten times what running it does."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import orjson
from django.db import connection

from extraction.grid import Grid, Span

Row = tuple[Any, ...]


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
