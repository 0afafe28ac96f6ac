"""The adjudicator's lists, and the page on which one table is settled."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from annotator.gold.adjudication import LISTS, listed_tables
from annotator.gold.excerpts import Excerpt
from annotator.gold.history import history_of
from annotator.gold.resettling import is_behind
from annotator.gold.versions import Case, concerns_of, open_case
from annotator.models import Decision, Member, Project, Table
from annotator.projects.rights import Right
from annotator.web.access import POST, member_view
from annotator.workflows.adjudicating import adjudicate
from extraction.errors import TablegoldError
from extraction.labels import Labels
from extraction.records.kinds import table_type

TABLES_A_PAGE = 25

VERSION_KEYS = "jklmo"
"""Letters that the role editor leaves free."""


def _list_name(request: HttpRequest) -> str:
    name = request.GET.get("list", "")
    return name if name in LISTS else "disputed"


@member_view(Right.VIEW)
def adjudication(request: HttpRequest, member: Member) -> HttpResponse:
    project, name = member.project, _list_name(request)
    listed = listed_tables(project, name)
    page = Paginator(listed.values_list("pk", flat=True), TABLES_A_PAGE).get_page(
        request.GET.get("page")
    )
    ids = list(page)
    by_id = Table.objects.defer("html").in_bulk(ids)
    tables = [by_id[pk] for pk in ids]
    notes = dict(Decision.objects.filter(table__in=ids).order_by("pk").values_list("table", "note"))
    context = {
        "list": name,
        "lists": [
            (key, title, listed_tables(project, key).count()) for key, title in LISTS.items()
        ],
        "page": page,
        "rows": [
            (table, concern.value if concern else notes.get(table.pk, ""))
            for table, concern in zip(tables, concerns_of(project, tables), strict=True)
        ],
        "behind": is_behind(project),
    }
    return render(request, "gold/adjudication.html", context)


@member_view(Right.VIEW)
def table_case(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    project, name = member.project, _list_name(request)
    table = get_object_or_404(project.tables.defer("html"), pk=pk)
    case = open_case(member=member, table=table)
    named = "names" in request.GET
    names = dict(project.members.values_list("pk", "name")) if named else {}
    excerpt = Excerpt(table.grid, case.disputed)
    versions = [
        {
            "key": VERSION_KEYS[number : number + 1],
            "version": version,
            "value": _encoded(version.labels),
            "roles": excerpt.roles_of(version.labels.roles or ""),
            "names": [names[judge] for judge in version.judges if named],
        }
        for number, version in enumerate(case.versions)
    ]
    context = {
        "table": table,
        "occurrence": table.occurrences.order_by("pk").first(),
        "case": case,
        "versions": versions,
        "excerpt": excerpt,
        # Where only verdicts are asked, confirming one must not drop imported roles.
        "genuine": next((_encoded(v.labels) for v in case.versions if v.labels.genuine), "genuine"),
        "comments": [(names.get(each.judge, "A judge"), each) for each in case.comments],
        "history": history_of(table=table, member=member, names=named),
        "named": named,
        "list": name,
        "list_title": LISTS[name],
        "left": listed_tables(project, name).count(),
        "onward": _onward(request, project, table),
        "editing": _editing(project, table, case),
    }
    return render(request, "gold/case.html", context)


def _editing(project: Project, table: Table, case: Case) -> dict[str, Any]:
    """What the page's script needs."""

    def editable(labels: Labels) -> dict[str, Any]:
        # A type that merely follows from the roles must go on following them.
        follows = labels.roles and labels.type == table_type(table.grid, labels.roles)
        type = None if follows else labels.type
        roles = labels.roles or ""
        return {"genuine": labels.genuine, "type": type, "roles": roles, "value": _encoded(labels)}

    return {
        "table": {
            "rows": table.rows,
            "spans": table.spans,
            "frame": reverse("table-frame", args=[project.slug, table.pk]),
        },
        "preview": reverse("api-table-preview", args=[project.slug, table.pk]),
        "disputed": case.disputed,
        "versions": [editable(version.labels) for version in case.versions],
    }


def _onward(request: HttpRequest, project: Project, table: Table) -> str:
    """Where the adjudicator came from, or else the list's next table, going round to its start."""
    given = request.GET.get("next", "")
    if given.startswith("/") and url_has_allowed_host_and_scheme(given, None):
        return given

    name = _list_name(request)
    others = listed_tables(project, name).exclude(pk=table.pk).values_list("pk", flat=True)
    later = others.filter(disagreement__lte=table.disagreement).exclude(
        Q(disagreement=table.disagreement, pk__lt=table.pk)
    )
    query = {"list": name} | ({"names": "1"} if "names" in request.GET else {})
    if following := later.first() or others.first():
        return f"{reverse('adjudicate', args=[project.slug, following])}?{urlencode(query)}"
    return f"{reverse('adjudication', args=[project.slug])}?list={name}"


def _encoded(labels: Labels) -> str:
    verdict = "genuine" if labels.genuine else "layout"
    return f"{verdict}:{labels.type or ''}:{labels.roles or ''}"


@member_view(Right.ADJUDICATE, POST)
def save_decision(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """`choice` is `exclude`, `withdraw`, or labels as `_encoded` writes them."""
    project = member.project
    table = get_object_or_404(project.tables.defer("html"), pk=pk)
    choice, type, roles = (*request.POST.get("choice", "").split(":"), "", "")[:3]
    if choice not in ("genuine", "layout", "exclude", "withdraw"):
        raise TablegoldError("Take a version, or say whether the table is genuine.")

    onward = _onward(request, project, table)
    adjudicate(
        member=member,
        table=table,
        action=choice if choice in ("exclude", "withdraw") else "decide",
        labels=Labels(choice == "genuine", type or None, roles or None),
        note=request.POST.get("note", ""),
        basis=request.POST.get("basis", ""),
    )
    if choice == "withdraw":
        messages.success(request, "The decision is withdrawn. The history keeps it.")
        return redirect("adjudicate", project.slug, table.pk)
    outcome = "excluded" if choice == "exclude" else f"gold: {choice}"
    messages.success(request, f"Table {table.pk} is {outcome}.")
    return redirect(onward)


urlpatterns = [
    path("adjudication/", adjudication, name="adjudication"),
    path("adjudication/<int:pk>/", table_case, name="adjudicate"),
    path("adjudication/<int:pk>/decide/", save_decision, name="decide"),
]
