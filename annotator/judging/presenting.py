"""All that a judge is told about an assignment. Blind rounds are blind because of this file.

Nothing here names the table or says why it was handed out, since either would betray a hidden
check. The only labels are the judge's own and, in an assisted round, the model's.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from annotator.corpus.shown import select_shown
from annotator.judging.exposure import record_exposure
from annotator.models import Assignment, Exposure, Member, Suggestion
from annotator.models.sql import stored_grid
from extraction.grid import Grid

DOUBTFUL = range(round(0.2 * 255), round(0.8 * 255) + 1)
"""The chances of being a label at which a proposed role is marked for a second look."""

FILE_AND_LINE = re.compile(r", line \d+$")
"""The site of a line that named none. It says nothing but that the table came from a gold file."""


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
        proposal = _proposal(suggestion, grid) if suggestion else None
        offers.append(Offer(assignment, grid, source, proposal))
    return offers


def _grids_and_sources(table_ids: list[int]) -> dict[int, tuple[Grid, Source]]:
    found = select_shown('t.id, t."rows", t.spans, o.context, o.page_id, o.site, o.url', table_ids)
    return {
        table: (stored_grid(rows, spans), _source(orjson.loads(context), *where))
        for table, rows, spans, context, *where in found
    }


def _source(context: dict[str, Any], page: int | None, site: str, url: str) -> Source:
    # A gold file may bring a context of any shape.
    headings = context.get("headings")
    return Source(
        title=str(context.get("title") or ""),
        caption=str(context.get("caption") or ""),
        headings=[str(heading) for heading in headings] if isinstance(headings, list) else [],
        before=str(context.get("before") or ""),
        site="" if FILE_AND_LINE.search(site) else site,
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
