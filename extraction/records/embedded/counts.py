"""Counts of embedded data, by format, type and site."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_PRINTED = 10


class Finding(NamedTuple):
    syntax: str
    triples: int
    types: list[str]
    """One for each thing that has it."""


class Embedded(NamedTuple):
    """What one page holds."""

    quads: bytes = b""
    site: str = ""
    findings: Sequence[Finding] = ()
    unreadable: Sequence[str] = ()
    """The syntax of each block that is too broken to read."""


@dataclass
class Counts:
    pages: int = 0
    pages_with_data: int = 0
    pages_by_format: Counter[str] = field(default_factory=Counter)
    triples_by_format: Counter[str] = field(default_factory=Counter)
    unreadable_by_format: Counter[str] = field(default_factory=Counter)
    things_by_type: Counter[str] = field(default_factory=Counter)
    triples_by_site: Counter[str] = field(default_factory=Counter)

    def add(self, page: Embedded) -> None:
        self.pages += 1
        self.pages_with_data += bool(page.findings)
        self.unreadable_by_format.update(page.unreadable)
        for syntax, triples, types in page.findings:
            self.pages_by_format[syntax] += 1
            self.triples_by_format[syntax] += triples
            self.triples_by_site[page.site] += triples
            self.things_by_type.update(types)

    def lines(self) -> Iterator[str]:
        yield f"Embedded data: in {self.pages_with_data:,} of {self.pages:,} pages."
        for title, counts in (
            ("Triples by format", self.triples_by_format),
            ("Things by type", self.things_by_type),
            ("Triples by site", self.triples_by_site),
            ("Blocks too broken to read", self.unreadable_by_format),
        ):
            if counts:
                yield f"{title}:"
            yield from (f"{count:>10,}  {name}" for name, count in counts.most_common(MOST_PRINTED))
            if len(counts) > MOST_PRINTED:
                yield f"{'':>10}  and {len(counts) - MOST_PRINTED:,} more"
