"""One table of one page, as the later stages see it."""

from dataclasses import dataclass

from turbohtml import Element

from extraction.grid import Grid
from extraction.sources.page import Entry, Page


@dataclass(frozen=True, slots=True)
class Table:
    page: Page
    index: int
    """The table's place among its page's `table` elements, from 0."""
    element: Element
    grid: Grid
    cells: list[Element | None]
    """The `td` or `th` of each slot, row by row; `None` where no cell covers the slot."""
    leaf: bool
    entry: Entry | None = None
