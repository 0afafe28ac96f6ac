"""Setting up rounds, and seeing how far they have come."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from annotator.judging.places import judges_of
from annotator.judging.progress import judges_progress, round_progress
from annotator.judging.qualification import admit_judge
from annotator.models import Assignment, Job, Member, Round
from annotator.projects.rights import Right
from annotator.web.access import FORM, POST, member_view
from annotator.web.round_forms import PRESETS, RoundForm, TablesForm
from annotator.workflows.rounds import edit_round, set_up_round, start_filling
from extraction.errors import TablegoldError

SHOWN_SKIPS = 50


@member_view(Right.VIEW)
def rounds(request: HttpRequest, member: Member) -> HttpResponse:
    found = member.project.rounds.select_related("guideline").order_by("-number")
    rows = [(round, round_progress(round)) for round in found]
    return render(request, "judging/rounds.html", {"rounds": rows, "presets": PRESETS})


@member_view(Right.MANAGE, FORM)
def new_round(request: HttpRequest, member: Member) -> HttpResponse:
    chosen = request.GET.get("preset", "")
    preset = PRESETS.get(chosen, PRESETS["main"])
    draft = Round(project=member.project, kind=preset.kind)
    form = RoundForm(request.POST or None, instance=draft, initial=preset.initial)
    tables = TablesForm(request.POST or None, round=draft, initial=preset.initial)
    if form.is_valid() and tables.is_valid():
        try:
            round, _ = set_up_round(
                by=member, kind=preset.kind, **form.cleaned_data, **tables.cleaned_data
            )
            return redirect("round", member.project.slug, round.pk)
        except TablegoldError as error:
            tables.add_error(None, str(error))
    context = {"preset": preset, "presets": PRESETS, "form": form, "tables": tables}
    return render(request, "judging/new_round.html", context)


def _show(request: HttpRequest, round: Round, **forms: object) -> HttpResponse:
    skips = round.assignments.filter(state=Assignment.State.SKIPPED).select_related("judge")
    jobs = round.project.jobs.filter(state__in=Job.UNFINISHED, arguments__round_id=round.pk)
    context = {
        "round": round,
        "progress": round_progress(round),
        "judges": judges_progress(round),
        "available": judges_of(round).count(),
        "skips": skips.order_by("-pk")[:SHOWN_SKIPS],
        "job": jobs.first(),
        "form": RoundForm(instance=round),
        "tables": TablesForm(round=round),
    }
    return render(request, "judging/round.html", context | forms)


@member_view(Right.VIEW)
def round_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    return _show(request, get_object_or_404(member.project.rounds, pk=pk))


@member_view(Right.MANAGE, POST)
def save_round(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    round = get_object_or_404(member.project.rounds, pk=pk)
    # A form writes into its instance even when it is invalid.
    form = RoundForm(request.POST, instance=member.project.rounds.get(pk=pk))
    if not form.is_valid():
        return _show(request, round, form=form)
    edit_round(round=round, by=member, **form.cleaned_data)
    messages.success(request, "The round is saved.")
    return redirect("round", member.project.slug, pk)


@member_view(Right.MANAGE, POST)
def add_tables(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    round = get_object_or_404(member.project.rounds, pk=pk)
    tables = TablesForm(request.POST, round=round)
    if not tables.is_valid():
        return _show(request, round, tables=tables)
    start_filling(round=round, by=member, **tables.cleaned_data)
    return redirect("round", member.project.slug, pk)


@member_view(Right.MANAGE, POST)
def admit(request: HttpRequest, member: Member, pk: int, judge: int) -> HttpResponse:
    round = get_object_or_404(member.project.rounds, pk=pk, kind=Round.Kind.QUALIFICATION)
    admitted = get_object_or_404(member.project.members, pk=judge)
    admit_judge(round=round, judge=admitted)
    messages.success(request, f"{admitted.name} may now judge.")
    return redirect("round", member.project.slug, pk)


urlpatterns = [
    path("rounds/", rounds, name="rounds"),
    path("rounds/new/", new_round, name="new-round"),
    path("rounds/<int:pk>/", round_page, name="round"),
    path("rounds/<int:pk>/save/", save_round, name="save-round"),
    path("rounds/<int:pk>/tables/", add_tables, name="round-tables"),
    path("rounds/<int:pk>/admit/<int:judge>/", admit, name="round-admit"),
]
