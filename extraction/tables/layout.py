"""Cells, placed in slots by the rules of HTML's table model."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Final

from turbohtml import Element

from extraction import limits
from extraction.errors import LimitError
from extraction.grid import Span

MAX_COLSPAN: Final = 1000
MAX_ROWSPAN: Final = 65534
_INTEGER: Final = re.compile(r"[ \t\n\f\r]*(?:\+?0*([0-9]{1,9})|-0+(?![0-9]))")

Slots = list[list[Element | None]]
Sizes = Mapping[Element, tuple[int, int]]


@lru_cache(maxsize=256)
def cell_size(rowspan: str | None, colspan: str | None) -> tuple[int, int]:
    """Rows and columns that a cell asks for. No rows means all that are left in its group."""
    return _span(rowspan, MAX_ROWSPAN), _span(colspan, MAX_COLSPAN) or 1


def _span(value: str | None, largest: int) -> int:
    """As a browser reads it: leading digits count, and anything else means 1."""
    match = _INTEGER.match(value) if value else None
    return min(int(match[1] or 0), largest) if match else 1


def lay_out(groups: list[list[list[Element]]], sizes: Sizes) -> tuple[Slots, list[Span]]:
    """The cell in each slot, and the spans, from a table's groups of rows of cells.

    `sizes` has the cells that ask for more than one slot. No cell spans past its group, and where
    cells overlap, the one that comes first keeps the slot.
    """
    height = sum(map(len, groups))
    slots: Slots = []
    spans: list[Span] = []
    covered = 0
    for group in groups:
        if sizes.keys().isdisjoint(chain.from_iterable(group)):
            slots += map(list, group)
            continue
        top = len(slots)
        slots += [[] for _ in group]
        for number, cells in enumerate(group, top):
            row = slots[number]
            if not row and sizes.keys().isdisjoint(cells):
                row += cells
                continue
            for span in _place_row(slots, number, cells, sizes):
                covered += span.rows * span.columns
                _check_size(height, span.column + span.columns, covered)
                spans.append(span)

    width = max(map(len, slots), default=0)
    _check_size(height, width, covered)
    for row in slots:
        if len(row) < width:
            row += [None] * (width - len(row))
    return (slots if width else []), spans


def _place_row(slots: Slots, number: int, cells: list[Element], sizes: Sizes) -> Iterator[Span]:
    """Yields each span before it fills its slots, so that the caller can refuse one in time."""
    row, column, left = slots[number], 0, len(slots) - number
    for cell in cells:
        while column < len(row) and row[column] is not None:
            column += 1
        rows, columns = sizes.get(cell, (1, 1))
        if rows != 1:
            rows = min(rows or left, left)
        if rows * columns > 1:
            yield Span(number, column, rows, columns)
            for other in slots[number : number + rows]:
                _cover(other, column, columns, cell)
        else:
            row[column : column + 1] = [cell]
        column += columns


def _cover(row: list[Element | None], column: int, columns: int, cell: Element) -> None:
    if len(row) <= column:
        row += [None] * (column - len(row)) + [cell] * columns
    else:
        end = column + columns
        row += [None] * (end - len(row))
        row[column:end] = [other or cell for other in row[column:end]]


def _check_size(height: int, width: int, covered: int) -> None:
    if max(height * width, covered) > limits.TABLE_SLOTS:
        raise LimitError(
            f"Its grid of {height:,} rows and at least {width:,} columns is past the limit of "
            f"{limits.TABLE_SLOTS:,} slots."
        )


def collapse(
    slots: Slots, spans: list[Span], rows: set[int], columns: set[int]
) -> tuple[Slots, list[Span]]:
    """Take out rows and columns, as `visibility: collapse` does once the cells are placed."""
    kept_rows = [number for number in range(len(slots)) if number not in rows]
    kept_columns = [n for n in range(len(slots[0]) if slots else 0) if n not in columns]
    shrunk = []
    for span in spans:
        top, bottom = (bisect_left(kept_rows, n) for n in (span.row, span.row + span.rows))
        ends = (span.column, span.column + span.columns)
        left, right = (bisect_left(kept_columns, n) for n in ends)
        if (bottom - top) * (right - left) > 1:
            shrunk.append(Span(top, left, bottom - top, right - left))
    return [[slots[r][c] for c in kept_columns] for r in kept_rows if kept_columns], shrunk
