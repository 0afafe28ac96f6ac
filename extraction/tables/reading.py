"""A page's tables."""

from collections.abc import Iterator

from extraction.errors import InputError
from extraction.sources.page import Entry, Page, Problem
from extraction.tables.parsing import PageTooLargeError, ParsedPage
from extraction.tables.table import Table


def read_tables(page: Page) -> Iterator[Table | Problem]:
    """All tables in the order that they are written, or those that the page's entries name."""
    try:
        parsed = ParsedPage(page)
    except InputError as error:
        yield Problem(page.name, str(error))
        return

    wanted: list[tuple[int, Entry | None]]
    if page.entries is None:
        wanted = [(index, None) for index in range(len(parsed.tables))]
    else:
        wanted = [(entry.table_index, entry) for entry in page.entries]
    for index, entry in wanted:
        try:
            table = _read_table(parsed, index, entry)
        except InputError as error:
            yield Problem(_name(page, index, entry), str(error))
            if isinstance(error, PageTooLargeError):
                return
        else:
            yield table


def _read_table(parsed: ParsedPage, index: int, entry: Entry | None) -> Table:
    if not parsed.tables:
        raise InputError("It has no table.")
    if index >= len(parsed.tables):
        raise InputError(f"The page's tables are numbered 0 to {len(parsed.tables) - 1}.")

    element = parsed.tables[index]
    grid, cells = parsed.grid_of(element)
    if entry and entry.grid is not None:
        height, width = entry.grid.shape
        if grid.shape != (height, width) or entry.grid.spans not in (grid.spans, ()):
            cells = [None] * (height * width)
        grid = entry.grid
    if entry and entry.roles_shape not in (None, grid.shape):
        shapes = ["{} x {}".format(*shape) for shape in (entry.roles_shape or (), grid.shape)]
        raise InputError(f"Its roles are {shapes[0]}, but its grid is {shapes[1]}.")
    return Table(parsed, index, element, grid, cells, element not in parsed.outer, entry)


def _name(page: Page, index: int, entry: Entry | None) -> str:
    if page.bare:
        return page.name
    line = f"line {entry.line}, " if entry and entry.line else ""
    return f"{page.name} ({line}table {index})"
