"""A table's type, from where its labels lie."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from extraction.grid import Grid
from extraction.labels import LABEL, VALUE
from extraction.records.lines import Line, Part, Sheet, read_sheet

LABEL_BETWEEN_VALUES = re.compile(f"{VALUE}.*{LABEL}.*{VALUE}")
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

    headed = _is_headed(sheet)
    at_left = sum(0 <= line.roles.find(LABEL) < line.roles.find(VALUE) for line in data)
    labelled = any(LABEL in line.roles for line in data)
    if headed:
        if 3 * count_alternating(data) > len(data) or _is_stacked_form(sheet):
            return "other"
        return "matrix" if 2 * at_left > len(data) else "horizontal"
    if labelled:
        return "other" if _heads_values_midway(sheet) else "vertical"
    return "horizontal" if sheet.having(Part.HEADER) else _orientation(data)


def count_alternating(data: list[Line]) -> int:
    return sum(1 for line in data if LABEL_BETWEEN_VALUES.search(line.roles))


def _is_headed(sheet: Sheet) -> bool:
    """Whether labels stand above the first values."""
    above: set[int] = set()
    for line in sheet.lines:
        if line.part is Part.HEADER:
            above.update(place for place, role in enumerate(line.roles) if role == LABEL)
        elif line.part is Part.DATA:
            return any(line.roles[place] == VALUE for place in above)
    return False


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
