"""Storing what a judge says. Rows are only ever added, and a repeated submit is stored once."""

from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.http import Http404

from annotator.judging.places import lock_round, recount
from annotator.models import Assignment, Exposure, Guideline, Judgment, Member, Table
from annotator.models.labelled import label_columns
from extraction.errors import TablegoldError
from extraction.grid import Grid
from extraction.labels import ROLE_NAMES, TYPES, Labels
from extraction.records.kinds import table_type

State = Assignment.State


@dataclass(frozen=True)
class Submission:
    assignment_id: int
    labels: Labels
    submit_id: UUID = field(default_factory=uuid4)
    flagged: bool = False
    comment: str = ""
    duration_ms: int | None = None
    guideline: int | None = None
    """The version that the judge had before them; by default the round's."""


@transaction.atomic
def store_judgment(*, member: Member, submission: Submission) -> tuple[Judgment, bool]:
    """Add a revision, however late it comes. False if this submit was stored before."""
    own = Assignment.objects.filter(pk=submission.assignment_id, judge=member)
    # The update also locks the row, so that two submits cannot take one revision number.
    in_time = own.filter(state__in=[State.LEASED, State.JUDGED]).update(state=State.JUDGED)
    if not in_time:
        _take_place_again(own_assignment(member, submission.assignment_id))

    exposures = Exposure.objects.filter(member=member, table=OuterRef("table"))
    assignment = (
        own.select_related("table")
        .defer("table__html")
        .annotate(
            exposed=Exists(exposures),
            revisions=F("latest__revision"),
            guideline_id=F("round__guideline"),
        )
        .get()
    )
    assignment.judge = member
    if earlier := Judgment.objects.filter(submit_id=submission.submit_id).first():
        if earlier.assignment_id != assignment.pk:
            raise TablegoldError("This submit id was already used for another assignment.")
        earlier.assignment = assignment
        return earlier, False

    judgment = Judgment.objects.create(
        assignment=assignment,
        revision=(assignment.revisions or 0) + 1,
        submit_id=submission.submit_id,
        guideline_id=_guideline_id(member, submission.guideline) or assignment.guideline_id,
        assisted=assignment.assisted,
        flagged=submission.flagged,
        comment=submission.comment,
        duration_ms=submission.duration_ms,
        **label_columns(_checked(submission, assignment.table)),
    )
    independent = {} if assignment.exposed or assignment.assisted else {"independent": judgment}
    own.update(latest=judgment, **independent)
    return judgment, True


def own_assignment(member: Member, pk: int) -> Assignment:
    if assignment := member.assignments.filter(pk=pk).first():
        return assignment
    raise Http404(f"Assignment {pk} is not one of yours.")


def _take_place_again(assignment: Assignment) -> None:
    round = lock_round(assignment.round_id)
    round.assignments.filter(pk=assignment.pk).update(state=State.JUDGED, skip_reason="")
    recount(round, round.items.filter(table=assignment.table_id))


def _guideline_id(member: Member, version: int | None) -> int | None:
    if version is None:
        return None
    versions = Guideline.objects.filter(project=member.project_id, version=version)
    if found := versions.values_list("pk", flat=True).first():
        return found
    raise TablegoldError(f"The guideline has no version {version}.")


def _checked(submission: Submission, table: Table) -> Labels:
    """The labels as they are stored: one role for each cell, and a type for any roles."""
    labels = submission.labels
    genuine = True if labels.roles and labels.genuine is None else labels.genuine
    if genuine is None and not submission.flagged:
        raise TablegoldError("Say whether the table is genuine, or flag it.")
    if not genuine and (labels.roles or labels.type):
        raise TablegoldError("Only a genuine table has roles and a type.")
    if labels.type and labels.type not in TYPES:
        raise TablegoldError(f"“{labels.type}” is not a type. Use one of {', '.join(TYPES)}.")
    if not labels.roles:
        return Labels(genuine, labels.type)

    grid = table.grid
    roles = checked_roles(grid, labels.roles)
    return Labels(True, labels.type or table_type(grid, roles), roles)


def checked_roles(grid: Grid, roles: str) -> str:
    """A spanning cell takes the role of its top left slot."""
    height, width = grid.shape
    if len(roles) != height * width:
        raise TablegoldError(
            f"The table has {height} × {width} slots, but there are {len(roles)} roles."
        )
    if not set(roles) <= set(ROLE_NAMES):
        raise TablegoldError("A role is L (label), V (value), N (neither) or . (not judged).")
    return "".join([roles[anchor] for anchor in grid.anchors()]) if grid.spans else roles


@transaction.atomic
def store_skip(*, member: Member, assignment_id: int, reason: str) -> Assignment:
    """Pass the table to another judge. A table that they have judged stays judged."""
    assignment = own_assignment(member, assignment_id)
    round = lock_round(assignment.round_id)
    unanswered = round.assignments.filter(pk=assignment.pk, state__in=[State.LEASED, State.EXPIRED])
    if unanswered.update(state=State.SKIPPED, skip_reason=reason):
        recount(round, round.items.filter(table=assignment.table_id))
    return assignment
