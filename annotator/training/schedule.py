"""Starting this stage's jobs: on request, after an import, and as new gold comes in."""

from collections.abc import Mapping
from typing import Any, Final
from uuid import uuid4

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet

from annotator.jobs.running import Task, start_job
from annotator.models import Job, Member, Project, Run
from annotator.training import tasks
from annotator.training.methods import USUAL, check_choice, methods_by_task, tasks_of
from extraction.errors import TablegoldError

FEWEST_BETWEEN_STEERINGS: Final = 5


def jobs_of(project: Project, task: Task) -> QuerySet[Job]:
    return project.jobs.filter(task=task.name).defer("log").order_by("-pk")


def retraining_arguments(
    project: Project,
    *,
    methods: Mapping[str, list[str]] | None = None,
    settings: Mapping[str, Any] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Check a request, and give it as the job's arguments. `options`: seed, folds and curve."""
    if not project.gold.exists():
        raise TablegoldError(
            "There is no gold to train on yet. Judge some tables, or import labelled ones."
        )
    if methods is None:
        methods = methods_by_task(project, None, ())
    check_choice(methods, settings or {})
    chosen = {task: list(dict.fromkeys(names)) for task, names in methods.items() if names}
    return {"methods": chosen, "settings": dict(settings or {}), **options}


def start_retraining(*, project: Project, by: Member | None = None, **choice: Any) -> Job:
    arguments = retraining_arguments(project, **choice)
    return _start_once(tasks.retrain, project, "Retraining", by, arguments)


def repeat_run(*, run: Run, by: Member | None = None) -> Job:
    """Train again on the run's own snapshot, with its settings and seed."""
    if run.kind == Run.Kind.UPLOADED:
        raise TablegoldError("Uploaded predictions have no method to repeat.")
    arguments = {
        "methods": {run.task: [run.method]},
        "settings": run.settings,
        "seed": run.seed,
        "folds": run.folds,
        "curve": "learning" in run.curves,
        "repeats": run.pk,
    }
    return _start_once(tasks.retrain, run.project, f"Repeating {run}", by, arguments)


def start_suggesting(*, project: Project) -> Job:
    """Give new tables the active models' answers, and a chance to be picked."""
    job = _start_once(tasks.suggest, project, "Predicting the corpus")
    start_steering(project=project)
    return job


def start_upload(
    *,
    project: Project,
    file: UploadedFile[bytes],
    name: str,
    trained_here: bool,
    by: Member | None = None,
) -> Job:
    stored = default_storage.save(f"projects/{project.pk}/predictions/{uuid4().hex}", file)
    given = {"stored": stored, "source": file.name, "name": name, "trained_here": trained_here}
    return start_job(tasks.score_upload, project=project, title=f"Scoring {name}", by=by, **given)


def change_loop(*, project: Project, **columns: Any) -> None:
    """Set `order`, `random_share` or `retrain_every`."""
    Project.objects.filter(pk=project.pk).update(**columns)
    project.refresh_from_db()
    start_steering(project=project)


def start_steering(*, project: Project) -> None:
    if project.order == Project.Order.UNCERTAINTY:
        _start_once(tasks.steer, project, "Ordering the queue")


def note_new_gold(*, project: Project) -> None:
    """Called after each submit, so it makes no query unless the project has asked for these."""
    if project.retrain_every and _due(project, tasks.retrain, project.retrain_every):
        active = {run.task: run for run in project.runs.filter(active=True).defer("curves")}
        methods = {
            task: [active[task].method if task in active else USUAL[task][0]]
            for task in tasks_of(project)
        }
        settings = {key: value for run in active.values() for key, value in run.settings.items()}
        arguments = {"methods": methods, "settings": settings}
        _start_once(tasks.retrain, project, "Automatic retraining", arguments=arguments)
    if project.order == Project.Order.UNCERTAINTY:
        last = jobs_of(project, tasks.steer).first()
        step = last.result.get("step", FEWEST_BETWEEN_STEERINGS) if last else 1
        if _due(project, tasks.steer, step):
            start_steering(project=project)


def _due(project: Project, task: Task, every: int) -> bool:
    last = jobs_of(project, task).first()
    if last and last.unfinished:
        return False
    fresh = project.gold.filter(settled__gt=last.created) if last else project.gold.all()
    return fresh[every - 1 : every].exists()


@transaction.atomic
def _start_once(
    task: Task,
    project: Project,
    title: str,
    by: Member | None = None,
    arguments: dict[str, Any] | None = None,
) -> Job:
    """A job that still waits will see all that is stored by then, so a second is not needed."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    arguments = arguments or {}
    for job in jobs_of(project, task).filter(state=Job.State.QUEUED):
        if job.arguments == arguments:
            return job
    return start_job(task, project=project, title=title, by=by, **arguments)


def promote(*, run: Run) -> None:
    from annotator.training.promotion import activate

    activate(run.project, run.task, run)
    Run.objects.filter(pk=run.pk).update(promotion="Promoted by an owner.")
    start_suggesting(project=run.project)


def roll_back(*, run: Run) -> Run | None:
    from annotator.training.promotion import step_back

    previous = step_back(run)
    start_suggesting(project=run.project)
    return previous
