"""Jobs, their progress and their results."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from annotator.jobs.running import cancel_job
from annotator.models import Member
from annotator.projects.rights import Right
from annotator.web.access import POST, member_view


@member_view(Right.VIEW)
def job_list(request: HttpRequest, member: Member) -> HttpResponse:
    jobs = member.project.jobs.filter(parent=None).defer("log", "result", "arguments")
    pages = Paginator(jobs.select_related("started_by").order_by("-pk"), 50)
    return render(request, "jobs/list.html", {"page": pages.get_page(request.GET.get("page"))})


@member_view(Right.VIEW)
def job_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    job = get_object_or_404(member.project.jobs, pk=pk)
    # A task that has more to say than its log has a template named after it.
    results = [f"jobs/results/{job.kind}.html", "jobs/results/plain.html"]
    return render(request, "jobs/job.html", {"job": job, "result_templates": results})


@member_view(Right.MANAGE, POST)
def cancel(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    cancel_job(get_object_or_404(member.project.jobs, pk=pk))
    return redirect("job", member.project.slug, pk)


urlpatterns = [
    path("jobs/", job_list, name="jobs"),
    path("jobs/<int:pk>/", job_page, name="job"),
    path("jobs/<int:pk>/cancel/", cancel, name="cancel-job"),
]
