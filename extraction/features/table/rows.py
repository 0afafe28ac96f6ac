"""The default method's features: one row of numbers for each table."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from extraction.features.table.groups import Array, Columns
from extraction.features.table.markup import markup_features
from extraction.features.table.place import place_features
from extraction.features.table.slots import Slots
from extraction.features.table.tags import Tags, serialise
from extraction.features.table.text import text_features
from extraction.tables.table import Table

# Large enough to spread NumPy's overhead, and small enough for the processor's cache.
BATCH = 400


def table_rows(tables: Sequence[Table]) -> Array:
    """Shape (tables, features), in the order of `feature_names()`."""
    batches = [tables[start : start + BATCH] for start in range(0, len(tables), BATCH)]
    parts = [np.array(list(_columns(batch).values()), np.float32).T for batch in batches or [[]]]
    return np.concatenate(parts)


@cache
def feature_names() -> tuple[str, ...]:
    return tuple(_columns([]))


def _columns(tables: Sequence[Table]) -> Columns:
    slots = Slots([table.grid for table in tables])
    tags = Tags([serialise(table.element) for table in tables])
    return text_features(slots) | markup_features(tags) | place_features(tables)
