"""Storing what a judge says. Rows are only ever added, and a repeated submit is stored once."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import UUIDField
from django.http import Http404

from annotator.judging.places import lock_round, recount
from annotator.models import Assignment, Judgment, Member
from annotator.models.labelled import label_columns
from annotator.models.sql import change, select_objects, stored_grid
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


MARK_JUDGED = """
    UPDATE annotator_assignment SET state = 'judged'
    WHERE id = %s AND judge_id = %s AND state <> 'expired' AND state <> 'skipped'
"""
STANDING = """
    SELECT a.*, t."rows" AS grid_rows, t.spans AS grid_spans,
        (SELECT MAX(revision) FROM annotator_judgment WHERE assignment_id = a.id) AS revisions,
        (SELECT id FROM annotator_judgment WHERE submit_id = %s) AS repeated,
        (SELECT id FROM annotator_guideline WHERE project_id = r.project_id
            AND (version = %s OR %s AND id = r.guideline_id)) AS guideline_id,
        EXISTS(SELECT 1 FROM annotator_exposure
            WHERE member_id = a.judge_id AND table_id = a.table_id) AS exposed
    FROM annotator_assignment a
    JOIN annotator_table t ON t.id = a.table_id
    JOIN annotator_round r ON r.id = a.round_id
    WHERE a.id = %s
"""
SET_ANSWER = "UPDATE annotator_assignment SET latest_id = %s, independent_id = %s WHERE id = %s"


@transaction.atomic(savepoint=False)
def store_judgment(*, member: Member, submission: Submission) -> tuple[Judgment, bool]:
    """Add a revision, however late it comes. False if this submit was stored before."""
    # The update also locks the row, so that two submits cannot take one revision number.
    if not change(MARK_JUDGED, [submission.assignment_id, member.pk]):
        _take_place_again(own_assignment(member, submission.assignment_id))

    assignment = _standing(submission)
    assignment.judge = member
    if assignment.repeated:
        if earlier := assignment.judgments.filter(pk=assignment.repeated).first():
            return earlier, False
        raise TablegoldError("This submit id was already used for another assignment.")
    if assignment.guideline_id is None:
        raise TablegoldError(f"The guideline has no version {submission.guideline}.")

    grid = stored_grid(assignment.grid_rows, assignment.grid_spans)
    judgment = Judgment.objects.create(
        assignment=assignment,
        revision=(assignment.revisions or 0) + 1,
        submit_id=submission.submit_id,
        guideline_id=assignment.guideline_id,
        assisted=assignment.assisted,
        flagged=submission.flagged,
        comment=submission.comment,
        duration_ms=submission.duration_ms,
        **label_columns(checked_labels(submission.labels, grid, submission.flagged)),
    )
    assignment.latest = judgment
    if not (assignment.exposed or assignment.assisted):
        assignment.independent = judgment
    change(SET_ANSWER, [judgment.pk, assignment.independent_id, assignment.pk])
    return judgment, True


def _standing(submission: Submission) -> Any:
    """The assignment, with the other columns of `STANDING`."""
    submit_id = UUIDField().get_db_prep_value(submission.submit_id, connection)
    version = submission.guideline
    parameters = [submit_id, version or 0, version is None, submission.assignment_id]
    return Assignment.objects.raw(STANDING, parameters)[0]


def own_assignment(member: Member, pk: int) -> Assignment:
    if pk < 2**63:  # SQLite raises on a larger one.
        for own in select_objects(Assignment, "WHERE id = %s AND judge_id = %s", [pk, member.pk]):
            return own
    raise Http404(f"Assignment {pk} is not one of yours.")


def _take_place_again(assignment: Assignment) -> None:
    round = lock_round(assignment.round_id)
    round.assignments.filter(pk=assignment.pk).update(state=State.JUDGED, skip_reason="")
    recount(round, round.items.filter(table=assignment.table_id))


def checked_labels(labels: Labels, grid: Grid, flagged: bool = False) -> Labels:
    """The labels as they are stored: one role for each cell, and a type for any roles."""
    genuine = True if labels.roles and labels.genuine is None else labels.genuine
    if genuine is None and not flagged:
        raise TablegoldError("Say whether the table is genuine, or flag it.")
    if not genuine and (labels.roles or labels.type):
        raise TablegoldError("Only a genuine table has roles and a type.")
    if labels.type and labels.type not in TYPES:
        raise TablegoldError(f"“{labels.type}” is not a type. Use one of {', '.join(TYPES)}.")
    if not labels.roles:
        return Labels(genuine, labels.type)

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
