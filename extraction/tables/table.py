"""One table of one page, as the later stages see it."""

from dataclasses import dataclass
from typing import Any, cast

from turbohtml import Element

from extraction.grid import Grid
from extraction.labels import Labels
from extraction.sources.page import Entry, Page
from extraction.tables.context import Context
from extraction.tables.parsing import ParsedPage
from extraction.tables.sites import site_of


@dataclass(slots=True, eq=False)
class Table:
    parsed: ParsedPage
    """Shared by the tables of one page."""
    index: int
    """The table's place among its page's `table` elements, from 0."""
    element: Element
    """The table in the tree that holds only what a reader sees; `html` has it as written."""
    grid: Grid
    cells: list[Element | None]
    """The `td` or `th` of each slot, row by row; `None` where no cell covers the slot."""
    leaf: bool
    entry: Entry | None = None

    @property
    def page(self) -> Page:
        return self.parsed.page

    @property
    def html(self) -> str:
        """The table's markup. A bare table keeps what it came with, so it survives a round trip."""
        page = self.parsed.page
        if page.bare and self.index == 0 and isinstance(page.content, str):
            return page.content
        return self.parsed.written_tables[self.index].html

    @property
    def id(self) -> Any:
        if self.entry and self.entry.id is not None:
            return self.entry.id
        return f"{self.parsed.page.name}#{self.index}"

    @property
    def url(self) -> str | None:
        return (self.entry and self.entry.url) or self.parsed.url

    @property
    def site(self) -> str:
        return (self.entry and self.entry.site) or site_of(self.url or "") or self.parsed.page.name

    @property
    def labels(self) -> Labels | None:
        return self.entry.labels if self.entry else None

    @property
    def context(self) -> Context:
        if self.entry and self.entry.context is not None:
            return cast(Context, self.entry.context)
        return self.parsed.context.of(self.element)
