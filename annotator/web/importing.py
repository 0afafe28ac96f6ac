"""Importing, and the report of each import."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from annotator.corpus.importing import block_reports, import_result
from annotator.corpus.reports import ImportReport
from annotator.models import Member
from annotator.projects.rights import Right
from annotator.web.access import FORM, member_view
from annotator.workflows.tasks import import_uploads
from annotator.workflows.uploading import start_import
from extraction.spreadsheets import csv_bytes


class ImportForm(forms.Form):
    html = forms.CharField(
        label="HTML",
        required=False,
        widget=forms.Textarea(
            {"rows": 6, "placeholder": "<table>…</table>", "spellcheck": "false"}
        ),
    )
    urls = forms.CharField(
        label="URLs, one a line",
        required=False,
        widget=forms.Textarea({"rows": 6, "placeholder": "https://…", "spellcheck": "false"}),
        help_text="Pages are fetched with their styles and images, as robots.txt allows.",
    )
    later = forms.BooleanField(label="Queue nothing yet: I will draw a sample", required=False)


@member_view(Right.MANAGE, FORM)
def import_page(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    form = ImportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        job = start_import(
            project=project,
            by=member,
            files=request.FILES.getlist("files") + request.FILES.getlist("folder"),
            html=form.cleaned_data["html"],
            urls=form.cleaned_data["urls"],
            queue=not form.cleaned_data["later"],
        )
        return redirect("job", project.slug, job.pk)

    page = Paginator(project.imports.order_by("-pk"), 15).get_page(request.GET.get("page"))
    jobs = project.jobs.filter(task=import_uploads.name, finished=None)
    context: dict[str, Any] = {
        "form": form,
        "page": page,
        "imports": [(each, each.report and ImportReport(**each.report)) for each in page],
        "running": jobs.order_by("pk"),
        "rounds": project.rounds.filter(takes_imports=True, open=True),
    }
    return render(request, "corpus/import.html", context)


@member_view(Right.VIEW)
def import_report(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    source = get_object_or_404(member.project.imports, pk=pk)
    context = {"source": source, "result": import_result(source)}
    return render(request, "corpus/import_report.html", context)


@member_view(Right.VIEW)
def import_notes(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    source = get_object_or_404(member.project.imports, pk=pk)
    notes = [note for report in block_reports(source) for note in report.notes()]
    return HttpResponse(
        csv_bytes([("kind", "name", "reason"), *notes]),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="import-{pk}.csv"'},
    )


urlpatterns = [
    path("import/", import_page, name="import"),
    path("import/<int:pk>/", import_report, name="import-report"),
    path("import/<int:pk>/notes.csv", import_notes, name="import-notes"),
]
