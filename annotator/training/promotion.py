"""Which run assists the judges. Test sites have no say in it."""

import numpy as np
from django.db import transaction
from django.utils import timezone

from annotator.models import Project, Run
from annotator.training.active import Assistant, assistant_for
from annotator.training.answers import Answer
from annotator.training.outcomes import Outcomes, Part, read_outcomes
from annotator.training.runs import count
from annotator.training.scoring import check, overall
from annotator.training.snapshots import Example, read_snapshot
from extraction.errors import TablegoldError


def consider(runs: list[Run]) -> Run:
    """Of one snapshot's runs, promote the best if it is no worse than the active model."""
    task, project = runs[0].task, runs[0].project
    contests = [(run, read_outcomes(run).of(Part.VALIDATION, Part.PICKED)) for run in runs]
    run, outcomes = max(contests, key=lambda c: overall(task, c[1]) if len(c[1]) else -1)
    if run.active:
        return run

    incumbent = assistant_for(project, task)
    wins, run.promotion = _contest(run, outcomes, incumbent)
    run.save(update_fields=["promotion"])
    if wins:
        activate(project, task, run)
    return run


def _contest(run: Run, outcomes: Outcomes, incumbent: Assistant) -> tuple[bool, str]:
    if not len(outcomes):
        return False, f"Not promoted: it has no score to set against {incumbent.name}."

    scored = set(outcomes.table.tolist())
    examples = [example for example in read_snapshot(run) if example.table in scored]
    answers = _clean_answers(incumbent, examples)
    if not answers:
        if incumbent.run:
            return False, f"Not promoted: no table is held out from both it and {incumbent.name}."
        return True, f"Promoted: {incumbent.name} has seen these sites, so it cannot be scored."

    theirs = check(run.task, [(e, answers[e.table]) for e in examples if e.table in answers])
    ours = outcomes.take(np.isin(outcomes.table, theirs.table))
    new, old = overall(run.task, ours), overall(run.task, theirs)
    return new >= old, (
        f"{'Promoted' if new >= old else 'Not promoted'}: F1 {new:.3f} against {old:.3f} for "
        f"{incumbent.name}, on the same {count(len(ours), 'table')}."
    )


def _clean_answers(incumbent: Assistant, examples: list[Example]) -> dict[int, Answer]:
    """Its held-out answers from when it was trained, and fresh ones on sites that are new to it."""
    answers = {}
    if incumbent.run:
        wanted = {example.table for example in examples}
        rows = incumbent.run.predictions.filter(saw_site=False).values_list(
            "table", *Answer._fields
        )
        answers = {table: Answer(*columns) for table, *columns in rows if table in wanted}
    new = [
        e.table for e in examples if e.table not in answers and not any(map(incumbent.saw, e.sites))
    ]
    return answers | dict(zip(new, incumbent.answer(new), strict=True))


@transaction.atomic
def activate(project: Project, task: str, run: Run | None) -> None:
    """With no run, the built-in model takes over."""
    if run and not run.model:
        raise TablegoldError("Uploaded predictions have no model, so they cannot assist judges.")
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    project.runs.filter(task=task, active=True).update(active=False)
    if run:
        run.active, run.activated = True, timezone.now()
        run.save(update_fields=["active", "activated"])


@transaction.atomic
def step_back(run: Run) -> Run | None:
    """Return to the model that was active before this one. Repeating it goes further back."""
    runs = run.project.runs.filter(task=run.task, finished=True)
    if not runs.filter(pk=run.pk, active=True).update(activated=None, promotion="Rolled back."):
        raise TablegoldError(f"{run} is not the active run, so it cannot be rolled back.")
    previous = runs.filter(activated__isnull=False).order_by("activated").last()
    activate(run.project, run.task, previous)
    return previous
