"""What an import added, what it passed over, and why."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Final, Self

from django.template.defaultfilters import pluralize

from annotator.corpus.preparing import clean
from extraction.sources.page import Problem

LISTED: Final = 200
"""Notes of each kind in a summary. An import's blocks keep all of them."""

Note = list[str]
"""A name, and what there is to say about it."""


@dataclass
class ImportReport:
    pages: int = 0
    pages_without_tables: int = 0
    found: int = 0
    """Tables that were read. Each is new, a new occurrence of a known table, or already there."""
    new_tables: int = 0
    new_occurrences: int = 0
    queued: int = 0
    labels: int = 0
    answers: int = 0
    predictions: int = 0
    """Lines with a model's labels, which are left out."""
    failed: int = 0
    skipped: int = 0
    conflicts: int = 0
    """Tables whose labels clash with others, and went to adjudication or were not applied."""
    failures: list[Note] = field(default_factory=list)
    skips: list[Note] = field(default_factory=list)
    conflicting: list[Note] = field(default_factory=list)

    @property
    def repeats(self) -> int:
        return self.new_occurrences - self.new_tables

    @property
    def known(self) -> int:
        return self.found - self.new_occurrences

    @property
    def complete(self) -> bool:
        """Nothing that should have been read was refused, and not all was skipped."""
        return not self.failed and bool(self.pages or self.found or not self.skipped)

    def note(self, problem: Problem) -> None:
        self.failed += problem.fatal
        self.skipped += not problem.fatal
        notes = self.failures if problem.fatal else self.skips
        notes.append([clean(problem.name), clean(problem.reason)[:1000]])

    def note_conflict(self, name: str, outcome: str) -> None:
        self.conflicts += 1
        self.conflicting.append([name, outcome])

    def notes(self) -> Iterator[tuple[str, str, str]]:
        kinds = {"error": self.failures, "conflict": self.conflicting, "skipped": self.skips}
        return ((kind, name, text) for kind, notes in kinds.items() for name, text in notes)

    def add(self, other: Self, most_notes: int | None = None) -> None:
        for column in fields(self):
            total = getattr(self, column.name) + getattr(other, column.name)
            setattr(self, column.name, total[:most_notes] if isinstance(total, list) else total)

    def lines(self) -> Iterator[str]:
        pages = f" ({counted(self.pages, 'whole page')})" if self.pages else ""
        yield f"Read {counted(self.found, 'table')}{pages}, and added {self.new_tables:,}."
        for number, text in (
            (self.repeats, "Further occurrences of identical tables, judged once"),
            (self.known, "Already in the project"),
            (self.pages_without_tables, "Pages without a table"),
            (self.queued, "Queued for judging"),
            (self.labels, "New labels"),
            (self.answers, "New answers of single judges"),
            (self.predictions, "Lines whose labels were left out, as a model made them"),
            (self.conflicts, "Tables whose labels conflict with others"),
            (self.skipped, "Skipped"),
            (self.failed, "Not imported, because of errors"),
        ):
            if number:
                yield f"{text}: {number:,}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"
