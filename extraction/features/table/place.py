"""Where a table stands in its page, and what its own start tag asks for."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
from turbohtml import Axis, Element, Node, Text

from extraction.features.table.groups import Columns
from extraction.tables.table import Table

SIDE = ("text", "table", "heading", "paragraph")
NAMES = (
    "border",
    "cell padding",
    "cell spacing",
    "width in pixels",
    "width in percent",
    "centred",
    "floating",
    "coloured",
    "named as layout",
    "named as data",
    "tables around it",
    "inside a form",
    "cells in the row around it",
    "place in the row around it",
    *(f"{what} before it" for what in SIDE),
    *(f"{what} after it" for what in SIDE),
    "tables in the page",
    "place among the tables",
    "has nested tables",
)
NUMBER = re.compile(r"\s*([0-9]{1,5})[0-9.]*\s*(%?)")
HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
LAYOUT_NAME = re.compile(
    r"nav|menu|toolbar|pager|pagina|calendar|wrapper|footer|presentation|^none$"
)
DATA_NAME = re.compile(r"data|infobox|wikitable|spec|sortable|result|stats|compar|striped|^grid$")
MOST = 8
"""No more siblings or enclosing tables than this are looked at."""


def place_features(tables: Sequence[Table]) -> Columns:
    rows = np.array([_place(table) for table in tables], dtype=float).reshape(-1, len(NAMES))
    return dict(zip(NAMES, rows.T, strict=True))


def _place(table: Table) -> tuple[float, ...]:
    element, count = table.element, len(table.parsed.tables)
    align = (element.attr("align") or "").lower()
    holders = element.find_all("td", axis=Axis.ANCESTORS, limit=MOST)
    row = holders[0].parent if holders else None
    beside = row.find_all("td", axis=Axis.CHILDREN, limit=MOST) if row is not None else []
    return (
        _size(element.attr("border"))[0],
        _size(element.attr("cellpadding"))[0],
        _size(element.attr("cellspacing"))[0],
        *_size(element.attr("width")),
        align == "center" or getattr(element.parent, "tag", "") == "center",
        align in ("left", "right"),
        element.attr("bgcolor") is not None,
        *_hints(element.attr("class"), element.attr("id"), element.attr("role")),
        len(holders),
        element.closest("form") is not None,
        len(beside),
        beside.index(holders[0]) if beside and holders[0] in beside else -1,
        *_side(element.previous_siblings),
        *_side(element.next_siblings),
        count,
        (table.index + 0.5) / count,
        not table.leaf,
    )


def _side(siblings: Iterator[Node]) -> tuple[int, bool, bool, bool]:
    """What stands to one side, as far as the next table."""
    length, tags = 0, set()
    for node in islice(siblings, MOST):
        if isinstance(node, Element):
            tags.add(node.tag)
            if node.tag == "table":
                break
        if isinstance(node, (Element, Text)):
            length += len(node.text.strip())
    return length, "table" in tags, not HEADINGS.isdisjoint(tags), "p" in tags


@lru_cache(maxsize=1024)
def _hints(*names: str | None) -> tuple[bool, bool]:
    """Whether the author's names for the table suggest layout, and whether data."""
    given = [name[:200].lower() for name in names if name]
    return any(map(LAYOUT_NAME.search, given)), any(map(DATA_NAME.search, given))


@lru_cache(maxsize=1024)
def _size(value: str | None) -> tuple[int, int]:
    """An attribute's pixels and its percent; -1 for the one that is not given."""
    match = NUMBER.match(value or "")
    if not match:
        return -1, -1
    return (-1, int(match[1])) if match[2] else (int(match[1]), -1)
