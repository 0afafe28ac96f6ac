"""The judging desk. The page is a shell: its modules work through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from annotator.judging.progress import own_progress
from annotator.models import Member
from annotator.projects.rights import Right
from annotator.web.access import member_view


@member_view(Right.JUDGE)
@ensure_csrf_cookie
def desk(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    settings = {
        "api": reverse("api-next", args=[project.slug]).removesuffix("queue/next/"),
        "guideline": reverse("guideline-text", args=[project.slug]),
        "judge": member.pk,
        # Ids start anew in another home at the same address; the time of joining does not.
        "storage": f"tablegold:{member.pk}:{member.joined.timestamp():.3f}",
        "task": project.task,
        "progress": vars(own_progress(member)),
    }
    return render(request, "judging/desk.html", {"settings": settings})


urlpatterns = [path("desk/", desk, name="desk")]
