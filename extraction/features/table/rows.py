"""The default method's features: one row of numbers for each table."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from extraction.features.table.groups import Array, Columns
from extraction.features.table.neighbours import markup_with_neighbours
from extraction.features.table.place import place_features
from extraction.features.table.slots import MAX_ROWS, Slots
from extraction.features.table.text import text_features
from extraction.tables.table import Table

# Large enough to spread NumPy's overhead, and small enough for the processor's cache.
BATCH = 400
FRAME = "frame for other tables"
"""The name of the last feature."""


def table_rows(tables: Sequence[Table]) -> Array:
    """Shape (tables, features), in the order of `feature_names()`."""
    batches = [tables[start : start + BATCH] for start in range(0, len(tables), BATCH)]
    parts = [np.array(list(_columns(batch).values()), np.float32).T for batch in batches or [[]]]
    return np.concatenate(parts)


@cache
def feature_names() -> tuple[str, ...]:
    return tuple(_columns([]))


def _columns(tables: Sequence[Table]) -> Columns:
    text = text_features(Slots([table.grid for table in tables]))
    nested = np.array(
        [0 if t.leaf else len(t.element.find_all("table", limit=MAX_ROWS)) for t in tables]
    )
    # A frame holds other tables and has next to no rows of its own, unlike an infobox with a map.
    frames = (nested > 0) & (text["rows with two texts"] < nested + 2)
    return text | markup_with_neighbours(tables, frames) | place_features(tables) | {FRAME: frames}
