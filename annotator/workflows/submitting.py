"""A submit, and all that follows from it."""

from collections.abc import Sequence

from django.db import connection, transaction

from annotator.gold.settling import settle
from annotator.judging.drawing import adopt_picks
from annotator.judging.judgments import Submission, store_judgment, store_skip
from annotator.judging.places import lock_tables
from annotator.models import Judgment, Member, Project
from annotator.models.rounds import Reason
from annotator.models.sql import id_list, select
from annotator.training.schedule import note_new_gold

TESTS = (Reason.CHECK, Reason.QUALIFICATION)


@transaction.atomic
def submit(*, member: Member, submissions: Sequence[Submission]) -> list[Judgment]:
    """Store the judgments and settle their tables: all of it, or nothing."""
    project = member.project
    _lock_first(member, [submission.assignment_id for submission in submissions])
    judgments, changed = [], set()
    for submission in submissions:
        judgment, new = store_judgment(member=member, submission=submission)
        judgments.append(judgment)
        assignment = judgment.assignment
        if new and (assignment.reason not in TESTS or judgment.flagged or judgment.revision > 1):
            changed.add(assignment.table_id)
        if new and assignment.reason == Reason.RANDOM and project.order != Project.Order.RANDOM:
            changed.update(adopt_picks(assignment))

    if changed:
        settle(project=project, table_ids=sorted(changed))
        note_new_gold(project=project)
    return judgments


@transaction.atomic
def skip(*, member: Member, assignment_id: int, reason: str) -> None:
    """A table that nobody is left to judge goes to adjudication."""
    _lock_first(member, [assignment_id])
    assignment = store_skip(member=member, assignment_id=assignment_id, reason=reason)
    if assignment.reason not in TESTS:
        settle(project=member.project, table_ids=[assignment.table_id])


def _lock_first(member: Member, assignment_ids: list[int]) -> None:
    """Late work locks its round, as a tie-break does. Both lock the table first, or deadlock."""
    if connection.features.has_select_for_update:
        query = "SELECT table_id, judge_id FROM annotator_assignment WHERE id IN ({})"
        rows = select(query.format(id_list([0, *assignment_ids])))
        lock_tables(table for table, judge in rows if judge == member.pk)
