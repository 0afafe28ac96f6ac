"""The gold as RDF, under the project's mappings."""

from collections.abc import Iterable, Iterator
from typing import IO, cast

from annotator.corpus.loading import load_tables
from annotator.linked.mappings import mappings_of
from annotator.models import Table
from annotator.models.sql import chunks
from annotator.releases.listing import Listed, id_text
from extraction.records.rdf import writing
from extraction.records.rdf.graphs import ReadTable, table_graph
from extraction.records.rdf.terms import NamedGraph
from extraction.records.reading import read_records
from extraction.tables.context import Context


def write_nquads(tables: Iterable[Listed], file: IO[bytes]) -> None:
    writing.write_nquads(_graphs(tables), file)


def write_turtle(tables: Iterable[Listed], file: IO[bytes]) -> None:
    writing.write_turtle(_graphs(tables), file)


def write_jsonld(tables: Iterable[Listed], file: IO[bytes]) -> None:
    writing.write_jsonld(_graphs(tables), file)


def _graphs(tables: Iterable[Listed]) -> Iterator[NamedGraph]:
    """A graph for each occurrence of a genuine table."""
    mappings = None
    for chunk in chunks((each for each in tables if each.labels and each.labels.genuine), 100):
        if mappings is None:
            mappings = mappings_of(Table.objects.only("project").get(pk=chunk[0].table_id).project)
        with_roles = (each.table_id for each in chunk if each.labels and each.labels.roles)
        cells = {pk: loaded.cells for pk, loaded in load_tables(with_roles)}

        for each in chunk:
            labels, context, reading = each.labels, cast(Context, each.context), None
            if labels and labels.roles:
                own = cells.get(each.table_id)
                reading = read_records(each.grid, labels.roles, labels.type, own, context)
            place = id_text(each), each.url, each.table_index
            yield table_graph(ReadTable(*place, each.grid, context, reading, each.origin), mappings)
