"""Plain SQL for the paths where building a query costs ten times what running it does."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import connection

from annotator.corpus.bulk import chunks

Row = tuple[Any, ...]


def select(query: str, parameters: Sequence[Any] = ()) -> list[Row]:
    """JSON columns come as text. Times compare with one another, but are naive on SQLite."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        rows: list[Row] = cursor.fetchall()
        return rows


def select_by_ids(query: str, ids: Iterable[int]) -> Iterator[Row]:
    """Run a query in which `{ids}` stands for a list of ids, however many there are."""
    for part in chunks(ids):
        yield from select(query.format(ids=id_list(part)))


def id_list(ids: Iterable[int]) -> str:
    return ",".join([f"{pk:d}" for pk in ids])
