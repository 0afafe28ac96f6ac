"""A project's front page and its settings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from annotator.models import Member
from annotator.projects.rights import Right
from annotator.web.access import member_view


@member_view(Right.ENTER)
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "projects/overview.html")


urlpatterns = [
    path("", overview, name="project"),
]
