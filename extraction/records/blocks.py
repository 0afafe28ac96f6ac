"""Runs of data rows, each with the header and the section that it stands under."""

from dataclasses import dataclass, field

from extraction.labels import LABEL
from extraction.records.headers import join_labels
from extraction.records.lines import Line, Part, Sheet

LONGEST_SECTION = 80
"""A longer value across the whole table is a remark on a row, not the name of a section."""


@dataclass(slots=True)
class Block:
    header: list[Line]
    sections: list[Line]
    data: list[Line] = field(default_factory=list)

    def section(self) -> str:
        return join_labels(line.text for line in self.sections)

    def labels(self, width: int) -> list[str]:
        """Each column's stacked labels, joined; empty where it has none."""
        return [
            join_labels([line.texts[place] for line in self.header if line.roles[place] == LABEL])
            for place in range(width)
        ]


@dataclass(slots=True)
class Outline:
    blocks: list[Block] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_outline(sheet: Sheet) -> Outline:
    outline = Outline()
    waiting: list[Line] = []
    for line in sheet.lines:
        if line.part is not Part.DATA:
            waiting.append(line)
            continue
        if not outline.blocks:
            outline.blocks.append(_first_block(waiting, sheet, outline))
        elif waiting:
            outline.blocks.append(_next_block(waiting, outline))
        outline.blocks[-1].data.append(line)
        waiting = []
    outline.notes += [line.text for line in waiting if line.part is not Part.HEADER]
    return outline


def _first_block(above: list[Line], sheet: Sheet, outline: Outline) -> Block:
    header = [line for line in above if line.part is Part.HEADER]
    others = [line for line in above if line.part is not Part.HEADER]
    # The row above the data opens a section if it is below a header, or if more like it follow.
    opens = bool(above) and above[-1].part is not Part.HEADER and _is_section(above[-1])
    recurs = opens and _recurs(above[-1], sheet.lines[len(above) :])
    if opens and above[-1].part is Part.STUB and not recurs and _lacks_corner(header):
        header.append(others.pop())
    elif opens and (header or recurs):
        outline.titles += [line.text for line in others[:-1]]
        return Block(header, others[-1:])
    outline.titles += [line.text for line in others]
    return Block(header, [])


def _next_block(between: list[Line], outline: Outline) -> Block:
    previous = outline.blocks[-1]
    header = [line for line in between if _is_header(line)]
    others = [line for line in between if not _is_header(line)]
    # Of several headings in a row, the last is the section and the one before it its parent.
    sections = [line for line in others if _is_section(line)][-2:]
    outline.notes += [line.text for line in others if line not in sections]

    known = [line.texts for line in previous.header]
    if all(line.texts in known for line in header):
        header = previous.header
    return Block(header, sections or previous.sections)


def _is_header(line: Line) -> bool:
    """Between data rows, one label on its own is a section's name."""
    return line.part is Part.HEADER and (len(line.texts) == 1 or line.count_cells(LABEL) > 1)


def _is_section(line: Line) -> bool:
    return line.role == LABEL or len(line.text) <= LONGEST_SECTION


def _recurs(heading: Line, below: list[Line]) -> bool:
    while below and below[-1].part is not Part.DATA:
        below.pop()
    return any(line.part is heading.part and _is_section(line) for line in below)


def _lacks_corner(header: list[Line]) -> bool:
    return bool(header) and not any(line.texts[0] for line in header)
