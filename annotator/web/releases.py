"""Exports and releases."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from annotator.corpus.census import status_counts
from annotator.corpus.reports import counted
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Member, Table
from annotator.projects.rights import Right
from annotator.releases.exporting import without_gold
from annotator.releases.formats import FORMATS, OPTIONAL, USUALLY_RELEASED
from annotator.releases.freezing import unresolved_count
from annotator.releases.ledger import CHANGES, compare_releases
from annotator.releases.options import ANSWERS, ReleaseOptions
from annotator.releases.tasks import make_release, start_release
from annotator.web.access import FORM, member_view
from annotator.web.downloads import default_url, export_response, release_response
from annotator.web.guideline_markup import render_guideline
from extraction.errors import TablegoldError


class ReleaseForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Such as 1.0. A name is used once.")
    description = forms.CharField(
        required=False, max_length=5000, widget=forms.Textarea({"rows": 3})
    )
    creator = forms.CharField(max_length=300, required=False)
    license = forms.CharField(
        label="Licence", max_length=300, required=False, help_text="Best as its URL."
    )
    url = forms.URLField(
        label="Where it will be published", max_length=500, required=False, assume_scheme="https"
    )
    citation = forms.CharField(label="Cite as", max_length=2000, required=False)
    formats = forms.MultipleChoiceField(
        label="Formats besides gold JSONL and Parquet",
        choices=[(name, FORMATS[name].title) for name in OPTIONAL],
        initial=USUALLY_RELEASED,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    answers = forms.ChoiceField(
        label="Each judge's own answers", choices=list(ANSWERS.items()), initial="pseudonyms"
    )
    pages = forms.BooleanField(label="Include the tables' pages", initial=True, required=False)
    screenshots = forms.BooleanField(label="Include screenshots", required=False)
    assisted_in_test = forms.BooleanField(
        label="Allow assisted gold in the test split", required=False
    )
    allow_unresolved = forms.BooleanField(required=False)


@member_view(Right.VIEW)
def export_page(request: HttpRequest, member: Member) -> HttpResponse:
    statuses = status_counts(member.project)
    context = {"formats": FORMATS, "statuses": statuses, "left_out": without_gold(statuses)}
    return render(request, "releases/export.html", context)


@member_view(Right.VIEW)
def export_file(request: HttpRequest, member: Member, format: str) -> FileResponse:
    if format not in FORMATS:
        raise Http404("There is no such format.")
    return export_response(member, format, everything="all" in request.GET)


@member_view(Right.VIEW)
def release_list(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    context = {
        "releases": project.releases.defer("card", "files").order_by("-pk"),
        "running": project.jobs.filter(task=make_release.name, finished=None).order_by("pk"),
    }
    return render(request, "releases/list.html", context)


@member_view(Right.MANAGE, FORM)
def new_release(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    last = project.releases.order_by("pk").values_list("options", flat=True).last() or {}
    carried = {key: last[key] for key in last.keys() & {"creator", "license", "url", "citation"}}
    form = ReleaseForm(request.POST or None, initial=carried)
    unresolved = unresolved_count(project)
    confirmation = f"Release without the {counted(unresolved, 'unresolved table')}"
    form.fields["allow_unresolved"].label = confirmation

    if form.is_valid():
        options = ReleaseOptions(**form.cleaned_data)
        options = replace(options, url=options.url or default_url(request, project))
        try:
            job = start_release(project=project, options=options, by=member)
        except TablegoldError as error:
            form.add_error(None, str(error))
        else:
            return redirect("job", project.slug, job.pk)
    context = {"form": form, "unresolved": unresolved, "statuses": status_counts(project)}
    return render(request, "releases/new.html", context)


@member_view(Right.VIEW)
def release_page(request: HttpRequest, member: Member, slug: str) -> HttpResponse:
    releases = member.project.releases
    release = get_object_or_404(releases, slug=slug)
    context = {
        "release": release,
        "card": render_guideline(release.card.partition("\n")[2]),
        "previous": releases.filter(pk__lt=release.pk).only("project", "name", "slug").last(),
    }
    return render(request, "releases/release.html", context)


@member_view(Right.VIEW)
def release_file(request: HttpRequest, member: Member, slug: str) -> FileResponse:
    return release_response(member, get_object_or_404(member.project.releases, slug=slug))


@member_view(Right.VIEW)
def release_changes(request: HttpRequest, member: Member) -> HttpResponse:
    releases = list(member.project.releases.defer("card", "files").order_by("pk"))
    if len(releases) < 2:
        raise TablegoldError("Comparing takes two releases.")
    by_slug = {release.slug: release for release in releases}
    old = by_slug.get(request.GET.get("old", releases[-2].slug))
    new = by_slug.get(request.GET.get("new", releases[-1].slug))
    if not (old and new):
        raise Http404("There is no such release.")

    difference, kind = compare_releases(old, new), request.GET.get("kind")
    changes = [change for change in difference.changes if not kind or change.kind == kind]
    page = Paginator(changes, 15).get_page(request.GET.get("page"))
    tables = Table.objects.defer("html").in_bulk([change.table_id for change in page])
    record_exposure(member=member, table_ids=tables, shown=Exposure.Shown.GOLD)
    context: dict[str, Any] = {
        "releases": releases,
        "old": old,
        "new": new,
        "kind": kind,
        "kinds": [(name, CHANGES[name], count) for name, count in difference.counts.items()],
        "unchanged": difference.unchanged,
        "page": page,
        "rows": [(change, CHANGES[change.kind], tables[change.table_id]) for change in page],
    }
    return render(request, "releases/changes.html", context)


urlpatterns = [
    path("export/", export_page, name="export"),
    path("export/<str:format>/", export_file, name="export-file"),
    path("releases/", release_list, name="releases"),
    path("releases/new/", new_release, name="new-release"),
    path("releases/changes/", release_changes, name="release-changes"),
    path("releases/named/<str:slug>/", release_page, name="release"),
    path("releases/named/<str:slug>/download/", release_file, name="release-file"),
]
