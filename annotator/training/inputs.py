"""Stored tables, in the form that an estimator takes."""

import zlib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from typing import Any, Final

import numpy as np
from django.db import transaction
from django.db.models import Model
from numpy.typing import NDArray

from annotator.corpus.loading import load_tables
from annotator.corpus.rendering import with_renderings
from annotator.models import FeatureRow, Run
from annotator.models.sql import chunks, insert_rows
from extraction.features.table.rows import feature_names, table_rows
from extraction.genuine.methods import DEFAULT, VISUAL
from extraction.tables.table import Table

BATCH: Final = 1000
"""Tables in one query or write. It bounds memory, and how long a judge waits for the database."""

Loaded = dict[int, Table]


def replace_rows(model: type[Model], columns: list[str], rows: list[tuple[Any, ...]]) -> None:
    """The first column is the primary key. An upsert by the ORM would keep judges waiting."""
    with transaction.atomic():
        model._default_manager.filter(pk__in=[row[0] for row in rows]).delete()
        insert_rows(model, columns, rows)


def tables_of(table_ids: Sequence[int], loaded: Loaded, screenshots: bool = False) -> list[Table]:
    """Tables in the order given. `loaded` keeps them, so that no page is parsed twice."""
    pairs = load_tables([pk for pk in table_ids if pk not in loaded])
    loaded.update(with_renderings(pairs, screenshots=screenshots))
    return [loaded[pk] for pk in table_ids]


def feature_rows(table_ids: Sequence[int], loaded: Loaded | None = None) -> NDArray[np.float32]:
    """The default verdict method's features, which are computed once for each table."""
    rows = np.empty((len(table_ids), len(feature_names())), np.float32)
    for places in chunks(range(len(table_ids)), BATCH):
        wanted = [table_ids[place] for place in places]
        kept = FeatureRow.objects.filter(table__in=wanted, version=_version())
        found = dict(kept.values_list("table", "numbers"))
        if missing := [pk for pk in wanted if pk not in found]:
            found |= _compute_rows(missing, {} if loaded is None else loaded)
        for place, pk in zip(places, wanted, strict=True):
            rows[place] = np.frombuffer(zlib.decompress(found[pk]), "<f4")
    return rows


def _compute_rows(table_ids: list[int], loaded: Loaded) -> dict[int, bytes]:
    rows = table_rows(tables_of(table_ids, loaded)).astype("<f4")
    packed = {pk: zlib.compress(row.tobytes(), 1) for pk, row in zip(table_ids, rows, strict=True)}
    stored = [(pk, _version(), numbers) for pk, numbers in packed.items()]
    replace_rows(FeatureRow, ["table_id", "version", "numbers"], stored)
    return packed


@cache
def _version() -> int:
    return zlib.crc32(" ".join([version("tablegold"), *feature_names()]).encode())


def inputs_for(
    task: str,
    method: str,
    estimator: Any,
    table_ids: Sequence[int],
    loaded: Loaded | None = None,
    advance: Callable[[int], None] = lambda done: None,
) -> Any:
    """Rows of features for verdicts, and tables for roles. `advance` gets the count so far."""
    parts: list[Any] = []
    done = 0
    for batch in chunks(table_ids, BATCH):
        kept = {} if loaded is None else loaded
        if task == Run.Task.ROLES:
            parts.append(tables_of(batch, kept))
        elif method == DEFAULT:
            parts.append(feature_rows(batch, kept))
        else:
            pictured = method in VISUAL
            parts.append(estimator.features(tables_of(batch, {} if pictured else kept, pictured)))
        advance(done := done + len(batch))
    if task == Run.Task.GENUINE and parts:
        return np.concatenate(parts)
    return [table for part in parts for table in part]
