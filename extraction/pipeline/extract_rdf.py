"""N-Quads for `extract`. rdflib and extruct load only when they are asked for."""

from collections.abc import Iterable
from typing import IO

from extraction.errors import InputError
from extraction.pipeline.extracted import ExtractedTable
from extraction.records.embedded.counts import Counts, Embedded
from extraction.sources.page import Page, Problem


def table_quads(table: ExtractedTable) -> bytes:
    from extraction.records.rdf.graphs import ReadTable, table_graph
    from extraction.records.rdf.writing import nquads

    assert table.context is not None, "Only grids alone come without context."
    grid, reading = table.frozen_grid, table.reading
    read = ReadTable(table.id, table.url, table.table_index, grid, table.context, reading)
    return nquads(table_graph(read))


def page_quads(page: Page) -> Embedded | Problem:
    from extraction.records.embedded.reading import read_embedded

    try:
        return read_embedded(page)
    except InputError as error:
        return Problem(page.name, str(error))


def write_quads(pieces: Iterable[bytes | Embedded], file: IO[bytes]) -> list[str]:
    """Gives the counts of the embedded data, as lines to show."""
    counts = Counts()
    for piece in pieces:
        if isinstance(piece, Embedded):
            counts.add(piece)
        file.write(piece.quads if isinstance(piece, Embedded) else piece)
    return list(counts.lines()) if counts.pages else []
