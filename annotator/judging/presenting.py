"""All that a judge is told about an assignment. Blind rounds are blind because of this file.

Nothing here names the table or says why it was handed out, since either would betray a hidden
check. The only labels are the judge's own and, in an assisted round, the model's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from annotator.corpus.loading import shown_occurrence
from annotator.judging.exposure import record_exposure
from annotator.models import Assignment, Exposure, Member, Occurrence, Suggestion, Table
from extraction.grid import Grid, Span

DOUBTFUL = range(round(0.2 * 255), round(0.8 * 255) + 1)
"""The chances of being a label at which a proposed role is marked for a second look."""


@dataclass(frozen=True)
class Source:
    title: str
    caption: str
    headings: list[str]
    before: str
    site: str
    url: str
    has_page: bool


@dataclass(frozen=True)
class Proposal:
    genuine: bool | None
    genuine_probability: float | None
    roles: str
    doubtful: list[int]


@dataclass(frozen=True)
class Offer:
    assignment: Assignment
    grid: Grid
    source: Source
    proposal: Proposal | None


def present(*, member: Member, assignments: Sequence[Assignment]) -> list[Offer]:
    if not assignments:
        return []
    shown = _grids_and_sources([assignment.table_id for assignment in assignments])
    suggestions = _assist(member, assignments)
    offers = []
    for assignment in assignments:
        grid, source = shown[assignment.table_id]
        suggestion = suggestions.get(assignment.pk)
        offers.append(Offer(assignment, grid, source, suggestion and _proposal(suggestion, grid)))
    return offers


def _grids_and_sources(table_ids: list[int]) -> dict[int, tuple[Grid, Source]]:
    tables = Table.objects.filter(pk__in=table_ids).values(shown=shown_occurrence())
    columns = "table", "table__rows", "table__spans", "page", "site", "url", "context"
    rows = Occurrence.objects.filter(pk__in=tables).values_list(*columns)
    return {
        table: (Grid(texts, tuple(Span(*span) for span in spans)), _source(*where))
        for table, texts, spans, *where in rows
    }


def _source(page: int | None, site: str, url: str, context: dict[str, Any]) -> Source:
    return Source(
        title=context.get("title") or "",
        caption=context.get("caption") or "",
        headings=context.get("headings") or [],
        before=context.get("before") or "",
        site=site,
        url=url,
        has_page=page is not None,
    )


def _assist(member: Member, assignments: Sequence[Assignment]) -> dict[int, Suggestion]:
    """The suggestions to show, by assignment, once it is on record that they were shown."""
    leases = [
        assignment
        for assignment in assignments
        if assignment.round.assisted and assignment.state == Assignment.State.LEASED
    ]
    if not leases:
        return {}
    found = Suggestion.objects.in_bulk([lease.table_id for lease in leases])
    suggestions = {lease.pk: found[lease.table_id] for lease in leases if lease.table_id in found}
    Assignment.objects.filter(pk__in=suggestions).update(assisted=True)
    record_exposure(member=member, table_ids=found, shown=Exposure.Shown.PREDICTION)
    return suggestions


def _proposal(suggestion: Suggestion, grid: Grid) -> Proposal:
    texts, anchors = [text for row in grid.rows for text in row], grid.anchors()
    doubtful = [
        slot
        for slot, chance in enumerate(bytes(suggestion.label_probabilities))
        if chance in DOUBTFUL and texts[slot] and anchors[slot] == slot
    ]
    return Proposal(suggestion.genuine, suggestion.genuine_probability, suggestion.roles, doubtful)
