"""A submit, and all that follows from it."""

from collections.abc import Sequence

from django.db import transaction

from annotator.gold.settling import settle
from annotator.judging.drawing import adopt_picks
from annotator.judging.judgments import Submission, store_judgment
from annotator.models import Judgment, Member, Project
from annotator.models.rounds import Reason
from annotator.training.schedule import note_new_gold

TESTS = (Reason.CHECK, Reason.QUALIFICATION)


@transaction.atomic
def submit(*, member: Member, submissions: Sequence[Submission]) -> list[Judgment]:
    """Store the judgments and settle their tables: all of it, or nothing."""
    project = member.project
    judgments, changed = [], set()
    for submission in submissions:
        judgment, new = store_judgment(member=member, submission=submission)
        judgments.append(judgment)
        assignment = judgment.assignment
        if new and assignment.reason not in TESTS:
            changed.add(assignment.table_id)
        if new and assignment.reason == Reason.RANDOM and project.order != Project.Order.RANDOM:
            changed.update(adopt_picks(assignment))

    if changed:
        settle(project=project, table_ids=sorted(changed))
        note_new_gold(project=project)
    return judgments
