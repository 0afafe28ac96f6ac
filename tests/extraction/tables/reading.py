from extraction.sources.page import Page
from extraction.tables.reading import read_tables

PNG = b"\x89PNG\r\n\x1a\n" + bytes(16)


def tables_of(markup, **fields):
    return list(read_tables(Page("page.html", markup, **fields)))


def grid_of(markup, **fields):
    return tables_of(markup, **fields)[0].grid.rows
