"""Plain SQL, for the paths where building a query costs ten times what running it does."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import batched, chain
from typing import Any

import orjson
from django.db import connection
from django.db.models import Model

from extraction.grid import Grid, Span

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[Any]]

ROWS_A_STATEMENT = 250


def select(query: str, parameters: Sequence[Any] = ()) -> list[Row]:
    """JSON columns come as text. Times compare with one another, but are naive on SQLite."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        rows: list[Row] = cursor.fetchall()
        return rows


def select_objects[M: Model](
    model: type[M], clauses: str, parameters: Sequence[Any] = ()
) -> list[M]:
    """Whole objects; `clauses` follow FROM. `raw` would work out the columns anew at each call."""
    head, names, converters = _reading_of(model)
    objects = []
    for row in map(list, select(f"{head} {clauses}", parameters)):
        for place, convert, column in converters:
            row[place] = convert(row[place], column, connection)
        objects.append(model.from_db(connection.alias, names, row))
    return objects


@cache
def _reading_of(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    fields, table, quote = (
        model._meta.concrete_fields,
        model._meta.db_table,
        connection.ops.quote_name,
    )
    converters = [
        (place, convert, column)
        for place, column in enumerate(field.get_col(table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    return f"SELECT {columns} FROM {table}", [field.attname for field in fields], converters


def change(statement: str, parameters: Sequence[Any] = ()) -> int:
    """Gives the number of rows that changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return int(cursor.rowcount)


def run_together(statements: Sequence[Statement]) -> list[Row]:
    """Gives all the rows that they return. PostgreSQL gets them in one round trip."""
    if connection.vendor != "postgresql" or not statements:
        return [row for statement in statements for row in select(*statement)]
    texts, parameters = zip(*statements, strict=True)
    with connection.cursor() as cursor:
        cursor.execute(";".join(texts), list(chain(*parameters)))
        return [row for each in cursor.results() if each.description for row in each.fetchall()]


def id_list(ids: Iterable[int]) -> str:
    return ",".join([f"{pk:d}" for pk in ids])


def stored_grid(rows: str, spans: str) -> Grid:
    return Grid(orjson.loads(rows), tuple(Span(*span) for span in orjson.loads(spans)))


def time_value(time: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(time)


def row_lock() -> str:
    """SQLite has one writer anyway. The weaker lock lets rows that refer to this one be added."""
    return "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""


def check_deferred() -> None:
    """Check the transaction's foreign keys now, and not at its commit, when locks are held."""
    if connection.vendor == "postgresql":  # SQLite would check the whole database.
        connection.check_constraints()


def chunks[T](items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    return map(list, batched(items, size, strict=False))


def insert_rows(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> int:
    """Add the rows that break no unique constraint, and count them.

    Values go to the database as they are, JSON as text. `bulk_create` takes five times as long.
    """
    if not rows:
        return 0
    quote = connection.ops.quote_name
    head = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES"
    marks = f"({', '.join(['%s'] * len(columns))})"

    def statement(count: int) -> str:
        return f"{head} {', '.join([marks] * count)} ON CONFLICT DO NOTHING"

    if connection.vendor == "postgresql":  # It would plan the statement anew for each row.
        parts = chunks(rows, ROWS_A_STATEMENT)
        return sum(change(statement(len(part)), list(chain(*part))) for part in parts)
    with connection.cursor() as cursor:
        cursor.executemany(statement(1), rows)
        return int(cursor.rowcount)
