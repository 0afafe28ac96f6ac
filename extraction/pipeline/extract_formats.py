"""The formats that `extract` writes. A new one is a line in `FORMATS`."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any, Final

from extraction.pipeline.extract_rdf import page_quads, table_quads, write_quads
from extraction.pipeline.extracted import ExtractedTable
from extraction.sources.gold_jsonl import dump_line
from extraction.sources.page import Page
from extraction.spreadsheets import check_fits_sheet, csv_bytes, write_xlsx

_Sheet = tuple[list[str], list[list[str]]]


def _join(pieces: Iterable[bytes], file: IO[bytes]) -> None:
    file.writelines(pieces)


@dataclass(frozen=True)
class Format:
    encode: Callable[[ExtractedTable], Any]
    """Runs in a worker, so its result must be picklable. May raise `InputError` for one table."""
    write: Callable[[Iterable[Any], IO[bytes]], list[str] | None] = _join
    """Puts the encoded tables together. May return lines that sum them up."""
    binary: bool = False
    needs_records: bool = False
    embedded: Callable[[Page], Any] | None = None
    """Encodes the data that is embedded in a page, if the format can hold it."""


def _jsonl(table: ExtractedTable) -> bytes:
    return dump_line(table.to_dict())


def _csv(table: ExtractedTable) -> bytes:
    """A line for each value, since the tables of one file have different fields."""
    rows: Iterable[Iterable[tuple[Any, str]]]
    if table.records:
        rows = (record.items() for record in table.records)
    else:
        rows = map(enumerate, table.grid)
    return csv_bytes(
        (table.id, table.url, number, field, value)
        for number, row in enumerate(rows)
        for field, value in row
    )


def _write_csv(pieces: Iterable[bytes], file: IO[bytes]) -> None:
    # Without the mark, Excel reads the file in the system's legacy encoding.
    file.write(codecs.BOM_UTF8 + csv_bytes([("id", "url", "record", "field", "value")]))
    file.writelines(pieces)


def _sheet(table: ExtractedTable) -> _Sheet:
    rows = table.grid
    if table.reading and table.reading.records:
        fields = table.reading.fields
        rows = [fields, *([r.get(name, "") for name in fields] for r in table.reading.records)]
    about = [str(table.id), table.url or ""]
    if table.context:
        about += [table.context["title"], table.context["caption"]]
    check_fits_sheet([about, *rows])
    return about, rows


def _write_sheets(sheets: Iterable[_Sheet], file: IO[bytes]) -> None:
    contents = [["sheet", "id", "url", "page title", "caption"]]

    def named() -> Iterator[tuple[str, list[list[str]]]]:
        for number, (about, rows) in enumerate(sheets, 1):
            contents.append([f"Table {number}", *about])
            yield f"Table {number}", rows
        yield "Sources", contents

    write_xlsx(named(), file)


FORMATS: Final = {
    "jsonl": Format(_jsonl),
    "csv": Format(_csv, _write_csv),
    "xlsx": Format(_sheet, _write_sheets, binary=True),
    "nquads": Format(table_quads, write_quads, embedded=page_quads, needs_records=True),
}
