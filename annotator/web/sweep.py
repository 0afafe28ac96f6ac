"""The sweep's page."""

import time
from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from annotator.models import Assignment, Member, Table
from annotator.projects.rights import Right
from annotator.training import sweep
from annotator.training.looks import GENUINE, LAYOUT, proposal_in_words
from annotator.web.access import FORM, member_view
from annotator.web.run_views import view_of
from annotator.workflows.sweeping import confirm_screen
from extraction.errors import TablegoldError

KEYS = "abcdefghijklmnopqrstuvwx"
LONGEST_MS = 3_600_000


class ScreenForm(forms.Form):
    """It carries back what was shown, since a new model may have changed the suggestions since."""

    screen = forms.UUIDField()
    proposal = forms.CharField(max_length=50)
    shown = forms.FloatField(min_value=0)
    tiles = forms.RegexField(r"\A\d{1,17}(,\d{1,17}){0,23}\Z")


@member_view(Right.JUDGE, FORM)
def sweep_page(request: HttpRequest, member: Member) -> HttpResponse:
    last = f"sweep-{member.pk}"
    if request.method == "POST":
        request.session[last] = _confirm(request, member)
        return redirect("sweep", member.project.slug)

    revising = "back" in request.GET and last in request.session
    waiting = member.assignments.filter(state=Assignment.State.LEASED, swept=False, assisted=True)
    context: dict[str, Any] = {
        "revising": revising,
        "can_go_back": last in request.session and not revising,
        "at_desk": waiting.count(),
    }
    try:
        if revising:
            screen = sweep.earlier_screen(member=member, **request.session[last])
        else:
            screen = sweep.next_screen(member=member)
    except sweep.NoSweep as why:
        return render(request, "training/sweep.html", {**context, "empty": str(why)})
    return render(request, "training/sweep.html", context | _screen_context(member, screen))


def _screen_context(member: Member, screen: sweep.Screen) -> dict[str, Any]:
    tables = Table.objects.defer("html").in_bulk([t.assignment.table_id for t in screen.tiles])
    tiles = []
    for key, tile in zip(KEYS, screen.tiles, strict=False):
        frame = reverse("assignment-frame", args=[member.project.slug, tile.assignment.pk])
        view = view_of(tables[tile.assignment.table_id], frame, roles=tile.roles)
        tiles.append({"key": key, "view": view, **vars(tile)})
    exceptions = {LAYOUT: "Genuine", GENUINE: "Layout"}
    return {
        "tiles": tiles,
        "proposal": screen.proposal,
        "proposed": proposal_in_words(screen.proposal),
        "exception": exceptions.get(screen.proposal, "Not so"),
        "screen_id": uuid4(),
        "shown": str(time.time()),
    }


def _confirm(request: HttpRequest, member: Member) -> dict[str, Any]:
    form = ScreenForm(request.POST)
    if not form.is_valid():
        raise TablegoldError("This screen did not arrive whole, so nothing was saved.")
    given = form.cleaned_data
    ids = [int(pk) for pk in given["tiles"].split(",")]
    flipped = request.POST.getlist("flip")
    tiles = [
        sweep.Tile(each, request.POST.get(f"roles-{each.pk}", ""), flipped=str(each.pk) in flipped)
        for each in sweep.swept_assignments(member, ids)
    ]
    if tiles:
        confirm_screen(
            member=member,
            screen=sweep.Screen(given["proposal"], tiles),
            screen_id=given["screen"],
            duration_ms=round(max(0, min((time.time() - given["shown"]) * 1000, LONGEST_MS))),
        )
    return {"proposal": given["proposal"], "assignment_ids": ids}


urlpatterns = [path("sweep/", sweep_page, name="sweep")]
