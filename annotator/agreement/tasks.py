"""Reports for pages, which must not wait: in a large project a worker computes them."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from annotator.agreement.scope import Scope
from annotator.agreement.stored import basis_of, current_report, is_small, kept_report, report_name
from annotator.jobs.progress import Progress
from annotator.jobs.running import start_job, task
from annotator.models import Job, Project, StoredReport

PATIENCE = timedelta(minutes=1)
"""While judges work, a large project's report is always behind. This much is let be."""


class Shown(NamedTuple):
    report: StoredReport | None
    job: Job | None = None
    """Computes a newer report, or has just failed to."""
    behind: bool = False


@task()
def compute_report(
    progress: Progress, name: str, kind: str, scope: dict[str, Any]
) -> dict[str, Any]:
    progress.update(0, 0, "Computing the figures.")
    current_report(progress.job.project, kind, Scope(**scope))
    return {"summary": "The figures are up to date."}


def quick_report(project: Project, kind: str = "agreement", scope: Scope | None = None) -> Shown:
    scope = scope or Scope()
    if is_small(project):
        return Shown(current_report(project, kind, scope))

    kept, basis = kept_report(project, kind, scope), basis_of(project)
    recently = timezone.now() - PATIENCE
    if kept and kept.basis == basis:
        return Shown(kept)
    if kept and kept.basis.split()[0] == basis.split()[0] and kept.created > recently:
        return Shown(kept, behind=True)

    name = report_name(kind, scope)
    job = project.jobs.filter(task=compute_report.name, arguments__name=name).order_by("pk").last()
    # A page reloads when its job ends, so a job that fails must not be started again at once.
    failed = job and job.state != Job.State.DONE and job.finished and job.finished > recently
    if not (job and (job.unfinished or failed)):
        arguments: dict[str, Any] = {"name": name, "kind": kind, "scope": scope.given()}
        job = start_job(compute_report, project=project, title="Agreement figures", **arguments)
    return Shown(kept, job, behind=True)
