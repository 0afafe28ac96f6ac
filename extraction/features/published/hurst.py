"""Hurst's two sets of binary features: of the DOM, and of a geometric model of the table."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from turbohtml import Element

from extraction.features.published.contents import MAX_COLUMNS, MAX_ROWS
from extraction.features.table.groups import Array
from extraction.tables.table import Table

BAG = 512
"""Names of tags and attributes are hashed into so many features."""
MAX_ELEMENTS = 2000
COUNTS = (1, 2, 3, 4, 5, 10)
SHARES = (0.1, 0.3, 0.5, 0.7, 0.9, 0.99)

FOLDED = "br, li, p, div, table"
LINE = re.compile(r"<(?:br|li|p|div|tr)\b[^<>]*>")
COLUMN = re.compile(r"<t[dh]\b[^<>]*>")
MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<[^<>]*>|&nbsp;", re.DOTALL)

Geometry = list[list[str | None]]
"""Rows of texts. `None` is a slot that a cell from above or from the left covers."""


def dom_rows(tables: Sequence[Table]) -> Array:
    """A single row, a single column, a border, and the bag of tags and attributes."""
    rows = np.zeros((len(tables), 3 + BAG), dtype=bool)
    for row, table in zip(rows, tables, strict=True):
        height, width = table.grid.shape
        row[:3] = height == 1, width == 1, table.element.attr("border") not in (None, "0")
        elements = [table.element, *table.element.find_all(limit=MAX_ELEMENTS)]
        names = {f"@{name}" for e in elements for name in e.attrs} | {e.tag for e in elements[1:]}
        row[[3 + zlib.crc32(name.encode()) % BAG for name in names]] = True
    return rows


def geometry_rows(tables: Sequence[Table]) -> Array:
    """Bins of the model's rows, columns, share of cells with text and share of unspanned slots."""
    measures = np.array([_measures(geometry(table)) for table in tables]).reshape(-1, 4)
    bins = zip(measures.T, (COUNTS, COUNTS, SHARES, SHARES), strict=True)
    return np.hstack(
        [
            np.eye(len(edges) + 1, dtype=bool)[np.searchsorted(edges, values)]
            for values, edges in bins
        ]
    )


def geometry(table: Table) -> Geometry:
    """The grid as a reader perceives it, with nested tables, lines and lists folded in.

    One cell's line breaks only wrap its text. They make rows where two cells of a row have them.
    """
    width, anchors = table.grid.shape[1], table.grid.anchors()
    model: Geometry = []
    for row, texts in enumerate(table.grid.rows[:MAX_ROWS]):
        blocks: list[Geometry] = [
            _block(table.cells[slot], text) if anchors[slot] == slot else [[None]]
            for slot, text in enumerate(texts[:MAX_COLUMNS], row * width)
        ]
        widths = [max(map(len, block)) for block in blocks]
        if sum(len(block) > 1 for block in blocks) < 2 and sum(widths) == len(blocks):
            blocks = [
                b if len(b) == 1 else [[text]] for b, text in zip(blocks, texts, strict=False)
            ]
        for line in range(max(map(len, blocks), default=0)):
            model.append([])
            for block, breadth in zip(blocks, widths, strict=True):
                part = block[line] if line < len(block) else []
                model[-1] += part + [None] * (breadth - len(part))
    return model


def _block(cell: Element | None, text: str) -> Geometry:
    if cell is None or cell.select_one(FOLDED) is None:
        return [[text]]
    lines: Geometry = [
        [text for part in COLUMN.split(line) if (text := " ".join(MARKUP.sub("", part).split()))]
        for line in LINE.split(cell.inner_html)[:MAX_ROWS]
    ]
    return [line for line in lines if line] or [[text]]


def _measures(model: Geometry) -> tuple[int, int, float, float]:
    worded = [count for row in model if (count := sum(map(bool, row)))]
    slots = sum(map(len, model))
    cells = slots - sum(row.count(None) for row in model)
    return len(worded), max(worded, default=0), sum(worded) / max(cells, 1), cells / max(slots, 1)
