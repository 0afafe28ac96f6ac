"""A table's type, from where its labels lie."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from extraction.grid import Grid
from extraction.labels import LABEL, VALUE
from extraction.records.lines import Line, Part, Sheet, read_sheet

LABEL_BETWEEN_VALUES = re.compile(f"[^{VALUE}]*{VALUE}[^{LABEL}]*{LABEL}[^{VALUE}]*{VALUE}")
SAMPLED_ROWS = 40


def table_type(grid: Grid, roles: str) -> str:
    """`horizontal`, `vertical`, `matrix` or `other`.

    A form in which labels and values alternate is vertical, as it describes one thing. A table
    without values, or one that mixes the arrangements, is `other`.
    """
    return sheet_type(read_sheet(grid, roles))


def sheet_type(sheet: Sheet) -> str:
    data = sheet.having(Part.DATA)
    if not data:
        stacked = any(line.role == VALUE for line in sheet.lines)
        return "vertical" if stacked else "other"

    header = _header(sheet)
    if header:
        if _is_stacked_form(sheet) or _heads_pairs(header, data):
            return "other"
        at_left = sum(0 <= line.roles.find(LABEL) < line.roles.find(VALUE) for line in data)
        return "matrix" if 2 * at_left > len(data) else "horizontal"
    # A label here and there does not turn a long listing on its side.
    if 3 * sum(LABEL in line.roles for line in data) >= len(data):
        return "other" if _heads_values_midway(sheet) else "vertical"
    return "horizontal" if sheet.having(Part.HEADER) else _orientation(data)


def is_form(sheet: Sheet, type: str) -> bool:
    """Whether the table describes one thing, rather than one in each row or column."""
    if type != "vertical":
        return type == "other"
    data = sheet.having(Part.DATA)
    several = sum(line.count_cells(VALUE) > 1 for line in data)
    return 2 * several <= len(data) or 2 * _count_alternating(data) > several


def _count_alternating(data: list[Line]) -> int:
    return sum(1 for line in data if LABEL_BETWEEN_VALUES.match(line.roles))


def _header(sheet: Sheet) -> Line | None:
    """The lowest row of labels that stands above the first values."""
    above = []
    for line in sheet.lines:
        if line.part is Part.HEADER:
            above.append(line)
        elif line.part is Part.DATA:
            heading = (
                row
                for row in above[::-1]
                if (LABEL, VALUE) in zip(row.roles, line.roles, strict=True)
            )
            return next(heading, None)
    return None


def _heads_pairs(header: Line, data: list[Line]) -> bool:
    """Whether the header stands over pairs of label and value, not over columns of their own."""
    return len(set(header.texts)) < len(header.texts) and 3 * _count_alternating(data) > len(data)


def _is_stacked_form(sheet: Sheet) -> bool:
    """Whether rows of labels and rows of values take turns, with new labels each time."""
    lines = [line for line in sheet.lines if line.part in (Part.HEADER, Part.DATA)]
    if len(lines) < 4 or any(first.part is second.part for first, second in pairwise(lines)):
        return False
    headers = [tuple(line.texts[1:] or line.texts) for line in lines[:-1:2]]
    return len(set(headers)) == len(headers)


def _heads_values_midway(sheet: Sheet) -> bool:
    return any(
        first.part is Part.HEADER and first.count_cells(LABEL) > 1 < second.count_cells(VALUE)
        for first, second in pairwise(sheet.lines)
        if first.roles.strip().count(" ") == 0
    )


def _orientation(data: list[Line]) -> str:
    """Without labels, an attribute runs the way in which neighbours differ least."""
    rows = [line.texts for line in data[:SAMPLED_ROWS]]
    if len(rows) < 2 or len(rows[0]) < 2:
        return "horizontal"
    # Listings are mostly horizontal, so the other way has to be clearly better.
    return (
        "vertical" if 1.5 * _deviation(rows) < _deviation(zip(*rows, strict=True)) else "horizontal"
    )


def _deviation(runs: Iterable[Sequence[str]]) -> float:
    """The mean difference between neighbours, in length and in whether they begin with a digit."""
    differences = [
        abs(len(first) - len(second)) / (len(first) + len(second))
        + (first[0].isdigit() != second[0].isdigit())
        for run in runs
        for first, second in pairwise(filter(None, run))
    ]
    return sum(differences) / len(differences) if differences else 1.0
