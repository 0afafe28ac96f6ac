"""The job that settles all of a project's gold."""

from typing import Any

from annotator.jobs.progress import Progress
from annotator.jobs.running import start_job, task
from annotator.models import Job, Member, Project, Table


@task()
def settle_gold(progress: Progress) -> dict[str, Any]:
    from annotator.gold.resettling import settle_all  # Settling itself starts this job.

    counts = settle_all(project=progress.job.project, progress=progress)
    gold, disputed = counts[Table.Status.GOLD], counts[Table.Status.DISPUTED]
    return {"summary": f"Of the judged tables, {gold:,} are gold and {disputed:,} are disputed."}


def start_settling(project: Project, by: Member | None = None) -> Job:
    """A job that has not begun will see this change too, so one of those is enough."""
    waiting = project.jobs.filter(task=settle_gold.name, state=Job.State.QUEUED).first()
    return waiting or start_job(settle_gold, project=project, title="Settling the gold", by=by)
