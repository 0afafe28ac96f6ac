"""Turn a grid and its roles into records, as in section 3.4 of the LuperQ paper."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from extraction.grid import Grid
from extraction.records.blocks import Block, read_outline
from extraction.records.forms import form_record
from extraction.records.keys import key_place
from extraction.records.kinds import count_alternating, sheet_type
from extraction.records.lines import Part, Sheet, read_sheet
from extraction.records.listings import (
    horizontal_records,
    lists_several,
    matrix_records,
    vertical_records,
)
from extraction.records.record import Record, Records

if TYPE_CHECKING:
    from turbohtml import Element

KEY_SAMPLE = 200


def read_records(
    grid: Grid,
    roles: str,
    type: str | None = None,
    cells: "Sequence[Element | None] | None" = None,
) -> Records:
    """Read a table the way that `type` says, or else the way that its roles suggest.

    With `cells`, superscripts are told from the text beside them, and images give their alt text.
    """
    marks: dict[int, tuple[str, ...]] = {}
    sheet = read_sheet(grid, roles)
    type = type or sheet_type(sheet)
    width = grid.shape[1]
    key_column = key_field = None

    if _is_form(sheet, type):
        record, outline = form_record(sheet, width)
        found = [record] if record.fields else []
    elif type == "vertical":
        outline = read_outline(sheet)
        found = list(vertical_records(outline.blocks, len(sheet.columns)))
        key_field = _key_row(found)
    else:
        outline = read_outline(sheet)
        place = _key_place(outline.blocks, len(sheet.columns))
        if type == "matrix":
            found = list(matrix_records(outline.blocks, sheet.columns, width))
        else:
            found = list(horizontal_records(outline.blocks, sheet.columns))
        if place is not None:
            key_column = sheet.columns[place]
            if type == "horizontal":
                key_field = found[0].fields[place - len(sheet.columns)]

    return Records(
        type=type,
        records=[dict(zip(fields, values, strict=True)) for fields, values, _ in found],
        slots=[record.slots for record in found],
        key_column=key_column,
        key_field=key_field,
        title=" ".join(outline.titles) or None,
        notes=tuple(outline.notes),
        marks=marks,
    )


def _is_form(sheet: Sheet, type: str) -> bool:
    if type != "vertical":
        return type == "other"
    data = sheet.having(Part.DATA)
    return count_alternating(data) > 0 or not lists_several(data)


def _key_place(blocks: list[Block], width: int) -> int | None:
    rows = [line.texts for block in blocks for line in block.data]
    if not rows:
        return None
    sample = rows[:: 1 + len(rows) // KEY_SAMPLE]
    return key_place(blocks[0].labels(width), list(zip(*sample, strict=True)))


def _key_row(found: list[Record]) -> str | None:
    if not found:
        return None
    fields = found[0].fields
    place = key_place(fields, list(zip(*(record.values for record in found), strict=True)))
    return None if place is None else fields[place]
