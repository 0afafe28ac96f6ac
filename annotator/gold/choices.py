"""An owner's choices that all gold follows from: the consensus rule, and whose answers count.

The gold catches up after the change is committed, so that no lock is held all that time.
"""

from typing import Any

from django.db import transaction

from annotator.gold.resettling import catch_up, note_change
from annotator.judging.places import recount_places
from annotator.models import Job, JudgeExclusion, Member, Project

RULE = ("consensus", "confidence_threshold", "tie_break")
SETTINGS = (*RULE, "check_share")


def change_consensus(*, project: Project, by: Member | None = None, **settings: Any) -> Job | None:
    """Change any of `SETTINGS`. Gives the job that settles a large project's gold anew."""
    stored = Project.objects.filter(pk=project.pk)
    with transaction.atomic():
        before = stored.values_list(*RULE).get()
        stored.update(**settings)
        project.refresh_from_db(fields=SETTINGS)
        if stored.values_list(*RULE).get() == before:
            return None
        note_change(project)
    return catch_up(project, by)


def exclude_judge(
    *, judge: Member, by: Member | None = None, excluded: bool = True, reason: str = ""
) -> Job | None:
    """Stop counting a judge's answers, or count them again. Nothing is deleted."""
    judge.excluded = excluded
    with transaction.atomic():
        if not Member.objects.filter(pk=judge.pk, excluded=not excluded).update(excluded=excluded):
            return None
        JudgeExclusion.objects.create(judge=judge, by=by, excluded=excluded, reason=reason)
        recount_places(member=judge)
        note_change(judge.project)
    return catch_up(judge.project, by)
