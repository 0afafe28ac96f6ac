"""Linked data: mappings, constraints, the values that break them, and embedded data."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse

from annotator.corpus.reports import counted
from annotator.judging.exposure import record_exposure
from annotator.linked import constraints, mappings, tasks
from annotator.linked.embedded import embedded_counts, embedded_report, open_quads
from annotator.models import Constraint, Exposure, Member, Project
from annotator.projects.rights import Right
from annotator.web.access import POST, member_view
from extraction.errors import InputError
from extraction.records.rdf.mappings import generated_for
from extraction.records.rdf.names import shorten

PAGE_SIZE = 40
FORMAT_TITLES = {
    "json-ld": "JSON-LD",
    "microdata": "Microdata",
    "microformat": "Microformats",
    "rdfa": "RDFa",
}


@member_view(Right.VIEW)
def labels_page(request: HttpRequest, member: Member) -> HttpResponse:
    return _labels(request, member.project)


@member_view(Right.MANAGE, POST)
def save_labels(request: HttpRequest, member: Member) -> HttpResponse:
    columns = map(request.POST.getlist, mappings.Meaning._fields)
    typed = [mappings.Meaning(*row) for row in zip(*columns, strict=False)]
    try:
        mappings.save_mappings(project=member.project, meanings=typed)
    except InputError as error:
        messages.error(request, f"Nothing was saved. {error}")
        return _labels(request, member.project, {each.label: each for each in typed})
    messages.success(request, "The mappings are saved.")
    return _back(request, member, "linked")


def _labels(
    request: HttpRequest, project: Project, typed: dict[str, mappings.Meaning] | None = None
) -> HttpResponse:
    freshness, search = tasks.freshen(project), request.GET.get("q", "")
    page = _page(request, mappings.labels_by_frequency(project, search))
    rows = []
    for use in page:
        names = (shorten(getattr(use, name) or "") for name in mappings.IRIS)
        meaning = (typed or {}).get(use.label) or mappings.Meaning(use.label, *names)
        rows.append((use, meaning, shorten(generated_for(use.label).property)))
    context = {
        "freshness": freshness,
        "page": page,
        "rows": rows,
        "search": search,
        "tab": "labels",
    }
    return render(request, "linked/labels.html", context, status=400 if typed else 200)


@member_view(Right.VIEW)
def mappings_file(request: HttpRequest, member: Member) -> FileResponse:
    content = mappings.export_mappings(member.project)
    return _download(io.BytesIO(content), member.project, "mappings.csv", "text/csv")


@member_view(Right.MANAGE, POST)
def upload_mappings(request: HttpRequest, member: Member) -> HttpResponse:
    upload = request.FILES.get("file")
    if upload is None:
        raise InputError("Choose a CSV file of mappings.")
    with TemporaryDirectory() as folder:
        copy = Path(folder, "mappings.csv")
        with copy.open("wb") as file:
            file.writelines(upload.chunks())
        try:
            count = mappings.import_mappings(project=member.project, path=copy)
        except InputError as error:
            raise InputError(str(error).replace(str(copy), upload.name or "")) from error
    messages.success(request, f"Imported {counted(count, 'mapping')}.")
    return _back(request, member, "linked")


@member_view(Right.MANAGE, POST)
def update_survey(request: HttpRequest, member: Member) -> HttpResponse:
    tasks.start_survey(project=member.project, by=member)
    names = {"constraints": "linked-constraints", "breaches": "linked-breaches"}
    return _back(request, member, names.get(request.POST.get("tab", ""), "linked"))


@member_view(Right.VIEW)
def constraints_page(request: HttpRequest, member: Member) -> HttpResponse:
    project, state = member.project, request.GET.get("state")
    state = state if state in Constraint.State.values else None
    freshness = tasks.freshen(project)
    page = _page(request, constraints.constraints_of(project, state))
    context = {
        "tab": "constraints",
        "freshness": freshness,
        "page": page,
        "rows": [(each, *_wording(each), each.agreeing / (each.cases or 1)) for each in page],
        "state": state,
        "counts": dict(project.constraints.values_list("state").annotate(Count("pk"))),
    }
    return render(request, "linked/constraints.html", context)


@member_view(Right.MANAGE, POST)
def decide_constraint(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    constraint = get_object_or_404(member.project.constraints, pk=pk)
    state = request.POST.get("state", "")
    if state not in Constraint.State.values:
        raise InputError("A constraint is suggested, accepted or rejected.")
    constraints.decide(constraint=constraint, state=state)
    return _back(request, member, "linked-constraints", f"#constraint-{pk}")


@member_view(Right.VIEW)
def shapes_file(request: HttpRequest, member: Member) -> FileResponse:
    return shapes_response(member.project)


def shapes_response(project: Project) -> FileResponse:
    content = io.BytesIO(constraints.shapes_of(project))
    return _download(content, project, "shapes.ttl", "text/turtle")


@member_view(Right.VIEW)
def breaches_page(request: HttpRequest, member: Member, pk: int | None = None) -> HttpResponse:
    project = member.project
    freshness = tasks.freshen(project)
    only = None if pk is None else get_object_or_404(project.constraints, pk=pk)
    page = _page(request, constraints.breaches_of(project, pk))
    cells = constraints.show_breaches(member=member, breaches=list(page))
    context = {
        "tab": "breaches",
        "freshness": freshness,
        "page": page,
        "rows": [(cell, *_wording(cell.constraint)) for cell in cells],
        "only": only and _wording(only),
    }
    return render(request, "linked/breaches.html", context)


@member_view(Right.VIEW)
def cell_page(request: HttpRequest, member: Member, pk: int, slot: int) -> HttpResponse:
    gold = get_object_or_404(member.project.gold.select_related("table"), pk=pk)
    table = gold.table
    if slot >= table.height * table.width:
        raise Http404("The table has no such cell.")
    record_exposure(member=member, table_ids=[pk], shown=Exposure.Shown.GOLD)
    row, column = divmod(slot, table.width)
    context = {"gold": gold, "table": table, "marked": [slot], "row": row, "column": column}
    return render(request, "linked/cell.html", context | {"text": table.rows[row][column]})


@member_view(Right.VIEW)
def embedded_page(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    content = embedded_counts(project)
    context = {
        "tab": "embedded",
        "counts": content,
        "formats": [(FORMAT_TITLES[each["name"]], each) for each in content["formats"]],
        "types": [(shorten(each["name"]), each["count"]) for each in content["types"]],
        "pages": project.pages.count(),
        "job": tasks.unfinished(tasks.read_embedded_data, project),
    }
    return render(request, "linked/embedded.html", context)


@member_view(Right.MANAGE, POST)
def read_embedded(request: HttpRequest, member: Member) -> HttpResponse:
    tasks.start_embedded(project=member.project, by=member)
    return _back(request, member, "linked-embedded")


@member_view(Right.VIEW)
def embedded_file(request: HttpRequest, member: Member) -> FileResponse:
    return embedded_response(member.project)


def embedded_response(project: Project) -> FileResponse:
    report = embedded_report(project)
    if report is None:
        raise InputError("The project's pages have not been read for embedded data yet.")
    return _download(open_quads(report), project, "embedded.nq", "application/n-quads")


def _wording(constraint: Constraint) -> tuple[str, str]:
    return shorten(constraint.property_iri), constraints.RULES[constraint.rule]


def _page(request: HttpRequest, rows: Any) -> Any:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def _back(request: HttpRequest, member: Member, name: str, fragment: str = "") -> HttpResponse:
    return redirect(reverse(name, args=[member.project.slug], query=request.GET) + fragment)


def _download(file: Any, project: Project, name: str, media_type: str) -> FileResponse:
    name = f"{project.slug}-{name}"
    return FileResponse(file, as_attachment=True, filename=name, content_type=media_type)


urlpatterns = [
    path("linked/", labels_page, name="linked"),
    path("linked/mappings/", save_labels, name="linked-save"),
    path("linked/mappings/export/", mappings_file, name="linked-mappings"),
    path("linked/mappings/import/", upload_mappings, name="linked-upload"),
    path("linked/update/", update_survey, name="linked-update"),
    path("linked/constraints/", constraints_page, name="linked-constraints"),
    path("linked/constraints/<int:pk>/", decide_constraint, name="linked-decide"),
    path("linked/constraints/<int:pk>/breaches/", breaches_page, name="linked-breaches-of"),
    path("linked/shapes/", shapes_file, name="linked-shapes"),
    path("linked/breaches/", breaches_page, name="linked-breaches"),
    path("linked/cells/<int:pk>/<int:slot>/", cell_page, name="linked-cell"),
    path("linked/embedded/", embedded_page, name="linked-embedded"),
    path("linked/embedded/read/", read_embedded, name="linked-read"),
    path("linked/embedded/export/", embedded_file, name="linked-embedded-file"),
]
