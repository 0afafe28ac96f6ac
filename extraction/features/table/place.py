"""Where a table stands in its page, and what its own start tag asks for."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from turbohtml import Element

from extraction.features.table.groups import Columns
from extraction.tables.table import Table

NAMES = (
    "border",
    "cell padding",
    "cell spacing",
    "width in pixels",
    "width in percent",
    "inside a table",
    "inside a form",
    "alone in its parent",
    "tables in the page",
    "place among the tables",
    "has nested tables",
)
NUMBER = re.compile(r"\s*([0-9]{1,5})[0-9.]*\s*(%?)")


def place_features(tables: Sequence[Table]) -> Columns:
    rows = np.array([_place(table) for table in tables], dtype=float).reshape(-1, len(NAMES))
    return dict(zip(NAMES, rows.T, strict=True))


def _place(table: Table) -> tuple[float, ...]:
    element, parent = table.element, table.element.parent
    count = len(table.parsed.tables)
    placed = isinstance(parent, Element)
    return (
        _size(element.attr("border"))[0],
        _size(element.attr("cellpadding"))[0],
        _size(element.attr("cellspacing"))[0],
        *_size(element.attr("width")),
        isinstance(parent, Element) and parent.closest("table") is not None,
        element.closest("form") is not None,
        placed and parent.tag == "td",
        count,
        (table.index + 0.5) / count,
        not table.leaf,
    )


@lru_cache(maxsize=1024)
def _size(value: str | None) -> tuple[int, int]:
    """An attribute's pixels and its percent; -1 for the one that is not given."""
    match = NUMBER.match(value or "")
    if not match:
        return -1, -1
    return (-1, int(match[1])) if match[2] else (int(match[1]), -1)
