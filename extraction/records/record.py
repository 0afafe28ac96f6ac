"""What reading a table gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

SECTION: Final = "section"
NO_SLOT: Final = -1


class Record(NamedTuple):
    """Fields, values and the anchor slots that the values came from, in one order."""

    fields: Sequence[str]
    values: Sequence[str]
    slots: Sequence[int]


class Footnote(NamedTuple):
    """The marks that were taken off one value."""

    record: int
    field: str
    marks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Records:
    type: str
    records: list[dict[str, str]]
    slots: list[Sequence[int]]
    """For each record, the anchor slot of each value, in the order of its fields."""
    key_column: int | None = None
    """The grid's column that names the rows. A form or an infobox has none."""
    key_field: str | None = None
    """The field that names the records of a listing."""
    title: str | None = None
    notes: tuple[str, ...] = ()
    """Rows that are no part of any record, such as a source line."""
    marks: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """Footnote marks by anchor slot, those of labels included."""
    links: Mapping[int, str] = field(default_factory=dict)
    """By slot, the address of a link that is all of the value. It may be relative to the page."""

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(name for record in self.records for name in record))

    @property
    def footnotes(self) -> list[Footnote]:
        if not self.marks:
            return []
        return [
            Footnote(number, name, self.marks[slot])
            for number, (record, slots) in enumerate(zip(self.records, self.slots, strict=True))
            for name, slot in zip(record, slots, strict=True)
            if slot in self.marks
        ]
