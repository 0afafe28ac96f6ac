"""CSV and XLSX of tables and of cells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, Any, Final

from annotator.models.sql import chunks
from annotator.releases.listing import Listed, id_text
from extraction.labels import ROLE_NAMES, Labels
from extraction.spreadsheets import csv_bytes, write_xlsx

Row = Sequence[Any]

SHEET_ROWS: Final = 2**20
TABLE_HEADER: Final = (
    *("id", "table", "split", "site", "url", "rows", "columns"),
    *("genuine", "type", "origin", "representative"),
)
CELL_HEADER: Final = ("id", "table", "split", "row", "column", "rows", "columns", "text", "role")


def write_tables_csv(tables: Iterable[Listed], file: IO[bytes]) -> None:
    write_csv(chain([TABLE_HEADER], map(_table_row, tables)), file)


def write_cells_csv(tables: Iterable[Listed], file: IO[bytes]) -> None:
    write_csv(chain([CELL_HEADER], chain.from_iterable(map(_cell_rows, tables))), file)


def write_workbook(tables: Iterable[Listed], file: IO[bytes]) -> None:
    table_rows, cell_rows = [_texts(TABLE_HEADER)], [_texts(CELL_HEADER)]
    for table in tables:
        table_rows.append(_texts(_table_row(table)))
        cell_rows += map(_texts, _cell_rows(table))
        if len(cell_rows) > SHEET_ROWS:
            break  # The writer refuses it.
    write_xlsx([("tables", table_rows), ("cells", cell_rows)], file)


def _texts(row: Row) -> list[str]:
    return ["" if value is None else str(value) for value in row]


def write_csv(rows: Iterable[Row], file: IO[bytes]) -> None:
    for chunk in chunks(rows):
        file.write(csv_bytes(chunk))


def _table_row(table: Listed) -> Row:
    labels = table.labels or Labels()
    return (
        *(id_text(table), table.digest, table.split, table.site, table.url, *table.grid.shape),
        *(labels.genuine, labels.type, table.origin, table.representative),
    )


def _cell_rows(table: Listed) -> Iterator[Row]:
    """A spanning cell once. Layout has no cells to speak of."""
    labels, grid = table.labels or Labels(), table.grid
    if labels.genuine is False:
        return
    names = id_text(table), table.digest, table.split
    sizes = {(span.row, span.column): (span.rows, span.columns) for span in grid.spans}
    width = grid.shape[1]
    for slot, anchor in enumerate(grid.anchors()):
        if slot == anchor:
            row, column = place = divmod(slot, width)
            role = ROLE_NAMES[labels.roles[slot]] if labels.roles else None
            yield (*names, *place, *sizes.get(place, (1, 1)), grid.rows[row][column], role)
