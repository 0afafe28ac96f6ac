"""What the browser made of a table."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from extraction.tables.table import Table

Colour = tuple[int, int, int]
Sides = tuple[float, float, float, float]
"""Top, right, bottom and left, in pixels."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class CellStyle(NamedTuple):
    """Colour and font are those of the cell's longest run of text, so `<td><b>` counts as bold."""

    colour: Colour
    background: Colour
    """What shows behind the text, be it the cell's own or its row's, table's or page's."""
    font_family: str
    font_size: float
    font_weight: int
    italic: bool
    underlined: bool
    text_transform: str
    text_align: str
    vertical_align: str
    padding: Sides
    border_width: Sides
    border_colour: Colour


class RenderedCell(NamedTuple):
    box: Box
    """Measured from the table's top left corner."""
    style: CellStyle


@dataclass(frozen=True, slots=True)
class Rendering:
    box: Box
    """Measured from the page's top left corner. It is empty if the table is hidden."""
    cells: dict[int, RenderedCell]
    """By each cell's top left slot, counted row by row as in `Grid.anchors`."""
    screenshot: bytes | None = None
    """A PNG image, if one was asked for and the table is visible."""

    def to_json(self) -> dict[str, Any]:
        """All but the screenshot. Cells name their style by number, since most share one."""
        styles: dict[CellStyle, int] = {}
        cells = [
            [slot, styles.setdefault(cell.style, len(styles)), *cell.box]
            for slot, cell in self.cells.items()
        ]
        return {"box": list(self.box), "styles": [list(style) for style in styles], "cells": cells}

    @classmethod
    def from_json(cls, data: dict[str, Any], screenshot: bytes | None = None) -> Rendering:
        styles = [
            CellStyle._make(tuple(part) if isinstance(part, list) else part for part in style)
            for style in data["styles"]
        ]
        cells = {
            slot: RenderedCell(Box(*box), styles[style]) for slot, style, *box in data["cells"]
        }
        return cls(Box(*data["box"]), cells, screenshot)


class RenderedTable(Table):
    """A table that carries its rendering to the methods that can use one."""

    __slots__ = ("rendering",)
    rendering: Rendering


def with_rendering(table: Table, rendering: Rendering) -> RenderedTable:
    rendered = RenderedTable(**{f.name: getattr(table, f.name) for f in fields(Table) if f.init})
    rendered.rendering = rendering
    return rendered


def rendering_of(table: Table) -> Rendering | None:
    return table.rendering if isinstance(table, RenderedTable) else None
