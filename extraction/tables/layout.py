"""Rows and cells, placed in slots by the rules of HTML's table model."""

import re
from typing import Final

from turbohtml import Element

from extraction import limits
from extraction.errors import LimitError
from extraction.grid import Grid, Span

MAX_COLSPAN: Final = 1000
MAX_ROWSPAN: Final = 65534
_INTEGER: Final = re.compile(r"[ \t\n\f\r]*(?:\+?0*([0-9]{1,9})|-(0+)(?![0-9]))")

Rows = list[list[Element]]


def span_of(value: str | None, largest: int) -> int:
    """Read a span as a browser does: leading digits count, and anything else means 1."""
    match = _INTEGER.match(value) if value else None
    return min(int(match[1] or 0), largest) if match else 1


def lay_out(groups: list[Rows]) -> tuple[Grid, list[Element | None]]:
    """The grid of a table's row groups, and the cell in each slot."""
    height = sum(map(len, groups))
    slots: list[list[Element | None]] = []
    spans = []
    for group in groups:
        top = len(slots)
        slots += [[] for _ in group]
        for number, cells in enumerate(group, top):
            row, column = slots[number], 0
            for cell in cells:
                while column < len(row) and row[column] is not None:
                    column += 1
                columns = span_of(cell.attr("colspan"), MAX_COLSPAN) or 1
                left = len(slots) - number
                rows = min(span_of(cell.attr("rowspan"), MAX_ROWSPAN) or left, left)
                end = column + columns
                if end * height > limits.TABLE_SLOTS:
                    raise LimitError(f"It has more than {limits.TABLE_SLOTS:,} slots.")
                if rows * columns > 1:
                    spans.append(Span(number, column, rows, columns))
                for covered in slots[number : number + rows]:
                    covered += [None] * (end - len(covered))
                    covered[column:end] = [other or cell for other in covered[column:end]]
                column = end
    width = max(map(len, slots), default=0)
    for row in slots:
        row += [None] * (width - len(row))
    texts = [[" ".join(cell.text.split()) if cell else "" for cell in row] for row in slots]
    return Grid(texts if width else [], tuple(spans)), [cell for row in slots for cell in row]
