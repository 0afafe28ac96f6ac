"""The gold as it stands, in one file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Final

from annotator.corpus.census import status_counts
from annotator.corpus.reports import counted
from annotator.gold.resettling import ensure_settled
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Member, Project, Table
from annotator.releases.formats import FORMATS
from annotator.releases.listing import Listed, list_occurrences

Status = Table.Status

WITHOUT_GOLD: Final = {
    Status.DISPUTED: "waiting for adjudication",
    Status.JUDGING: "still to be judged",
    Status.EXCLUDED: "excluded by an adjudicator",
    Status.UNSAMPLED: "in no round that makes gold",
}


@dataclass(frozen=True)
class ExportReport:
    occurrences: int
    statuses: dict[str, int]
    everything: bool

    @property
    def tables(self) -> int:
        return sum(self.statuses.values()) if self.everything else self.statuses[Status.GOLD]

    @property
    def unresolved(self) -> int:
        return self.statuses[Status.DISPUTED] + self.statuses[Status.JUDGING]

    def lines(self) -> Iterator[str]:
        yield f"Wrote {counted(self.tables, 'table')} ({counted(self.occurrences, 'occurrence')})."
        fate = "Written without labels" if self.everything else "Left out"
        yield from (f"{fate}: {line}." for line in without_gold(self.statuses))


def without_gold(statuses: dict[str, int]) -> list[str]:
    return [
        f"{counted(statuses[status], 'table')} {reason}"
        for status, reason in WITHOUT_GOLD.items()
        if statuses[status]
    ]


def export_gold(
    *,
    project: Project,
    file: IO[bytes],
    format: str = "jsonl",
    everything: bool = False,
    member: Member | None = None,
) -> ExportReport:
    """`everything` adds the tables that have no gold. `member` is who will see the file."""
    ensure_settled(project=project)
    occurrences = project.occurrences.all()
    if not everything:
        occurrences = occurrences.filter(table__gold__isnull=False)

    seen: set[int] = set()
    count = 0

    def tally(tables: Iterator[Listed]) -> Iterator[Listed]:
        nonlocal count
        for table in tables:
            count += 1
            if member and table.labels:
                seen.add(table.table_id)
            yield table

    with list_occurrences(occurrences) as tables:
        FORMATS[format].write(tally(tables), file)
    if member:
        record_exposure(member=member, table_ids=seen, shown=Exposure.Shown.GOLD)
    return ExportReport(count, status_counts(project), everything)
