"""Training one run, and keeping all that it takes to repeat it."""

import time
from collections import Counter
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, Final

from django.core.files.base import ContentFile
from django.db import transaction

from annotator.models import Prediction, Run
from annotator.models.sql import chunks, insert_rows
from annotator.training.answers import Answer
from annotator.training.holding_out import HeldOut, Trainer
from annotator.training.inputs import BATCH, Loaded, feature_rows, inputs_for
from annotator.training.methods import estimator_for
from annotator.training.outcomes import Part, part_of
from annotator.training.scoring import Answered, check, draw_curves, in_part, score, score_parts
from annotator.training.snapshots import Example, snapshot_bytes
from extraction.errors import TablegoldError
from extraction.genuine.types import MIN_TABLES, learn_types
from extraction.pipeline.model_files import Model, model_bytes
from extraction.roles.sampling.job import current_job

PACKAGES: Final = ("tablegold", "numpy", "scikit-learn", "dimod", "dwave-samplers")
CURVE_SHARES: Final = {"genuine": (0.0625, 0.125, 0.25, 0.5), "roles": (0.25, 0.5)}
FEW_TABLES: Final = 50
FEATURES_KEPT: Final = 15

Report = Callable[[float, str], None]
"""Takes the share of the work that is done, and the step that begins."""


def train_run(
    run: Run, examples: list[Example], *, report: Report, curve: bool, loaded: Loaded | None
) -> None:
    """Fit, cross-validate and store an unsaved run. With `curve`, also on parts of the gold."""
    started = time.process_time()
    problems = current_job().problems
    problems.clear()

    trainer = trainer_for(run, examples, report, loaded)
    held_out, everything = HeldOut(), range(len(examples))
    if run.kind == Run.Kind.BASELINE:
        estimator = estimator_for(run)
        trainer.answer(estimator, [], everything, held_out)
    else:
        training = trainer.training
        report(0.1, f"learning from {len(training):,} tables")
        estimator, run.trained_on = trainer.fit(training), len(training)
        held_out = trainer.cross_validate(
            lambda fold: report(0.1 + 0.7 * fold / (run.folds + 1), f"fold {fold} of {run.folds}")
        )
        untrained = [place for place in everything if not examples[place].trains]
        trainer.answer(estimator, training, untrained, held_out)

    if curve and held_out.answers:
        run.curves["learning"] = _learning_curve(trainer, held_out, report)
    if hasattr(estimator, "importances"):
        run.curves["features"] = list(estimator.importances().items())[:FEATURES_KEPT]
    run.sampler = ", ".join(problems)[:200]
    run.versions = {package: version(package) for package in PACKAGES}
    run.seconds = time.process_time() - started

    report(0.95, "storing the results")
    store_run(run, examples, held_out, model_of(run, estimator, examples))


def trainer_for(
    run: Run, examples: list[Example], report: Report, loaded: Loaded | None = None
) -> Trainer:
    def advance(done: int) -> None:
        report(0.1 * done / len(examples), f"read {done:,} of {len(examples):,} tables")

    table_ids = [example.table for example in examples]
    inputs = inputs_for(run.task, run.method, estimator_for(run), table_ids, loaded, advance)
    return Trainer(run, examples, inputs)


def model_of(run: Run, estimator: Any, examples: list[Example]) -> Model:
    typed = [example for example in examples if example.trains and example.type]
    if run.kind == Run.Kind.BASELINE or len(typed) < MIN_TABLES:
        return Model(run.task, run.method, estimator)
    rows = feature_rows([example.table for example in typed])
    return Model(run.task, run.method, estimator, learn_types(rows, [e.type for e in typed]))


def _learning_curve(trainer: Trainer, full: HeldOut, report: Report) -> list[dict[str, Any]]:
    """Scores on the same tables, after learning from more and more of the gold."""
    sizes = [len(train) for train, _ in trainer.folds()]
    scored = [p for p in full.clean() if part_of(trainer.examples[p]) == Part.VALIDATION]
    points = []
    for share in (*CURVE_SHARES[trainer.run.task], 1.0) if scored else ():

        def before_fold(fold: int, share: float = share) -> None:
            report(0.8 + 0.2 * share, f"learning curve at {share:.0%} of the gold, fold {fold}")

        answers = (full if share == 1 else trainer.cross_validate(before_fold, share)).answers
        if all(place in answers for place in scored):
            scores = score(trainer.run.task, [(trainer.examples[p], answers[p]) for p in scored])
            tables = round(share * sum(sizes) / len(sizes))
            if tables and scores["f1"] is not None:
                points.append(
                    {"tables": tables, "f1": scores["f1"], "interval": scores["interval"]}
                )
    return points


def store_run(run: Run, examples: list[Example], held_out: HeldOut, model: Model | None) -> None:
    """Many short writes, so that judges never wait. Pages show the run only after the last."""
    answered = [(examples[place], answer) for place, answer in held_out.clean().items()]
    run.scores = score_parts(run.task, answered)
    run.curves |= draw_curves(
        run.task, in_part(answered, Part.VALIDATION) or in_part(answered, Part.TEST)
    )
    run.note = " ".join(filter(None, [run.note, *_caveats(run, examples, answered)]))
    run.save()

    rows = (
        (run.pk, examples[place].table, place in held_out.saw_site, *answer)
        for place, answer in sorted(held_out.answers.items())
    )
    for batch in chunks(rows, BATCH):
        with transaction.atomic():
            insert_rows(Prediction, ["run_id", "table_id", "saw_site", *Answer._fields], batch)
    keep_file(run, "snapshot", "json.gz", snapshot_bytes(examples))
    keep_file(run, "outcomes", "npz", check(run.task, answered).to_bytes())
    if model:
        keep_file(run, "model", "skops", model_bytes(model))
    run.finished = True
    run.save(update_fields=["finished"])


def keep_file(run: Run, column: str, extension: str, content: bytes) -> None:
    name = f"projects/{run.project_id}/runs/{run.pk}/{column}.{extension}"
    getattr(run, column).save(name, ContentFile(content), save=False)
    run.save(update_fields=[column])


def _caveats(run: Run, examples: list[Example], answered: Answered) -> list[str]:
    """What the score rests on, or what is needed to get one."""
    parts = Counter(map(part_of, examples))
    scores = run.scores.get("validation")
    if scores is None:
        return [] if run.kind == Run.Kind.UPLOADED else [_why_unscored(examples, parts)]

    caveats = []
    if scores["f1"] is None:
        caveats.append("None of the scored tables is genuine, so there is no F1.")
    if scores["tables"] < FEW_TABLES or scores["sites"] == 1:
        caveats.append(
            f"The score rests on {count(scores['tables'], 'table')} from "
            f"{count(scores['sites'], 'site')}, so it is rough."
        )
    if unscored := parts[Part.VALIDATION] - len(in_part(answered, Part.VALIDATION)):
        caveats.append(
            f"{count(unscored, 'table')} could not be held out by site, and went unscored."
        )
    return caveats


def _why_unscored(examples: list[Example], parts: Counter[Part]) -> str:
    sites = {example.sites[0] for example in examples if example.trains}
    if not parts[Part.VALIDATION]:
        return (
            "A score needs gold outside the test sites that was drawn at random and judged blind, "
            "or imported. There is none yet."
        )
    if len(sites) == 1:
        return (
            f"All of the training gold is from one site ({sites.pop()}), so none can be held out "
            "for a score. Judge tables from another site, or group the project by page."
        )
    return "A score needs gold of both classes on at least two sites outside the test split."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def delete_run(*, run: Run) -> None:
    if run.active:
        raise TablegoldError("The active run cannot be deleted. Promote another, or roll back.")
    files = [file for file in (run.snapshot, run.model, run.outcomes) if file]
    Run.objects.filter(pk=run.pk).update(finished=False)
    while rows := list(run.predictions.values_list("pk", flat=True)[:5000]):
        Prediction.objects.filter(pk__in=rows).delete()
    run.delete()
    for file in files:
        file.storage.delete(file.name)
