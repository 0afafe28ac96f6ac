"""The JSON of the Web Data Commons table corpus, a table a line."""

from collections.abc import Iterable
from typing import IO, Any, Final, cast

from annotator.releases.listing import Listed
from extraction.labels import LABEL, VALUE, Labels
from extraction.records.reading import read_records
from extraction.sources.gold_jsonl import dump_line
from extraction.tables.context import Context

TABLE_TYPES: Final = {"horizontal": "RELATION", "vertical": "ENTITY", "matrix": "MATRIX"}
ORIENTATIONS: Final = {"horizontal": "HORIZONTAL", "vertical": "VERTICAL", "matrix": "MIXED"}


def write_wdc(tables: Iterable[Listed], file: IO[bytes]) -> None:
    for table in tables:
        file.write(dump_line(_record(table)))


def _record(table: Listed) -> dict[str, Any]:
    context, labels = table.context, table.labels or Labels()
    record = {
        "relation": [list(column) for column in zip(*table.grid.rows, strict=True)],
        "id": table.id,
        "url": table.url or "",
        "tableNum": table.table_index,
        "pageTitle": context.get("title", ""),
        "title": context.get("caption", ""),
        "textBeforeTable": context.get("before", ""),
        "textAfterTable": context.get("after", ""),
        "lastModified": context.get("last_modified"),
    }
    # What no person has said is null, not a guess.
    kind, unknown = labels.type, ("hasHeader", "headerPosition", "headerRowIndex")
    record |= dict.fromkeys((*unknown, "hasKeyColumn", "keyColumnIndex"))
    if labels.roles:
        records = read_records(
            table.grid, labels.roles, kind, context=cast(Context, context) or None
        )
        kind = records.type
        key = records.key_column if kind in ("horizontal", "matrix") else None
        record |= _header(table, labels.roles, kind)
        record |= {"hasKeyColumn": key is not None, "keyColumnIndex": -1 if key is None else key}

    known = TABLE_TYPES.get(kind, "OTHER") if kind else None
    record["tableType"] = "LAYOUT" if labels.genuine is False else known
    record["tableOrientation"] = ORIENTATIONS.get(kind or "")
    return record


def _header(table: Listed, roles: str, kind: str) -> dict[str, Any]:
    width = table.grid.shape[1]
    rows = [roles[start : start + width] for start in range(0, len(roles), width)]
    headers = (
        number
        for number, (row, texts) in enumerate(zip(rows, table.grid.rows, strict=True))
        if LABEL in row
        and VALUE not in [role for role, text in zip(row, texts, strict=True) if text]
    )
    position = {"horizontal": "FIRST_ROW", "vertical": "FIRST_COLUMN"}.get(kind, "MIXED")
    return {
        "hasHeader": LABEL in roles,
        "headerPosition": position if LABEL in roles else "NONE",
        "headerRowIndex": -1 if kind == "vertical" else next(headers, -1),
    }
