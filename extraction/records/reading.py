"""Turn a grid and its roles into records, as in section 3.4 of the LuperQ paper."""

from collections.abc import Sequence

from turbohtml import Element

from extraction.grid import Grid
from extraction.records.blocks import Outline, read_outline
from extraction.records.forms import form_record
from extraction.records.keys import key_place
from extraction.records.kinds import is_form, sheet_type
from extraction.records.lines import Sheet, read_sheet
from extraction.records.links import cell_links
from extraction.records.listings import horizontal_records, matrix_records, vertical_records
from extraction.records.marks import separate_marks
from extraction.records.record import Record, Records
from extraction.tables.context import Context


def read_records(
    grid: Grid,
    roles: str,
    type: str | None = None,
    cells: Sequence[Element | None] | None = None,
    context: Context | None = None,
) -> Records:
    """Read a table the way that `type` says, or else the way that its roles suggest.

    With `cells`, superscripts are told from their neighbours, and links and alt texts are read.
    The titles in `context` help to choose the key column.
    """
    cells = cells or ()
    table = next((cell.closest("table") for cell in cells if cell is not None), None)
    grid, marks = separate_marks(grid, cells, table)
    sheet = read_sheet(grid, roles)
    type = type or sheet_type(sheet)
    key_column = key_field = None

    if is_form(sheet, type):
        record, outline = form_record(sheet, grid.shape[1])
        found = [record] if record.fields else []
    else:
        outline = read_outline(sheet)
        found = _listing(type, sheet, outline, grid.shape[1])
        topic = _topic(outline, context)
        place = _key_place(sheet, outline, topic)
        if place is not None:
            key_column = sheet.columns[place]
            # Counted from the right, since a section's field may come first.
            key_field = (
                found[0].fields[place - len(sheet.columns)] if type == "horizontal" else None
            )
        if type == "vertical" and found:
            place = key_place(found[0].fields, [record.values for record in found], topic)
            key_field = None if place is None else found[0].fields[place]

    return Records(
        type=type,
        records=[dict(zip(fields, values, strict=True)) for fields, values, _ in found],
        slots=[record.slots for record in found],
        key_column=key_column,
        key_field=key_field,
        title=" ".join(outline.titles) or None,
        notes=tuple(outline.notes),
        marks=marks,
        links={} if table is None else cell_links(grid, cells, table),
    )


def _listing(type: str, sheet: Sheet, outline: Outline, grid_width: int) -> list[Record]:
    if type == "vertical":
        return list(vertical_records(outline.blocks, len(sheet.columns), grid_width))
    if type == "matrix":
        return list(matrix_records(outline.blocks, sheet.columns, grid_width))
    return list(horizontal_records(outline.blocks, sheet.columns))


def _topic(outline: Outline, context: Context | None) -> str:
    if not context:
        return " ".join(outline.titles)
    around = [context.get("title"), context.get("caption"), *context.get("headings", [])[-1:]]
    return " ".join(filter(None, [*outline.titles, *around]))


def _key_place(sheet: Sheet, outline: Outline, topic: str) -> int | None:
    if not outline.blocks:
        return None
    rows = [line.texts for block in outline.blocks for line in block.data]
    return key_place(outline.blocks[0].labels(len(sheet.columns)), rows, topic)
