"""The one record of an infobox or a form, whose labels stand beside or above their values."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from extraction.labels import LABEL, NEITHER, VALUE
from extraction.records.blocks import Outline
from extraction.records.headers import generated, join_labels, number_repeats
from extraction.records.lines import BLANK, Line, Part, Sheet
from extraction.records.record import Record

LABELLED_AT_RIGHT = re.compile(f"{VALUE}+{LABEL}+{BLANK}*")
LEFT_OPEN = re.compile(f"{BLANK}{LABEL}|{BLANK}+$")
"""A label's blank slot, where no value follows."""


class Answer(NamedTuple):
    heading: Line | None
    labels: str
    text: str
    slot: int


def form_record(sheet: Sheet, grid_width: int) -> tuple[Record, Outline]:
    outline = Outline()
    answers = list(_answers(sheet, outline))
    uses = Counter(answer.labels for answer in answers)
    fields = []
    for heading, labels, _, slot in answers:
        # A heading that is no label is only needed to tell equal labels apart.
        if heading and (heading.role == LABEL or uses[labels] > 1 or not labels):
            labels = join_labels([heading.text, labels])
        fields.append(labels or generated("row", slot // grid_width))
    values = [answer.text for answer in answers]
    return Record(number_repeats(fields), values, [answer.slot for answer in answers]), outline


def _answers(sheet: Sheet, outline: Outline) -> Iterator[Answer]:
    heading: Line | None = None
    header: list[Line] = []
    seen: set[int] = set()
    lines = sheet.lines
    for number, line in enumerate(lines):
        below = lines[number + 1] if number + 1 < len(lines) else None
        if line.part is Part.HEADER:
            header = [*header[-2:], line] if lines[number - 1].part is Part.HEADER else [line]
        elif VALUE in line.roles:
            header = header if _continues(header, line) else []
            for labels, text, slot in _pairs(line, header):
                if slot not in seen:
                    seen.add(slot)
                    yield Answer(heading, labels, text, slot)
        elif line.part is Part.STUB and not _is_unlabelled(below):
            yield Answer(heading, join_labels([line.text]), "", line.cells[-1])
        elif below is None:
            outline.notes.append(line.text)
        elif number == 0 and (line.role == NEITHER or not _heads_section(lines)):
            outline.titles.append(line.text)
        else:
            heading, header = line, []


def _pairs(line: Line, header: list[Line]) -> Iterator[tuple[str, str, int]]:
    """Each value of a row, under the nearest run of labels to its left and those above it."""
    if not header and LABELLED_AT_RIGHT.fullmatch(line.roles):
        line = Line(line.part, line.texts[::-1], line.roles[::-1], line.cells[::-1])
    left: list[str] = []
    answered = False
    for place, (text, role, cell) in enumerate(
        zip(line.texts, line.roles, line.cells, strict=True)
    ):
        if place and cell == line.cells[place - 1]:
            continue
        if role == LABEL:
            left = [text] if answered else [*left, text]
            answered = False
        elif role == VALUE:
            above = [row.texts[place] for row in header if row.roles[place] == LABEL]
            answered = True
            yield join_labels([*left, *above]), text, cell
        elif role == BLANK and left and not answered and LEFT_OPEN.match(line.roles, place):
            answered = True
            yield join_labels(left), "", cell


def _continues(header: list[Line], line: Line) -> bool:
    """Whether a row's values still lie under the header, each under a label of its own."""
    if not header:
        return False
    labels = header[-1]
    pairs = {
        (cell, above)
        for cell, above, role in zip(line.cells, labels.cells, line.roles, strict=True)
        if role == VALUE
    }
    between = LABEL in line.roles[line.roles.find(VALUE) :]
    return not between and len(pairs) == line.count_cells(VALUE)


def _is_unlabelled(line: Line | None) -> bool:
    return line is not None and VALUE in line.roles and LABEL not in line.roles


def _heads_section(lines: list[Line]) -> bool:
    """Whether a first row of one label is one of several such pairs, rather than a title."""
    return all(line.part is Part.BANNER for line in lines) and lines[1].role == VALUE
