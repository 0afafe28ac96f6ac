"""Settling all of a project's tables, after a change that may touch any of them."""

from collections import Counter

from django.db.models import F, Max

from annotator.agreement.stored import is_small
from annotator.gold.settling import settle
from annotator.gold.tasks import start_settling
from annotator.jobs.progress import Progress
from annotator.models import Assignment, Job, Judgment, Member, Project, Settlement
from annotator.models.sql import chunks

TABLES_A_STEP = 250
"""Few enough that a judge who submits meanwhile hardly waits."""

LEAST_NEW_ANSWERS = 30
"""Dawid and Skene's model is fitted again after this many answers, or a tenth more."""


def resettle(*, project: Project, by: Member | None = None) -> Job | None:
    """Call this in the transaction that makes the change. Gives the job, if one is needed."""
    note_change(project)
    return catch_up(project, by)


def note_change(project: Project) -> None:
    Settlement.objects.get_or_create(project=project)
    Settlement.objects.filter(project=project).update(asked=F("asked") + 1)


def catch_up(project: Project, by: Member | None = None) -> Job | None:
    if not is_small(project):
        return start_settling(project, by)
    settle_all(project=project)
    return None


def is_behind(project: Project) -> bool:
    """Whether some gold may still follow an earlier rule."""
    return Settlement.objects.filter(project=project, done__lt=F("asked")).exists()


def ensure_settled(*, project: Project) -> None:
    """For whatever freezes or hands out gold: the job may be waiting, or have been cancelled."""
    if is_behind(project):
        settle_all(project=project)


def settle_all(*, project: Project, progress: Progress | None = None) -> Counter[str]:
    """Only a table that a judge has had can depend on the rule, the rounds or the judges."""
    _refit(project)
    asked = Settlement.objects.get_or_create(project=project)[0].asked

    assignments = Assignment.objects.filter(round__project=project)
    ids = sorted(set(assignments.values_list("table", flat=True)))
    counts: Counter[str] = Counter()
    for step, part in enumerate(chunks(ids, TABLES_A_STEP)):
        if progress:
            progress.update(step * TABLES_A_STEP, len(ids))
        counts += settle(project=project, table_ids=part)

    Settlement.objects.filter(project=project, done__lt=asked).update(done=asked)
    return counts


def _refit(project: Project) -> None:
    if not Project.objects.filter(pk=project.pk, consensus=Project.Consensus.DAWID_SKENE).exists():
        return
    from annotator.gold.fitting import fit_judges  # Brings in numpy and SciPy.

    last = Judgment.objects.aggregate(last=Max("pk"))["last"] or 0
    reliability, answers = fit_judges(project)
    due = last + max(LEAST_NEW_ANSWERS, answers // 10)
    note_change(project)
    Settlement.objects.filter(project=project).update(reliability=reliability, refit_at=due)
