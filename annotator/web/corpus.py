"""Browsing the corpus, its statistics, and drawing samples."""

from typing import Any

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from annotator.corpus.browsing import Window, corner, window
from annotator.corpus.census import census_of, gold_counts, status_counts
from annotator.corpus.filters import describe_filter, matching_tables
from annotator.corpus.grouping import regroup
from annotator.corpus.shown import select_shown
from annotator.corpus.splits import split_of
from annotator.gold.history import history_of
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Gold, Member, Table
from annotator.projects.rights import Right
from annotator.web.access import FORM, POST, member_view
from annotator.web.corpus_forms import BrowseForm, GroupingForm, SampleForm
from annotator.workflows.sampling import start_sampling
from extraction.errors import TablegoldError

TABLES_A_PAGE = 24
PREVIEW_SLOTS = 20_000
MOST_OCCURRENCES = 50
WIDE_COLUMNS = ("rows", "spans", "html", "rendering__styles")


@member_view(Right.VIEW)
def table_list(request: HttpRequest, member: Member) -> HttpResponse:
    form = BrowseForm(member.project, request.GET)
    shown, given = Window([], False, False), {}
    if form.is_valid():
        after, before = form.cleaned_data["after"], form.cleaned_data["before"]
        tables = matching_tables(member.project, form.wanted)
        shown = window(tables, size=TABLES_A_PAGE, after=after, before=before)
        given = form.wanted.given()
    context = {"form": form, "window": shown, "cards": _cards(member, shown.ids), "given": given}
    context["more_filters"] = form.errors or given.keys() - {"search", "site", "status", "label"}
    return render(request, "corpus/tables.html", context)


def _cards(member: Member, ids: list[int]) -> list[dict[str, Any]]:
    golds = Gold.objects.in_bulk(ids)
    record_exposure(member=member, table_ids=golds, shown=Exposure.Shown.GOLD)

    tables = Table.objects.filter(pk__in=ids).order_by("pk")
    small = tables.alias(slots=F("height") * F("width")).filter(slots__lte=PREVIEW_SLOTS)
    previews = {
        table.pk: corner(table.grid, golds[table.pk].roles if table.pk in golds else "", 6, 6)
        for table in small.only("rows", "spans")
    }
    return [
        {"table": table, "gold": golds.get(table.pk), "preview": previews.get(table.pk)}
        for table in tables.select_related("rendering").defer(*WIDE_COLUMNS)
    ]


@member_view(Right.VIEW)
def table_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    table = get_object_or_404(member.project.tables.defer("html"), pk=pk)
    [(shown,)] = select_shown("o.id", [pk])
    gold = Gold.objects.filter(pk=pk).first()
    if gold:
        record_exposure(member=member, table_ids=[pk], shown=Exposure.Shown.GOLD)
    columns = ("table", "given_id", "url", "site")
    occurrences = table.occurrences.only(*columns).order_by("page", "pk")[:MOST_OCCURRENCES]
    context = {
        "table": table,
        "gold": gold,
        "shown": table.occurrences.get(pk=shown),
        "occurrences": [(each, split_of(each.site)) for each in occurrences],
        "occurrence_count": table.occurrences.count(),
        # Others' answers would end the independence of one who has yet to judge the table.
        "history": history_of(table=table, member=member)
        if gold or "history" in request.GET
        else None,
    }
    return render(request, "corpus/table.html", context)


@member_view(Right.VIEW)
def statistics(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    statuses, gold = status_counts(project), gold_counts(project)
    context = {
        "census": census_of(project),
        "statuses": [(name, text, statuses[name]) for name, text in Table.Status.choices],
        "gold_total": statuses[Table.Status.GOLD],
        "verdicts": gold["verdicts"].most_common(),
        "origins": gold["origins"].most_common(),
        "form": GroupingForm(initial={"grouping": project.grouping}),
        "released": project.releases.exists(),
    }
    return render(request, "corpus/statistics.html", context)


@member_view(Right.MANAGE, POST)
def grouping(request: HttpRequest, member: Member) -> HttpResponse:
    form = GroupingForm(request.POST)
    if not form.is_valid():
        raise TablegoldError("Choose grouping by site or by page.")
    regroup(project=member.project, **form.cleaned_data)
    messages.success(request, f"Tables are now grouped by {member.project.grouping}.")
    return redirect("corpus-statistics", member.project.slug)


@member_view(Right.MANAGE, FORM)
def sample(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    initial: dict[str, Any] = request.GET.dict() or {
        "leaf": "true",
        "status": Table.Status.UNSAMPLED,
    }
    initial["replaces"] = not project.samples.exists()
    form = SampleForm(project, request.POST or None, initial=initial)
    if form.is_valid():
        names = ("round", "seed", "size", "site_cap", "replaces")
        choices = {name: form.cleaned_data[name] for name in names}
        try:
            job = start_sampling(by=member, wanted=form.wanted, **choices)
        except TablegoldError as error:
            form.add_error(None, str(error))
        else:
            return redirect("job", project.slug, job.pk)

    samples = project.samples.select_related("round").order_by("-pk")[:100]
    context = {"form": form, "samples": [(each, describe_filter(each.filters)) for each in samples]}
    return render(request, "corpus/sample.html", context)


urlpatterns = [
    path("tables/", table_list, name="tables"),
    path("tables/statistics/", statistics, name="corpus-statistics"),
    path("tables/grouping/", grouping, name="grouping"),
    path("tables/sample/", sample, name="sample"),
    path("tables/<int:pk>/", table_page, name="table"),
]
