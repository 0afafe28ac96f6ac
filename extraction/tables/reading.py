"""A page's tables."""

from collections.abc import Iterator

from turbohtml import Axis

from extraction.errors import InputError
from extraction.sources.page import Page, Problem
from extraction.tables.layout import lay_out
from extraction.tables.parsing import ParsedPage
from extraction.tables.table import Table


def read_tables(page: Page) -> Iterator[Table | Problem]:
    parsed = ParsedPage(page)
    wanted = (
        [(e.table_index, e) for e in page.entries]
        if page.entries is not None
        else [(i, None) for i in range(len(parsed.tables))]
    )
    for index, entry in wanted:
        try:
            element = parsed.tables[index]
            groups = sorted(
                element.find_all(["thead", "tbody", "tfoot"], axis=Axis.CHILDREN),
                key=lambda g: ["thead", "tbody", "tfoot"].index(g.tag),
            )
            grid, cells = lay_out(
                [
                    [
                        r.find_all(["td", "th"], axis=Axis.CHILDREN)
                        for r in g.find_all("tr", axis=Axis.CHILDREN)
                    ]
                    for g in groups
                ]
            )
            if entry and entry.grid:
                if entry.grid.shape != grid.shape:
                    cells = [None] * len(entry.grid.anchors())
                grid = entry.grid
            if entry and entry.roles_shape not in (None, grid.shape):
                raise InputError(
                    f"Its roles are {entry.roles_shape}, but its grid is {grid.shape}."
                )
        except (InputError, IndexError) as error:
            yield Problem(page.name, str(error))
        else:
            yield Table(parsed, index, element, grid, cells, element.find("table") is None, entry)
