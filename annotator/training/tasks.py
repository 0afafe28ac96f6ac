"""The jobs of this stage. They import the work late, so that queueing one loads no model."""

from typing import Any

from django.core.files.storage import default_storage

from annotator.jobs.progress import Progress
from annotator.jobs.running import task
from annotator.jobs.waiting import fan_out
from extraction.errors import TablegoldError


@task("training")
def retrain(
    progress: Progress,
    *,
    methods: dict[str, list[str]] | None = None,
    settings: dict[str, Any] | None = None,
    seed: int = 0,
    folds: int | None = None,
    curve: bool = True,
    repeats: int | None = None,
) -> dict[str, Any]:
    from annotator.training.methods import methods_by_task
    from annotator.training.retraining import Retraining

    project = progress.job.project
    methods = methods or methods_by_task(project, None, ())
    repeated = project.runs.filter(pk=repeats, finished=True).first() if repeats else None
    if repeats and not repeated:
        raise TablegoldError("The run has been deleted, so it cannot be repeated.")
    retraining = Retraining(progress, methods, settings or {}, seed, folds, curve, repeated)
    retraining.carry_out()
    _suggest(progress)
    runs = [run.pk for run in retraining.runs]
    return {"runs": runs, "notes": retraining.notes, "failed": retraining.failed}


@task("training")
def score_upload(progress: Progress, *, stored: str, **given: Any) -> dict[str, Any]:
    from annotator.training import uploads

    progress.log("Reading the predictions.")
    try:
        with default_storage.open(stored) as stream:
            notes = uploads.score_upload(job=progress.job, stream=stream, **given)
    except TablegoldError:
        default_storage.delete(stored)
        raise
    default_storage.delete(stored)
    return {"runs": list(progress.job.runs.values_list("pk", flat=True)), "notes": notes}


@task("training")
def suggest(progress: Progress) -> dict[str, Any]:
    return {"summary": f"{_suggest(progress):,} tables have new suggestions."}


@task("training")
def suggest_share(progress: Progress, *, first: int, last: int) -> dict[str, Any]:
    from annotator.training.suggestions import suggest_range

    return {"tables": suggest_range(progress.job.project, first, last)}


def _suggest(progress: Progress) -> int:
    from annotator.training.suggestions import shares_to_suggest

    shares = shares_to_suggest(progress.job.project)
    if shares:
        progress.log("Predicting the corpus with the active models.")
    return sum(result["tables"] for result in fan_out(progress, suggest_share, shares))


# On the general queue, as the order is needed within seconds and a training can take an hour.
@task()
def steer(progress: Progress) -> dict[str, Any]:
    from annotator.training.steering import steer_queue

    picked, step = steer_queue(progress.job.project)
    return {"summary": f"{picked:,} tables were moved to the front of the queue.", "step": step}
