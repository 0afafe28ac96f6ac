"""Constraints that the data suggests, and the cells that break them."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

from extraction.records.headers import GENERATED
from extraction.records.rdf.mappings import Mappings
from extraction.records.rdf.things import Thing

SINGLE: Final = "single"
"""The rule that an entity has one value at most. Every other rule is a kind of value."""

LEAST_CASES: Final = 3
LEAST_SUPPORT: Final = 0.7

Cell = tuple[int, int]
"""A table's number, and a slot."""


class Support(NamedTuple):
    """Of values; for `SINGLE`, of entities."""

    agreeing: int
    cases: int


class Usage:
    """How one property is used. Cells are packed, since there may be millions."""

    def __init__(self) -> None:
        self.cells: dict[str, array[int]] = defaultdict(lambda: array("q"))
        self.further: array[int] = array("q")
        self.entities = self.with_several = 0

    def support(self, rule: str) -> Support:
        if rule == SINGLE:
            return Support(self.entities - self.with_several, self.entities)
        counts = {kind: len(cells) // 2 for kind, cells in self.cells.items()}
        agreeing = sum(count for kind, count in counts.items() if _allows(rule, kind))
        return Support(agreeing, sum(counts.values()))

    def suggestions(self) -> Iterator[str]:
        """The best supported kind of value, and `SINGLE`, where enough of the data agrees."""
        for rule in (max(sorted(self.cells), key=self.support), SINGLE):
            agreeing, cases = self.support(rule)
            if cases >= LEAST_CASES and agreeing >= LEAST_SUPPORT * cases:
                yield rule

    def breaches(self, rule: str) -> Iterator[Cell]:
        """For `SINGLE`, each entity's values after its first."""
        broken = [cells for kind, cells in self.cells.items() if not _allows(rule, kind)]
        for cells in [self.further] if rule == SINGLE else broken:
            yield from zip(cells[::2], cells[1::2], strict=True)


def add_usage(usages: dict[str, Usage], table: int, thing: Thing, mappings: Mappings) -> None:
    seen: dict[str, set[object]] = defaultdict(set)
    for label, _, value, slot in thing.facts:
        named = thing.row is None and not GENERATED.fullmatch(label)
        if value is None or not (named or mappings.is_mapped(label)):
            continue
        name = mappings.property_of(label)
        usage = usages.get(name) or usages.setdefault(name, Usage())
        values = seen[name]
        # Each quantity is a node of its own, so even equal ones count as two values.
        identity = len(values) if value.kind == "quantity" else value
        if identity in values:
            continue
        usage.cells[value.kind].extend((table, slot))
        usage.entities += not values
        usage.with_several += len(values) == 1
        if values:
            usage.further.extend((table, slot))
        values.add(identity)


def _allows(rule: str, kind: str) -> bool:
    return kind == rule or (rule, kind) == ("decimal", "integer")
