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
    texts = np.fromiter(chain.from_iterable(grid), object).reshape(height, width)
    anchors = places = np.arange(height * width).reshape(height, width)
    begun = texts.astype(bool)
    if table.grid.spans:
        anchors = np.array(table.grid.anchors()).reshape(height, width)
        begun &= anchors == places
    if skip_rows:
        begun[skip_rows] = False
    rows, columns = (np.flatnonzero(begun.any(axis=axis)).tolist() for axis in (1, 0))

    row_kinds = column_kinds = None
    if len(rows) * len(columns) > FOLD_ABOVE_SLOTS:
        texts, joins, slots = texts[rows], anchors[rows], places[rows][:, columns]
        digits = [text[-1:].isdigit() or text[:1].isdigit() for text in texts.ravel().tolist()]
        numeric = np.array(digits).reshape(texts.shape)
        if len(rows) > 2 * _LEADING_LINES:
            row_kinds = _kinds(texts, numeric, joins, slots, cells)
        if len(columns) > 2 * _LEADING_LINES:
            turned = texts.T[columns], numeric.T[columns], joins.T[columns]
            column_kinds = _kinds(*turned, slots.T, cells)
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
    texts: NDArray[np.object_],
    numeric: NDArray[np.bool_],
    anchors: NDArray[np.intp],
    slots: NDArray[np.intp],
    cells: Sequence[Element | None],
) -> list[Hashable]:
    """A value for each line along the first axis that is equal for lines of the same make-up."""
    present = texts.astype(bool)
    filled, digits = present[:, 1:].sum(axis=1), numeric[:, 1:].sum(axis=1)
    lines = texts.tolist()
    traits = (
        present[:, 0].tolist(),
        (np.minimum(filled, 1) + (2 * filled >= texts.shape[1])).tolist(),
        (np.minimum(digits, 1) + (2 * digits > filled)).tolist(),
        (anchors[:, 1:] == anchors[:, :-1]).sum(axis=1).tolist(),
        map(lines[:2].__contains__, lines),
        *([_emphasis(cells[slot]) for slot in leading] for leading in slots.T[:2].tolist()),
    )
    return list(zip(*traits, strict=True))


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
