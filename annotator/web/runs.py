"""The leaderboard, a run's page, and what an owner does with runs."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse

from annotator.models import Job, Member, Project, Run
from annotator.projects.rights import Right
from annotator.training import schedule, tasks
from annotator.training.comparison import CONFUSION
from annotator.training.leaderboard import Leaderboard, f1_of, leaderboard
from annotator.training.methods import BUILT_IN_NAMES, tasks_of
from annotator.training.outcomes import Part, read_outcomes
from annotator.web import run_charts as charts
from annotator.web.access import FORM, POST, member_view
from annotator.web.run_forms import RetrainingForm, UploadForm
from extraction.errors import TablegoldError

CURVES_SHOWN = 5


def chosen_task(request: HttpRequest, project: Project) -> str:
    """The task in the address, or else one that has runs; roles have more to show."""
    if (task := request.GET.get("task", "")) in Run.Task.values:
        return task
    trained = project.runs.filter(finished=True).order_by("-task").values_list("task", flat=True)
    return trained.first() or tasks_of(project)[0]


def finished_run(project: Project, pk: int) -> Run:
    return get_object_or_404(project.runs, pk=pk, finished=True)


def _to_leaderboard(project: Project, task: str) -> HttpResponse:
    return redirect(f"{reverse('runs', args=[project.slug])}?task={task}")


@member_view(Right.VIEW)
def runs(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    task = chosen_task(request, project)
    board = leaderboard(project, task)
    latest = [standing.run for standing in board.standings]
    plotted = [run for run in latest if f1_of(run) is not None][:CURVES_SHOWN]
    notes = defaultdict(list)
    for run in latest:
        notes[run.note].append(run.method)
    history = project.runs.filter(task=task, finished=True).defer("curves").order_by("-pk")
    context = {
        "task": task,
        "tasks": Run.Task.choices,
        "board": board,
        **_bars(board, plotted),
        "active": next((run for run in latest if run.active), None),
        "built_in": BUILT_IN_NAMES[task],
        "notes": [(note, methods) for note, methods in notes.items() if note],
        "plotted": plotted,
        "precision_recall": charts.precision_recall_chart(plotted),
        "calibration": charts.calibration_chart(plotted),
        "job": schedule.jobs_of(project, tasks.retrain).filter(state__in=Job.UNFINISHED).first(),
        "page": Paginator(history, 15).get_page(request.GET.get("page")),
    }
    return render(request, "training/runs.html", context)


def _bars(board: Leaderboard, plotted: list[Run]) -> dict[str, Any]:
    newest = max(
        (s.run for s in board.standings if s.run.ceiling), key=lambda r: r.pk, default=None
    )
    ceiling = newest.ceiling if newest else None
    scores = [s.run.scores["validation"] for s in board.standings if f1_of(s.run) is not None]
    lows = [(each["interval"] or [each["f1"]])[0] for each in filter(None, [*scores, ceiling])]
    axis, whole = charts.up_to_one("F1", lows), charts.Axis("Label F1")

    rows = []
    for standing in board.standings:
        run = standing.run
        series = f"series-{plotted.index(run)}" if run in plotted else "series-other"
        row = {"series": series, "scores": run.scores.get("validation"), **vars(standing)}
        if f1_of(run) is not None:
            row["bar"] = charts.interval_bar(axis, run.scores["validation"], series)
        row["box"] = standing.box and charts.box_bar(whole, standing.box, series)
        rows.append(row)
    return {
        "rows": rows,
        "scale": charts.bar_scale(axis),
        "box_scale": charts.bar_scale(whole),
        "ceiling": ceiling,
        "ceiling_bar": ceiling and charts.interval_bar(axis, ceiling, "series-judges"),
    }


@member_view(Right.VIEW)
def run_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    run = finished_run(member.project, pk)
    part = Part.VALIDATION if "validation" in run.scores else Part.TEST
    outcomes = read_outcomes(run)
    counts = outcomes.counts[outcomes.part == part].sum(axis=0).tolist()
    hits, false_alarms, misses, rest = zip(CONFUSION, counts, strict=True)
    classes = ("genuine", "layout") if run.task == Run.Task.GENUINE else ("label", "value")
    context = {
        "run": run,
        "part": part.name.lower(),
        "scores": run.scores.get(part.name.lower()),
        "confusion": zip(classes, [(hits, misses), (false_alarms, rest)], strict=True),
        "classes": classes,
        "precision_recall": charts.precision_recall_chart([run]),
        "calibration": charts.calibration_chart([run]),
        "learning": charts.learning_chart(run),
    }
    return render(request, "training/run.html", context)


@member_view(Right.VIEW)
def download(request: HttpRequest, member: Member, pk: int) -> FileResponse:
    from annotator.training.active import model_file

    file, name = model_file(finished_run(member.project, pk))
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@member_view(Right.MANAGE, POST)
def retrain(request: HttpRequest, member: Member) -> HttpResponse:
    job = schedule.start_retraining(project=member.project, by=member)
    return redirect("job", member.project.slug, job.pk)


@member_view(Right.MANAGE, FORM)
def choose_methods(request: HttpRequest, member: Member) -> HttpResponse:
    form = RetrainingForm(request.POST or None)
    if form.is_valid():
        try:
            job = schedule.start_retraining(project=member.project, by=member, **form.choice())
            return redirect("job", member.project.slug, job.pk)
        except TablegoldError as error:
            form.add_error(None, str(error))
    return render(request, "training/choose.html", {"form": form})


@member_view(Right.MANAGE, FORM)
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        job = schedule.start_upload(project=member.project, by=member, **form.cleaned_data)
        return redirect("job", member.project.slug, job.pk)
    return render(request, "training/upload.html", {"form": form})


@member_view(Right.MANAGE, POST)
def change_run(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    run = finished_run(member.project, pk)
    match request.POST.get("action"):
        case "repeat":
            return redirect("job", member.project.slug, schedule.repeat_run(run=run, by=member).pk)
        case "promote":
            schedule.promote(run=run)
            messages.success(request, f"{run} now assists the judges.")
        case "roll-back":
            previous = schedule.roll_back(run=run)
            messages.success(request, f"Rolled back to {previous or BUILT_IN_NAMES[run.task]}.")
        case "delete":
            from annotator.training.runs import delete_run

            name = str(run)
            delete_run(run=run)
            messages.success(request, f"{name} is deleted.")
        case _:
            raise TablegoldError("That cannot be done with this run. Reload the page.")
    return _to_leaderboard(member.project, run.task)


urlpatterns = [
    path("runs/", runs, name="runs"),
    path("runs/retrain/", retrain, name="retrain"),
    path("runs/new/", choose_methods, name="choose-methods"),
    path("runs/upload/", upload, name="upload-predictions"),
    path("runs/<int:pk>/", run_page, name="run"),
    path("runs/<int:pk>/change/", change_run, name="change-run"),
    path("runs/<int:pk>/model/", download, name="run-model"),
]
