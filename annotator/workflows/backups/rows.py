"""A model's rows as JSON lines, free of any one database's types."""

import base64
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from django.db import connection, connections, models

from annotator.models.sql import chunks

BATCH = 500


def columns_of(model: type[models.Model]) -> list[Any]:
    return list(model._meta.local_concrete_fields)


def dump_rows(model: type[models.Model]) -> Iterator[bytes]:
    names = [field.attname for field in columns_of(model)]
    encoder = json.JSONEncoder(default=_as_text, separators=(",", ":"))
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(BATCH):
        yield encoder.encode(row).encode() + b"\n"


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def load_rows(model: type[models.Model], names: list[str], lines: Iterable[bytes]) -> int:
    """Insert rows exactly as they were: saving a model would set its `created` anew."""
    fields = {field.attname: field for field in columns_of(model)}
    readers = [_reader(fields[name]) for name in names]
    quote = connection.ops.quote_name
    statement = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(model._meta.db_table),
        ", ".join(quote(fields[name].column) for name in names),
        ", ".join(["%s"] * len(names)),
    )

    rows = (
        [read(value) for read, value in zip(readers, json.loads(line), strict=True)]
        for line in lines
    )
    count = 0
    with connection.cursor() as cursor:
        for batch in chunks(rows, BATCH):
            cursor.executemany(statement, batch)
            count += len(batch)
    return count


def _reader(field: Any) -> Callable[[Any], Any]:
    if isinstance(field, models.JSONField) and not field.null:
        return partial(connection.ops.adapt_json_value, encoder=None)
    if isinstance(field, models.FileField | models.TextField | models.IntegerField):
        return lambda value: value
    database = connections["default"]  # Past the thread-local proxy, which is slow in a loop.
    return lambda value: field.get_db_prep_save(field.to_python(value), database)
