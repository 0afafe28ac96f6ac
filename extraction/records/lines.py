"""A table's rows, each sorted by the part that it plays."""

from collections.abc import Sequence
from enum import Enum
from typing import Final, NamedTuple

from extraction.errors import InputError
from extraction.grid import Grid
from extraction.labels import LABEL, NEITHER, UNJUDGED, VALUE

BLANK: Final = " "
"""Stands in for the role of an empty slot, on which guidelines differ."""


class Part(Enum):
    HEADER = "labels and no value"
    DATA = "at least one value"
    BANNER = "one cell across the whole table, or a row that is neither label nor value"
    STUB = "one label at the left, and nothing else"


class Line(NamedTuple):
    """One row, without the table's blank columns. `cells` has each slot's anchor."""

    part: Part
    texts: list[str]
    roles: str
    cells: Sequence[int]

    @property
    def text(self) -> str:
        return " ".join(dict.fromkeys(filter(None, self.texts)))

    @property
    def role(self) -> str:
        return self.roles.lstrip()[0]

    def count_cells(self, role: str) -> int:
        return len({cell for cell, own in zip(self.cells, self.roles, strict=True) if own == role})


class Sheet(NamedTuple):
    """The rows that are not blank, and the grid's number for each column that is not."""

    lines: list[Line]
    columns: list[int]

    def having(self, part: Part) -> list[Line]:
        return [line for line in self.lines if line.part is part]


def read_sheet(grid: Grid, roles: str) -> Sheet:
    """Set blank rows and columns aside. Text that nobody judged counts as a value."""
    height, width = grid.shape
    if len(roles) != height * width:
        raise InputError(f"{len(roles)} roles do not fit a grid of {height} x {width} slots.")

    roles = roles.replace(UNJUDGED, VALUE)
    anchors = grid.anchors() if grid.spans else range(height * width)
    columns = _used_columns(grid, anchors)
    lines: list[Line] = []
    for row, texts in enumerate(grid.rows):
        if not any(texts):
            continue
        own = roles[row * width : (row + 1) * width]
        cells = anchors[row * width : (row + 1) * width]
        if len(columns) < width:
            texts = [texts[column] for column in columns]
            cells = [cells[column] for column in columns]
            own = "".join([own[column] for column in columns])
        if not all(texts):
            own = "".join([role if text else BLANK for role, text in zip(own, texts, strict=True)])
        # A row that only continues the cells above it says nothing new.
        if own.strip() and not (lines and cells == lines[-1].cells):
            lines.append(Line(_part(own, cells), texts, own, cells))
    return Sheet(lines, columns)


def _used_columns(grid: Grid, anchors: Sequence[int]) -> list[int]:
    """The columns in which a cell with text begins."""
    width = grid.shape[1]
    if not grid.spans:
        return [column for column in range(width) if any(row[column] for row in grid.rows)]
    return [
        column
        for column in range(width)
        if any(
            row[column] and anchor % width == column
            for row, anchor in zip(grid.rows, anchors[column::width], strict=True)
        )
    ]


def _part(roles: str, cells: Sequence[int]) -> Part:
    if len(cells) > 1 and cells[0] == cells[-1]:
        return Part.BANNER
    if VALUE in roles:
        return Part.DATA
    if LABEL not in roles:
        return Part.BANNER
    last = len(roles.rstrip(BLANK + NEITHER)) - 1
    if len(cells) > 1 and cells[0] == cells[last]:
        return Part.STUB
    return Part.HEADER
