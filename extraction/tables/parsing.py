"""What the tables of one page share."""

from collections import defaultdict
from functools import cached_property
from itertools import chain
from typing import Final

from turbohtml import Element, Namespace, Node

from extraction import limits
from extraction.errors import LimitError
from extraction.grid import Grid, Span
from extraction.sources.page import Page
from extraction.tables.appearance import show_as_seen
from extraction.tables.context import PageContext
from extraction.tables.css.cascade import cascade
from extraction.tables.layout import Slots, cell_size, collapse, lay_out
from extraction.tables.resources import style_sheets
from extraction.tables.sites import stated_url
from extraction.tables.tree import parse

CELLS: Final = ("td", "th")
_PARTS: Final = ("thead", "tbody", "tfoot", "tr")
_DISPLAYS: Final = {"thead": "table-header-group", "tfoot": "table-footer-group"}


class ParsedPage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.document = document = parse(page)
        """Holds only what a reader sees."""
        self.tables = document.select("table")
        """All of them, the hidden ones too, in the order that they are written."""
        if not self.tables:
            return
        self.outer = _outer_tables(self.tables)
        self.cells = list(document.iter_elements(CELLS))
        titles = document.select("title")
        self.title = next((title for title in titles if title.namespace is Namespace.HTML), None)
        self._styles = cascade(document, (sheet.css for sheet in style_sheets(document, page)))
        self._sizes = {
            cell: cell_size(cell.attr("rowspan"), cell.attr("colspan"))
            for cell in document.select("[colspan], [rowspan]")
        }
        parts = list(document.iter_elements(_PARTS))
        show_as_seen(document, self._styles, self.cells)

        self._children: dict[Node | None, list[Element]] = defaultdict(list)
        for element in chain(parts, self.cells):
            self._children[element.parent].append(element)
        self._slots = self._characters = 0

    @cached_property
    def url(self) -> str | None:
        return self.page.url or stated_url(self.document, self.page.content)

    @cached_property
    def written_tables(self) -> list[Element]:
        return parse(self.page).select("table")

    @cached_property
    def context(self) -> PageContext:
        return PageContext(self.document, self.title, self.page.last_modified)

    def grid_of(self, table: Element) -> tuple[Grid, list[Element | None]]:
        """A table's grid, and the cell in each of its slots."""
        children = self._children
        groups = self._in_display_order(children[table])
        slots, spans = lay_out(
            [list(map(children.__getitem__, children[g])) for g in groups], self._sizes
        )
        if self._styles["visibility"]:
            slots, spans = self._collapse(table, groups, slots, spans)

        cells = list(chain.from_iterable(slots))
        if spans:
            distinct = list(set(cells))
            texts = list(map(dict(zip(distinct, _texts(distinct), strict=True)).__getitem__, cells))
        else:
            texts = _texts(cells)
        width = len(slots[0]) if slots else 1
        rows = [texts[start : start + width] for start in range(0, len(texts), width)]

        self._slots += len(cells)
        self._characters += sum(map(len, texts))
        if self._slots > limits.PAGE_SLOTS or self._characters > limits.PAGE_CHARACTERS:
            raise PageTooLargeError(
                f"The page's grids are past the limit of {limits.PAGE_SLOTS:,} slots or "
                f"{limits.PAGE_CHARACTERS:,} characters, so its remaining tables were not read."
            )
        return Grid(rows, tuple(spans)), cells

    def _in_display_order(self, groups: list[Element]) -> list[Element]:
        """The first header goes to the top and the first footer to the end; others stay."""
        if len(groups) < 2:
            return groups
        display = self._styles["display"]
        kinds = [display.get(group) or _DISPLAYS.get(group.tag) for group in groups]
        places = {
            groups[kinds.index(kind)]: place
            for kind, place in zip(_DISPLAYS.values(), (-1, 1), strict=True)
            if kind in kinds
        }
        return sorted(groups, key=lambda group: places.get(group, 0))

    def _collapse(
        self, table: Element, groups: list[Element], slots: Slots, spans: list[Span]
    ) -> tuple[Slots, list[Span]]:
        visibility = self._styles["visibility"]

        def collapsed(element: Element, group: Element) -> bool:
            return (visibility.get(element) or visibility.get(group)) == "collapse"

        rows = [collapsed(row, group) for group in groups for row in self._children[group]]
        columns: list[bool] = []
        for group in table.select(":scope > colgroup"):
            for column in group.select("col") or [group]:
                if len(columns) < len(slots[0] if slots else ()):
                    columns += [collapsed(column, group)] * cell_size(None, column.attr("span"))[1]
        if not any(rows) and not any(columns):
            return slots, spans
        return collapse(slots, spans, _places(rows), _places(columns))


class PageTooLargeError(LimitError):
    """No further table of the page can be read."""


def _texts(cells: list[Element | None]) -> list[str]:
    return ["" if cell is None else " ".join(cell.text.split()) for cell in cells]


def _places(flags: list[bool]) -> set[int]:
    return {place for place, flag in enumerate(flags) if flag}


def _outer_tables(tables: list[Element]) -> set[Element]:
    """The tables that have tables in them."""
    depths: dict[Element | None, int] = {None: 0}
    outer = set()
    for table in tables:
        around = table.parent.closest("table") if table.parent else None
        depths[table] = depths[around] + 1
        if depths[table] > limits.TABLE_NESTING:
            raise LimitError(f"Its tables are nested past the limit of {limits.TABLE_NESTING}.")
        if around:
            outer.add(around)
    return outer
