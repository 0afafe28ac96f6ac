"""Records of horizontal listings, vertical listings and matrices."""

from collections.abc import Iterator

from extraction.labels import LABEL, NEITHER, VALUE
from extraction.records.blocks import Block
from extraction.records.headers import generated, join_labels, number_repeats
from extraction.records.lines import Line
from extraction.records.record import NO_SLOT, SECTION, Record

MATRIX_FIELDS = ("row", "column", "value")


def horizontal_records(blocks: list[Block], columns: list[int]) -> Iterator[Record]:
    """A record for each data row. A label among the data, such as `Total`, is a value there."""
    sectioned = any(block.sections for block in blocks)
    for block in blocks:
        fields = _column_names(block, columns)
        if sectioned:
            *fields, last = number_repeats([*fields, SECTION])
            fields.insert(0, last)
            section, slot = _section(block)
        for line in block.data:
            values = _without_notes(line)
            if sectioned:
                yield Record(fields, [section, *values], [slot, *line.cells])
            else:
                yield Record(fields, values, line.cells)


def vertical_records(blocks: list[Block], width: int, grid_width: int) -> Iterator[Record]:
    """A record for each column of values. A row of labels above them names the records."""
    if not blocks:
        return
    lines = list(blocks[0].header)
    labels = [join_labels(line.texts[:1]) for line in lines]
    for block in blocks:
        section = block.section()
        lines += block.data
        labels += [join_labels([section, *_row_labels(line)]) for line in block.data]

    fields = number_repeats(
        [label or _row_name(line, grid_width) for label, line in zip(labels, lines, strict=True)]
    )
    rows = [_without_notes(line) for line in lines]
    for place in _value_places([line for block in blocks for line in block.data], width):
        yield Record(fields, [row[place] for row in rows], [line.cells[place] for line in lines])


def matrix_records(blocks: list[Block], columns: list[int], grid_width: int) -> Iterator[Record]:
    """A record for each slot that holds a value, with the labels of its row and its column."""
    sectioned = any(block.sections for block in blocks)
    fields = (SECTION, *MATRIX_FIELDS) if sectioned else MATRIX_FIELDS
    skip = 0 if sectioned else 1
    for block in blocks:
        names = _column_names(block, columns)
        section, section_slot = _section(block)
        for line, row in zip(block.data, _row_names(block, grid_width), strict=True):
            for name, text, role, cell in zip(
                names, line.texts, line.roles, line.cells, strict=True
            ):
                if role == VALUE:
                    values = (section, row, name, text)
                    slots = (section_slot, NO_SLOT, NO_SLOT, cell)
                    yield Record(fields, values[skip:], slots[skip:])


def _column_names(block: Block, columns: list[int]) -> list[str]:
    labels = block.labels(len(columns))
    return number_repeats(
        [label or generated("column", index) for label, index in zip(labels, columns, strict=True)]
    )


def _value_places(data: list[Line], width: int) -> list[int]:
    """The columns in which a value begins."""
    return [
        place
        for place in range(width)
        if any(
            line.roles[place] == VALUE
            and (place == 0 or line.cells[place - 1] != line.cells[place])
            for line in data
        )
    ]


def _row_names(block: Block, grid_width: int) -> list[str]:
    return number_repeats(
        [join_labels(_row_labels(line)) or _row_name(line, grid_width) for line in block.data]
    )


def _row_name(line: Line, grid_width: int) -> str:
    return generated("row", max(line.cells) // grid_width)


def _row_labels(line: Line) -> list[str]:
    """The labels before the first value; failing those, the ones after it."""
    start = line.roles.find(LABEL)
    if start < 0:
        return []
    end = line.roles.find(VALUE, start)
    end = len(line.roles) if end < 0 else end
    return [line.texts[place] for place in range(start, end) if line.roles[place] == LABEL]


def _section(block: Block) -> tuple[str, int]:
    return block.section(), block.sections[-1].cells[0] if block.sections else NO_SLOT


def _without_notes(line: Line) -> list[str]:
    if NEITHER not in line.roles:
        return line.texts
    return [
        "" if role == NEITHER else text for text, role in zip(line.texts, line.roles, strict=True)
    ]
