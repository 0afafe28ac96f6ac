"""One line of gold JSONL, read and written."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

import orjson
import turbohtml

from extraction import limits
from extraction.errors import InputError, LimitError
from extraction.grid import Grid, Span
from extraction.labels import TYPES, Labels, role_rows, role_string
from extraction.sources.markup import grid_markup
from extraction.sources.page import Entry

FORMAT_VERSION: Final = 1
PREDICTED: Final = "predicted"
"""The origin of what `extract` writes. Such labels are a model's, and never become gold."""

KEYS: Final = frozenset(
    {"id", "url", "site", "html", "page", "table_index", "grid", "spans"}
    | {"origin", "format_version", "genuine", "type", "roles"}
)
TYPE_NAMES: Final = {"relational": "horizontal", "entity": "vertical"} | {t: t for t in TYPES}


class GoldLine(NamedTuple):
    entry: Entry
    page: str | None
    html: str | None


def read_line(record: Mapping[str, Any], line: int | None = None) -> GoldLine:
    """Check one decoded line. Raises `InputError` with the cause."""
    version = record.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"Its format version is {version}; a newer Tablegold wrote it.")
    page, html = _text(record, "page"), _text(record, "html")
    grid = _grid(record)
    if html is None and grid is not None:
        html = grid_markup(grid)
    if html is None and page is None:
        raise InputError('It has neither "html" nor "page".')

    if html and not page and record.get("table_index") and _has_several_tables(html):
        raise InputError(
            'Its "html" has several tables, but "table_index" counts only within a "page".'
        )
    index = record.get("table_index") if page else 0
    if type(index) is not int or index < 0:
        raise InputError('With "page", "table_index" must be a whole number from 0.')
    site = record.get("site")
    labels, shape = read_labels(record)
    entry = Entry(
        table_index=index,
        line=line,
        id=_id(record),
        url=_text(record, "url"),
        site=str(site) if type(site) is int else _text(record, "site"),
        grid=grid,
        labels=labels,
        roles_shape=shape,
        origin=_text(record, "origin"),
        extra={key: value for key, value in record.items() if key not in KEYS},
    )
    return GoldLine(entry, page, html)


def _id(record: Mapping[str, Any]) -> Any:
    given = record.get("id")
    # The JSON parser has rounded such a number, so two ids could become one.
    if isinstance(given, float) and abs(given) >= 2**63:
        raise InputError('Its "id" is a number of more than 64 bits. Write it as a string.')
    return given


def _has_several_tables(html: str) -> bool:
    return len(turbohtml.parse(html).select("table:not(table table)")) > 1


def read_labels(record: Mapping[str, Any]) -> tuple[Labels | None, tuple[int, int] | None]:
    """The `genuine`, `type` and `roles` of a record, and the shape that the roles have."""
    genuine, kind, rows = record.get("genuine"), _text(record, "type"), record.get("roles")
    if genuine is not None and genuine not in (True, False):
        raise InputError(f'"genuine" must be true, false or null, not {genuine!r}.')
    if kind is not None and kind.lower() not in TYPE_NAMES:
        raise InputError(f'"type" must be one of {", ".join(TYPES)} or null, not {kind!r}.')
    roles = shape = None
    if rows is not None:
        shape = _shape(rows, "roles")
        roles = _roles(rows)
        # A model gives roles to the tables that it calls layout too.
        if genuine is not None and not genuine and record.get("origin") != PREDICTED:
            raise InputError('It has "roles", which only a genuine table has, but is not genuine.')
        genuine = True if genuine is None else genuine
    if genuine is None and kind is None:
        return None, None
    verdict = None if genuine is None else bool(genuine)
    return Labels(verdict, kind and TYPE_NAMES[kind.lower()], roles), shape


def _roles(rows: list[list[Any]]) -> str:
    with suppress(KeyError, TypeError):
        return role_string(rows)
    names = [[None if name is None else str(name).strip().lower() for name in row] for row in rows]
    try:
        return role_string(names)
    except KeyError as error:
        raise InputError(
            f'A role must be "label", "value", "neither" or null, not {error!s:.40}.'
        ) from error


def _text(record: Mapping[str, Any], key: str) -> str | None:
    value = record.get(key)
    if value is not None and not isinstance(value, str):
        raise InputError(f'"{key}" must be a string.')
    return value or None


def _shape(rows: Any, key: str) -> tuple[int, int]:
    if not isinstance(rows, list) or not all(type(row) is list for row in rows):
        raise InputError(f'"{key}" must be a list of rows.')
    widths = set(map(len, rows))
    if len(widths) > 1:
        raise InputError(f'The rows of "{key}" have {min(widths)} to {max(widths)} slots.')
    return len(rows), max(widths, default=0)


def _grid(record: Mapping[str, Any]) -> Grid | None:
    rows = record.get("grid")
    if rows is None:
        return None
    height, width = _shape(rows, "grid")
    if not {type(text) for row in rows for text in row} <= {str}:
        raise InputError('Each slot of "grid" must be a string.')
    try:
        spans = tuple(Span(*span) for span in record.get("spans") or ())
    except TypeError as error:
        raise InputError('Each of "spans" must be [row, column, rows, columns].') from error
    for span in spans:
        if not (
            all(type(number) is int for number in span)
            and 0 <= span.row < span.row + span.rows <= height
            and 0 <= span.column < span.column + span.columns <= width
        ):
            raise InputError(f"The span {list(span)} is outside the {height} x {width} grid.")
    if max(height * width, sum(span.rows * span.columns for span in spans)) > limits.TABLE_SLOTS:
        raise LimitError(f"The grid has more than the limit of {limits.TABLE_SLOTS:,} slots.")
    return Grid(rows, spans)


def gold_record(
    *,
    id: Any,
    url: str | None,
    site: str,
    grid: Grid,
    labels: Labels | None,
    origin: str | None,
    html: str | None = None,
    page: str | None = None,
    table_index: int | None = None,
    extra: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """A table with the keys of gold JSONL, always in the same order."""
    record: dict[str, Any] = {"id": id, "url": url, "site": site}
    if page is not None:
        record["page"] = page
        record["table_index"] = table_index
    if html is not None:
        record["html"] = html
    record["grid"] = grid.rows
    record["spans"] = [list(span) for span in grid.spans]
    record["origin"] = origin
    record["format_version"] = FORMAT_VERSION
    record["genuine"] = labels and labels.genuine
    record["type"] = labels and labels.type
    roles: Sequence[Any] | None = None
    if labels and labels.roles is not None:
        height, width = grid.shape
        roles = role_rows(labels.roles, width) if width else [[]] * height
    record["roles"] = roles
    if extra:
        record.update((key, value) for key, value in extra.items() if key not in KEYS)
    return record


def dump_line(record: Mapping[str, Any]) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
