"""Parquet: a row for each occurrence, with the same columns in every file."""

from collections.abc import Iterable, Iterator
from typing import IO, Any, Final, NamedTuple

import orjson

from annotator.releases.listing import Listed, id_text
from extraction.labels import Labels, role_rows

GROUP_CHARACTERS: Final = 8_000_000
"""Markup in one row group, which bounds the memory of writer and reader."""


class Column(NamedTuple):
    type: str
    description: str
    depth: int = 0
    """How many lists deep its values lie."""


COLUMNS: Final = {
    "id": Column("string", "The occurrence's id, as it was given."),
    "table": Column("string", "Names the table's content. Identical tables share it."),
    "split": Column("string", "The split, in a release."),
    "site": Column("string", "The group that no split divides."),
    "url": Column("string", "The page's address."),
    "page": Column("string", "The page's file, relative to the gold JSONL."),
    "table_index": Column("int64", "The table's place among its page's tables, from 0."),
    "genuine": Column("bool", "True for a table that holds data, false for layout."),
    "type": Column("string", "Horizontal, vertical, matrix or other."),
    "origin": Column("string", "Where the gold came from."),
    "representative": Column("bool", "Drawn at random or imported, not picked by a model."),
    "grid": Column("string", "Rows of slots. A spanning cell repeats in each of its slots.", 2),
    "spans": Column("int64", "Each spanning cell as row, column, rows, columns.", 2),
    "roles": Column("string", "Label, value, neither or null, in the grid's shape.", 2),
    "html": Column("string", "The table's markup."),
    "extra": Column("string", "The other keys that it was imported with, as a JSON object."),
}


def write_parquet(tables: Iterable[Listed], file: IO[bytes]) -> None:
    import pyarrow
    import pyarrow.parquet

    fields = []
    for name, column in COLUMNS.items():
        kind = pyarrow.type_for_alias(column.type)
        for _ in range(column.depth):
            kind = pyarrow.list_(kind)
        fields.append((name, kind))
    schema = pyarrow.schema(fields)

    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for rows in _groups(tables):
            writer.write_table(pyarrow.Table.from_pylist(rows, schema))


def _groups(tables: Iterable[Listed]) -> Iterator[list[dict[str, Any]]]:
    rows, size = [], 0
    for table in tables:
        rows.append(_row(table))
        size += len(table.html) + 1000
        if size >= GROUP_CHARACTERS:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


def _row(table: Listed) -> dict[str, Any]:
    labels = table.labels or Labels()
    return {
        "id": id_text(table),
        "table": table.digest,
        "split": table.split,
        "site": table.site,
        "url": table.url,
        "page": table.page,
        "table_index": table.table_index if table.page_id else None,
        "genuine": labels.genuine,
        "type": labels.type,
        "origin": table.origin,
        "representative": table.representative,
        "grid": table.grid.rows,
        "spans": [list(span) for span in table.grid.spans],
        "roles": role_rows(labels.roles, table.grid.shape[1]) if labels.roles else None,
        "html": table.html,
        "extra": orjson.dumps(table.extra).decode(),
    }
