"""A table cut down to the rows and columns that decide its roles.

Lines in which no text begins are set aside: blank ones, and spacers under a spanning cell. In a
large table, lines that repeat the make-up of earlier ones are folded onto those, so the work for a
table is bounded however long it is.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from turbohtml import Element

from extraction.tables.table import Table

FOLD_ABOVE_SLOTS: Final = 120
MOST_LINES: Final = 80
_LEADING_LINES: Final = 8
_REPEATS_KEPT: Final = 2


@dataclass(frozen=True, slots=True)
class Outline:
    rows: list[int]
    """The grid's rows that are kept."""
    columns: list[int]
    row_of: list[int]
    """For each row of the grid, the place in `rows` of its stand-in, or -1."""
    column_of: list[int]
    texts: list[str]
    """Of the kept slots, row by row."""
    cells: list[Element | None]
    anchors: NDArray[np.intp]
    """(rows, columns): equal within a spanning cell."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    def select(self, whole: NDArray[Any]) -> NDArray[Any]:
        """The kept slots of an array in the grid's shape."""
        return whole[self.rows][:, self.columns]

    def spread(self, kept: NDArray[Any]) -> NDArray[Any]:
        """From the outline's shape back to the grid's, with 0 in the lines that were set aside."""
        padded = np.zeros((len(self.rows) + 1, len(self.columns) + 1), kept.dtype)
        padded[:-1, :-1] = kept
        return padded[self.row_of][:, self.column_of]


def outline_of(
    table: Table, *, skip_rows: Sequence[int] = (), most_lines: int = MOST_LINES
) -> Outline:
    """`skip_rows` are set aside like blank ones. A wholly blank table has an empty outline."""
    height, width = table.grid.shape
    grid, cells = table.grid.rows, table.cells
    anchors = places = np.arange(height * width).reshape(height, width)
    begun = np.fromiter(map(bool, chain.from_iterable(grid)), bool).reshape(height, width)
    if table.grid.spans:
        anchors = np.array(table.grid.anchors()).reshape(height, width)
        begun &= anchors == places
    if skip_rows:
        begun[skip_rows] = False
    rows, columns = (np.flatnonzero(begun.any(axis=axis)).tolist() for axis in (1, 0))

    row_kinds: Sequence[Hashable] | None = None
    column_kinds: Sequence[Hashable] | None = None
    if len(rows) * len(columns) > FOLD_ABOVE_SLOTS:
        if len(rows) > 2 * _LEADING_LINES:
            leading = [[row * width + column for column in columns[:2]] for row in rows]
            row_kinds = _kinds([grid[row] for row in rows], anchors[rows], leading, cells)
        if len(columns) > 2 * _LEADING_LINES:
            leading = [[row * width + column for row in rows[:2]] for column in columns]
            lines = [[grid[row][column] for row in rows] for column in columns]
            column_kinds = _kinds(lines, anchors[rows].T[columns], leading, cells)
    rows, row_of = _fold(rows, row_kinds, height, most_lines)
    columns, column_of = _fold(columns, column_kinds, width, most_lines)

    return Outline(
        rows,
        columns,
        row_of,
        column_of,
        [grid[row][column] for row in rows for column in columns],
        [cells[row * width + column] for row in rows for column in columns],
        anchors[rows][:, columns],
    )


def _kinds(
    lines: Sequence[Sequence[str]],
    anchors: NDArray[np.intp],
    leading_slots: Sequence[Sequence[int]],
    cells: Sequence[Element | None],
) -> list[Hashable]:
    """A value for each row or column that is equal for lines of the same make-up."""
    joins = (anchors[:, 1:] == anchors[:, :-1]).sum(axis=1).tolist()
    kinds: list[Hashable] = []
    for line, joined, slots in zip(lines, joins, leading_slots, strict=True):
        filled = [text for text in line[1:] if text]
        digits = sum([text[-1].isdigit() or text[0].isdigit() for text in filled])
        kinds.append(
            (
                bool(line[0]),
                min(len(filled), 1) + (2 * len(filled) >= len(line)),
                min(digits, 1) + (2 * digits > len(filled)),
                joined,
                line == lines[0] or line == lines[1],
                *[_emphasis(cells[slot]) for slot in slots],
            )
        )
    return kinds


def _emphasis(cell: Element | None) -> tuple[str, bool] | None:
    return None if cell is None else (cell.tag, cell.select_one("b, strong") is not None)


def _fold(
    lines: list[int], kinds: Sequence[Hashable] | None, count: int, most: int
) -> tuple[list[int], list[int]]:
    """Choose the lines to keep, and give each of `count` lines the place of its stand-in."""
    stand_ins = [-1] * count
    if kinds is None:
        for place, line in enumerate(lines):
            stand_ins[line] = place
        return lines, stand_ins

    kept: list[int] = []
    latest: dict[Hashable, int] = {}
    repeats: dict[Hashable, int] = {}
    for place, (line, kind) in enumerate(zip(lines, kinds, strict=True)):
        # What follows a section row is kept too, or section rows would seem to be stacked.
        succession = (kinds[place - 1], kind)
        if place >= _LEADING_LINES:
            repeats[succession] = repeats.get(succession, 0) + 1
        novel = repeats.get(succession, 0) <= _REPEATS_KEPT or place == len(lines) - 1
        if novel and len(kept) < most:
            latest[kind] = len(kept)
            kept.append(line)
        stand_ins[line] = latest.get(kind, len(kept) - 1)
    return kept, stand_ins
