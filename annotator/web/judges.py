"""Judge quality, excluding a judge, and the consensus rule."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from annotator.agreement.scope import QUESTIONS
from annotator.agreement.tasks import quick_report
from annotator.gold.choices import SETTINGS, change_consensus, exclude_judge
from annotator.models import Job, Member, Project
from annotator.projects.rights import Right
from annotator.web.access import FORM, POST, member_view
from extraction.errors import TablegoldError

Json = dict[str, Any]

TESTS = {
    "checks": "Hidden checks",
    "qualification": "Qualification",
    "work": "Own work, against the gold that it became",
}


@member_view(Right.VIEW)
def judges(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    shown = quick_report(project, "quality")
    members = project.members.in_bulk()
    rows = shown.report.content["judges"] if shown.report else []
    context = {"shown": shown, "rows": [(members[row["judge"]], row) for row in rows]}
    return render(request, "agreement/judges.html", context)


@member_view(Right.VIEW)
def judge_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    project = member.project
    judge = get_object_or_404(project.members, pk=pk)
    shown, agreement = quick_report(project, "quality"), quick_report(project)
    quality = _row_of(judge, shown.report.content["judges"] if shown.report else [])
    report = agreement.report.content if agreement.report else {"questions": []}
    context = {
        "shown": shown if shown.job else agreement,
        "judge": judge,
        "quality": quality,
        "tests": [
            (title, _with_rows(quality[kind])) for kind, title in TESTS.items() if quality.get(kind)
        ],
        "agreement": [
            (name, QUESTIONS[name], report[name], _row_of(judge, report[name]["by_judge"]))
            for name in report["questions"]
        ],
        "exclusions": judge.exclusions.select_related("by").order_by("pk"),
    }
    return render(request, "agreement/judge.html", context)


def _row_of(judge: Member, rows: list[Json]) -> Json:
    return next((row for row in rows if row["judge"] == judge.pk), {})


def _with_rows(score: Json) -> Json:
    matrices = [
        matrix
        | {"title": QUESTIONS[name]}
        | {"rows": list(zip(matrix["classes"], matrix["confusion"], strict=True))}
        for name in ("verdict", "cells")
        if (matrix := score[name])
    ]
    return score | {"matrices": matrices}


class ExclusionForm(forms.Form):
    excluded = forms.BooleanField(required=False)
    reason = forms.CharField(required=False, max_length=2000)


@member_view(Right.MANAGE, POST)
def exclude(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    judge = get_object_or_404(member.project.members, pk=pk)
    form = ExclusionForm(request.POST)
    if not form.is_valid():
        raise TablegoldError("A reason is plain text of at most 2,000 characters.")
    job = exclude_judge(judge=judge, by=member, **form.cleaned_data)
    change = "no longer count, and are kept" if judge.excluded else "count again"
    messages.success(request, f"The answers of {judge.name} {change}. {_settled(member, job)}")
    return redirect("judge", member.project.slug, judge.pk)


def _settled(member: Member, job: Job | None) -> str:
    if job:
        return "A job is bringing the gold up to date."
    project = member.project
    disputed = project.tables.filter(status="disputed").count()
    return f"Gold tables: {project.gold.count():,}. To adjudicate: {disputed:,}."


class ConsensusForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Project
        fields = SETTINGS
        labels = {
            "consensus": "Rule",
            "tie_break": "Ask one more judge when the first ones disagree",
            "check_share": "Share of hidden checks",
        }
        help_texts = {
            "confidence_threshold": "For Dawid-Skene: the verdict, the type and every cell must "
            "be at least this likely, or the table goes to adjudication.",
            "tie_break": "Under the unanimous rule, a majority then settles that table.",
            "check_share": "From 0 to 1. Gold tables are mixed into each judge's queue, unmarked, "
            "to measure their accuracy. 0.05 is one table in twenty.",
        }
        widgets = {
            "consensus": forms.RadioSelect,
            "confidence_threshold": forms.NumberInput({"min": 0, "max": 1, "step": "any"}),
            "check_share": forms.NumberInput({"min": 0, "max": 1, "step": "any"}),
        }


@member_view(Right.MANAGE, FORM)
def consensus(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    current = {name: getattr(project, name) for name in SETTINGS}
    form = ConsensusForm(request.POST or None, initial=current)
    if form.is_valid():
        job = change_consensus(project=project, by=member, **form.cleaned_data)
        messages.success(request, f"Saved. {_settled(member, job)}")
        return redirect("job", project.slug, job.pk) if job else redirect("consensus", project.slug)
    return render(request, "gold/consensus.html", {"form": form})


urlpatterns = [
    path("judges/", judges, name="judges"),
    path("judges/<int:pk>/", judge_page, name="judge"),
    path("judges/<int:pk>/exclusion/", exclude, name="exclude-judge"),
    path("consensus/", consensus, name="consensus"),
]
