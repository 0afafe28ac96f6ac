"""The jobs that go through all of a project's gold or pages."""

from typing import Any, NamedTuple

from annotator.corpus.reports import counted
from annotator.jobs.progress import Progress
from annotator.jobs.running import Task, start_job, task
from annotator.linked.embedded import read_project_pages
from annotator.linked.surveys import gold_with_roles, is_current, survey
from annotator.models import Job, Member, Project

QUICK_TABLES = 100
"""So few tables are surveyed while the visitor waits."""


class Freshness(NamedTuple):
    current: bool
    job: Job | None = None


@task()
def survey_gold(progress: Progress) -> dict[str, Any]:
    project = progress.job.project
    progress.update(0, gold_with_roles(project).count(), "Reading the gold's records.")
    tables = survey(project=project, step=progress.update)
    return {"summary": f"Counted the labels and values of {counted(tables, 'table')}."}


@task()
def read_embedded_data(progress: Progress) -> dict[str, Any]:
    project = progress.job.project
    progress.update(0, project.pages.count(), "Reading the pages.")
    counts = read_project_pages(project=project, step=progress.update)
    return {"summary": next(counts.lines())}


def start_survey(*, project: Project, by: Member | None = None) -> Job:
    return _start(survey_gold, project, "Labels and constraints", by)


def start_embedded(*, project: Project, by: Member | None = None) -> Job:
    return _start(read_embedded_data, project, "Embedded data", by)


def freshen(project: Project) -> Freshness:
    """Bring a small project's survey up to date, and say how a large one's stands."""
    if is_current(project):
        return Freshness(True)
    if gold_with_roles(project)[QUICK_TABLES:].exists():
        return Freshness(False, unfinished(survey_gold, project))
    survey(project=project)
    return Freshness(True)


def unfinished(work: Task, project: Project) -> Job | None:
    return project.jobs.filter(task=work.name, finished=None).order_by("pk").last()


def _start(work: Task, project: Project, title: str, by: Member | None) -> Job:
    return unfinished(work, project) or start_job(work, project=project, title=title, by=by)
