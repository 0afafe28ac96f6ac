"""Imported tables and pages, as inert documents for a frame."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from annotator.corpus.loading import load_table
from annotator.judging.judgments import own_assignment
from annotator.models import Member
from annotator.projects.rights import Right
from annotator.web.access import member_view
from extraction.tables.display import POLICY, page_document, table_document

# The sandbox holds even if someone opens the address in a tab of its own. Without scripts, keeping
# the origin gives the document nothing, and lets the page around it measure its cells.
FRAME_POLICY = f"{POLICY}; sandbox allow-same-origin; frame-ancestors 'self'"


def frame_response(document: str) -> HttpResponse:
    headers = {
        "Content-Security-Policy": FRAME_POLICY,
        "X-Frame-Options": "SAMEORIGIN",
        "X-DNS-Prefetch-Control": "off",
    }
    return HttpResponse(document.encode(errors="replace"), headers=headers)


def _frame(request: HttpRequest, table_id: int) -> HttpResponse:
    show = page_document if "page" in request.GET else table_document
    return frame_response(show(load_table(table_id)))


@member_view(Right.VIEW)
def table_frame(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    return _frame(request, get_object_or_404(member.project.tables.only("project"), pk=pk).pk)


@member_view(Right.JUDGE)
def assignment_frame(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    return _frame(request, own_assignment(member, pk).table_id)


urlpatterns = [
    path("tables/<int:pk>/frame/", table_frame, name="table-frame"),
    path("assignments/<int:pk>/frame/", assignment_frame, name="assignment-frame"),
]
