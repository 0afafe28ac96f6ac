"""The review queue of suspect gold."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from annotator.models import Member, Run
from annotator.projects.rights import Right
from annotator.training.panels import side_by_side
from annotator.training.suspects import accusing_run, suspects_of
from annotator.web.access import member_view
from annotator.web.run_views import table_views
from annotator.web.runs import chosen_task


@member_view(Right.VIEW)
def suspects_page(request: HttpRequest, member: Member) -> HttpResponse:
    """A table a page. One that is adjudicated leaves the queue, and the next takes its page."""
    task = chosen_task(request, member.project)
    run = accusing_run(member.project, task)
    context: dict[str, Any] = {"task": task, "tasks": Run.Task.choices, "run": run}
    if run and (table_ids := suspects_of(run)):
        page = Paginator(table_ids, 1).get_page(request.GET.get("page"))
        (shown,) = side_by_side(member=member, runs=[run], table_ids=list(page))
        context |= {"page": page, "shown": shown, "columns": table_views(member.project, shown)}
    return render(request, "training/suspects.html", context)


urlpatterns = [path("suspects/", suspects_page, name="suspects")]
