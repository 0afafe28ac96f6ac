"""The rendering page, and the pictures of tables."""

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.cache import patch_cache_control

from annotator.corpus.rendering import renderings_of, running_job, start_rendering
from annotator.models import Member
from annotator.projects.rights import Right, may
from annotator.web.access import POST, member_view
from extraction.rendering.browser import missing_browser

SHOWN = 24
SECONDS_CACHED = 24 * 3600


@member_view(Right.VIEW)
def rendering(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    renderings = renderings_of(project).order_by("-pk")
    failed = renderings.exclude(error="")
    total, attempted, failures = project.tables.count(), renderings.count(), failed.count()
    context = {
        "missing": missing_browser(),
        "job": running_job(project),
        "total": total,
        "rendered": attempted - failures,
        "waiting": total - attempted,
        "failures": failures,
        "failed": failed[:SHOWN],
        "latest": renderings.exclude(thumbnail="").select_related("table")[:SHOWN],
    }
    return render(request, "corpus/rendering.html", context)


@member_view(Right.MANAGE, POST)
def start(request: HttpRequest, member: Member) -> HttpResponse:
    # The worker may have a browser that the web server lacks, so the job is left to find out.
    job = start_rendering(project=member.project, by=member, unsampled="unsampled" in request.POST)
    return redirect("job", member.project.slug, job.pk)


@member_view(Right.ENTER)
def picture(request: HttpRequest, member: Member, pk: int, kind: str) -> FileResponse:
    if not (may(member, Right.VIEW) or member.assignments.filter(table=pk).exists()):
        raise PermissionDenied("Judges see only the tables that they were given.")
    file = getattr(get_object_or_404(renderings_of(member.project), pk=pk), kind)
    if not file or not file.storage.exists(file.name):
        raise Http404("This table has no picture.")
    response = FileResponse(file.open(), content_type=f"image/{file.name.rpartition('.')[2]}")
    patch_cache_control(response, private=True, max_age=SECONDS_CACHED)
    return response


urlpatterns = [
    path("rendering/", rendering, name="rendering"),
    path("rendering/start/", start, name="start-rendering"),
    path("tables/<int:pk>/thumbnail/", picture, {"kind": "thumbnail"}, name="table-thumbnail"),
    path("tables/<int:pk>/screenshot/", picture, {"kind": "screenshot"}, name="table-screenshot"),
]
