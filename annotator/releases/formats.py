"""The formats of exports and releases. A line here adds one to the command, pages and API."""

from collections.abc import Iterable
from importlib import import_module
from typing import IO, TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from annotator.releases.listing import Listed


class Format(NamedTuple):
    title: str
    suffix: str
    media_type: str
    description: str
    writer: str
    """A function `(tables, file)` in this package, by name, so that `--help` loads none."""
    in_releases: bool = True

    def write(self, tables: Iterable[Listed], file: IO[bytes]) -> None:
        """Write to a file that can seek. A writer may read the database, but not change it."""
        module, _, function = self.writer.partition(".")
        getattr(import_module(f"annotator.releases.{module}"), function)(tables, file)


FORMATS: Final = {
    "jsonl": Format(
        "Gold JSONL",
        ".jsonl",
        "application/jsonlines",
        "A table a line, with its markup, grid and labels. Importing it gives the same gold.",
        "jsonl.write_jsonl",
    ),
    "zip": Format(
        "Gold JSONL with pages",
        ".zip",
        "application/zip",
        "The same, with each table's whole page, styles and images.",
        "jsonl.write_jsonl_with_pages",
        in_releases=False,
    ),
    "parquet": Format(
        "Parquet",
        ".parquet",
        "application/x-parquet",
        "For pandas, Polars and Hugging Face datasets.",
        "parquet.write_parquet",
    ),
    "csv": Format(
        "CSV of tables",
        ".csv",
        "text/csv",
        "A row for each table: its verdict, type and size.",
        "sheets.write_tables_csv",
    ),
    "cells": Format(
        "CSV of cells",
        ".csv",
        "text/csv",
        "A row for each cell of a genuine table: its place, text and role.",
        "sheets.write_cells_csv",
    ),
    "xlsx": Format(
        "Excel workbook",
        ".xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "A sheet of tables and a sheet of cells.",
        "sheets.write_workbook",
        in_releases=False,
    ),
    "wdc": Format(
        "WDC JSON",
        ".jsonl",
        "application/jsonlines",
        "As the Web Data Commons table corpus has it, column by column and with context.",
        "wdc.write_wdc",
    ),
    "nquads": Format(
        "RDF as N-Quads",
        ".nq",
        "application/n-quads",
        "The records as linked data, with a named graph for each table.",
        "linked_data.write_nquads",
    ),
    "turtle": Format(
        "RDF as Turtle",
        ".ttl",
        "text/turtle",
        "The same in one graph, for reading.",
        "linked_data.write_turtle",
    ),
    "jsonld": Format(
        "RDF as JSON-LD",
        ".jsonld",
        "application/ld+json",
        "The same named graphs, as JSON.",
        "linked_data.write_jsonld",
    ),
}

ALWAYS_RELEASED: Final = ("jsonl", "parquet")
OPTIONAL: Final = [n for n in FORMATS if FORMATS[n].in_releases and n not in ALWAYS_RELEASED]
USUALLY_RELEASED: Final = ("csv", "cells", "wdc")
"""The RDF formats take many times as long as all the others, so an owner has to ask for them."""
