"""A project's front page: how far the work is, and what to do next."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from annotator.agreement.tasks import quick_report
from annotator.corpus.census import status_counts
from annotator.judging.progress import own_progress
from annotator.models import Job, Member, Project, Run, Table
from annotator.projects.rights import Right, may
from annotator.training.pace import learning_status
from annotator.web.access import member_view


@member_view(Right.ENTER)
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    if not may(member, Right.VIEW):
        return render(request, "projects/overview_judge.html", {"own": own_progress(member)})

    project = member.project
    counts = status_counts(project)
    shown = quick_report(project).report
    context = {
        "counts": counts,
        "total": sum(counts.values()),
        "segments": _segments(counts),
        "alone": project.members.filter(removed=False).count() < 2,
        "report": shown and shown.content,
        "learning": learning_status(project),
        "models": _models(project),
        "jobs": project.jobs.filter(parent=None, state__in=Job.UNFINISHED).order_by("pk")[:5],
        "release": project.releases.order_by("pk").last(),
    }
    return render(request, "projects/overview.html", context)


def _segments(counts: dict[str, int]) -> list[dict[str, Any]]:
    """The parts of the progress bar, in percent of the tables that are in play."""
    statuses = [Table.Status[name] for name in ("GOLD", "EXCLUDED", "DISPUTED", "JUDGING")]
    total = sum(counts[status] for status in statuses)
    segments, start = [], 0.0
    for status in statuses:
        if counts[status]:
            width = 100 * counts[status] / total
            segments.append({"status": status, "start": start, "width": width})
            start += width
    return segments


def _models(project: Project) -> list[tuple[str, Run | None]]:
    """For each task, the active run, or else the newest one that was trained."""
    runs = project.runs.filter(finished=True, kind=Run.Kind.TRAINED).defer("curves")
    return [
        (str(task.label), runs.filter(task=task).order_by("active", "pk").last())
        for task in Run.Task
    ]


urlpatterns = [path("", overview, name="project")]
