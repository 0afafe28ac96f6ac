"""What a table's records describe: entities and observations, with typed values."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urljoin

from extraction.records.headers import REPEAT
from extraction.records.rdf.languages import customs_of, trusted_language
from extraction.records.rdf.names import iri
from extraction.records.rdf.numbers import decimal_mark_of
from extraction.records.rdf.values import Value, read_values
from extraction.records.record import SECTION, Records
from extraction.tables.context import Context


class Fact(NamedTuple):
    label: str
    text: str
    value: Value | None
    """`None` for a dash or another sign that the value is missing."""
    slot: int


@dataclass(slots=True)
class Thing:
    name: str = ""
    link: str | None = None
    """The page that its name links to."""
    section: str = ""
    row: str | None = None
    """Set for an observation, whose one fact has the label of its column."""
    key_label: str = ""
    infobox: bool = False
    facts: list[Fact] = field(default_factory=list)


Column = list[tuple[Thing, str, int]]
"""Each value's thing, text and slot."""


def read_things(reading: Records, url: str | None, context: Context) -> list[Thing]:
    """A thing for each record."""
    links = {slot: _absolute(url, href) for slot, href in reading.links.items()}
    things, columns = _by_column(reading, links)
    customs = customs_of(trusted_language(context))
    if customs.decimal_mark is None:
        written = (text for cells in columns.values() for _, text, _ in cells)
        customs = customs._replace(decimal_mark=decimal_mark_of(written))

    infobox = len(things) == 1 and reading.type in ("vertical", "other")
    for name, cells in columns.items():
        # In a form, a label that comes again gives a further value of the same property.
        first = REPEAT.sub("", name)
        label = first if infobox and first in columns else name
        # A name stays text; its link belongs to the thing.
        linked = [None if name == reading.key_field else links.get(slot) for *_, slot in cells]
        values = read_values(label, [text for _, text, _ in cells], linked, customs)
        for (thing, text, slot), value in zip(cells, values, strict=True):
            thing.facts.append(Fact(label, text, value, slot))

    if infobox:
        things[0].name = things[0].name or reading.title or context.get("caption") or ""
        things[0].infobox = True
    return things


def _by_column(
    reading: Records, links: dict[int, str | None]
) -> tuple[list[Thing], dict[str, Column]]:
    things = [Thing() for _ in reading.records]
    columns: dict[str, Column] = defaultdict(list)
    for thing, record, slots in zip(things, reading.records, reading.slots, strict=True):
        if reading.type == "matrix":
            thing.row, thing.section = record["row"], record.get(SECTION, "")
            columns[record["column"]].append((thing, record["value"], slots[-1]))
            continue
        for (label, text), slot in zip(record.items(), slots, strict=True):
            if label == reading.key_field:
                thing.name, thing.link, thing.key_label = text, links.get(slot), label
            if label == SECTION:
                thing.section = text
            elif text:
                columns[label].append((thing, text, slot))
    return things, columns


def _absolute(url: str | None, href: str) -> str | None:
    try:
        address = iri(urljoin(url or "", href.strip()))
    except ValueError:
        return None
    return address if address and address.lower().startswith(("http:", "https:")) else None
