"""A table's text as a browser lays it out."""

from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """A cell that covers more than one slot, by its top left slot and its size."""

    row: int
    column: int
    rows: int
    columns: int


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows of equal length. A spanning cell repeats in each slot; an uncovered slot is ""."""

    rows: list[list[str]]
    spans: tuple[Span, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0]) if self.rows else 0

    def anchors(self) -> list[int]:
        """For each slot, row by row, the place of its cell's top left slot in that same order.

        Where cells overlap, the slot belongs to the one that comes first.
        """
        height, width = self.shape
        anchors = list(range(height * width))
        for row, column, rows, columns in reversed(self.spans):
            anchor = row * width + column
            for start in range(anchor, anchor + rows * width, width):
                anchors[start : start + columns] = [anchor] * columns
        return anchors
