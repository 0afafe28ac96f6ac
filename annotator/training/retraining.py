"""One retraining: the chosen methods on one snapshot of the gold, and then promotion."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from annotator.gold.resettling import ensure_settled
from annotator.jobs.progress import Progress
from annotator.models import Job, Run
from annotator.training.ceiling import judges_score
from annotator.training.inputs import Loaded
from annotator.training.methods import BASELINES, settings_taken
from annotator.training.promotion import consider
from annotator.training.runs import count, delete_run, train_run
from annotator.training.snapshots import Example, read_snapshot, take_snapshot
from extraction.errors import TablegoldError
from extraction.roles.sampling.job import sampling_job

STEPS_OF_A_RUN = 100


@dataclass
class Retraining:
    progress: Progress
    methods: Mapping[str, list[str]]
    settings: Mapping[str, Any]
    seed: int
    folds: int | None
    curve: bool
    repeats: Run | None = None

    runs: list[Run] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    begun: int = 0

    def carry_out(self) -> None:
        job = self.progress.job
        # What a cancelled job, or an earlier attempt at this one, left half stored.
        others = job.project.jobs.filter(state=Job.State.RUNNING).exclude(pk=job.pk)
        for run in job.project.runs.filter(finished=False).exclude(job__in=others):
            delete_run(run=run)

        self._check_settings()
        ensure_settled(project=job.project)
        with sampling_job():
            for task in self.methods:
                self._train_task(task)
        if not self.runs:
            raise TablegoldError(" ".join(self.notes))

    def _check_settings(self) -> None:
        unused = self.settings.keys() - {"sampler"}
        for task, methods in self.methods.items():
            for method in methods if unused else ():
                unused -= settings_taken(task, method, self.settings).keys()
        if unused:
            raise TablegoldError(f"No chosen method has the setting {', '.join(sorted(unused))}.")

    def _train_task(self, task: str) -> None:
        job = self.progress.job
        stored = {run.method: run for run in job.runs.filter(task=task)}
        earlier = self.repeats or next(iter(stored.values()), None)
        examples = read_snapshot(earlier) if earlier else take_snapshot(job.project, task)
        if lack := _what_is_lacking(task, examples):
            self.begun += len(self.methods[task])
            self._note(f"{Run.Task(task).label}: {lack}")
            return

        self.progress.log(f"{Run.Task(task).label}: {count(len(examples), 'gold table')}.")
        # The methods for roles share parsed tables. Verdicts need only rows of numbers.
        loaded: Loaded | None = {} if task == Run.Task.ROLES else None
        runs = []
        for method in self.methods[task]:
            try:
                runs.append(stored.get(method) or self._train(task, method, examples, loaded))
            except TablegoldError as error:
                self.failed.append(method)
                self._note(f"{method} was not trained. {error}")
            except (LookupError, TypeError, ValueError) as error:
                # Methods do not check the values of their settings.
                given = settings_taken(task, method, self.settings).keys() - {"sampler"}
                if not given:
                    raise
                self.failed.append(method)
                self._note(
                    f"{method} was not trained. Check {', '.join(sorted(given))}: {error!r}."
                )
            self.begun += 1

        self.runs += runs
        job.runs.filter(task=task).update(ceiling=judges_score(job.project, task))
        trained = [run for run in runs if run.kind == Run.Kind.TRAINED]
        if trained and not self.repeats:
            best = consider(trained)
            self.progress.log(f"{best}. {best.promotion}")

    def _train(self, task: str, method: str, examples: list[Example], loaded: Loaded | None) -> Run:
        def report(share: float, step: str) -> None:
            total = STEPS_OF_A_RUN * sum(map(len, self.methods.values()))
            done = round(STEPS_OF_A_RUN * (self.begun + share))
            self.progress.update(done, total, f"{method}: {step}")

        run = Run(
            project=self.progress.job.project,
            job=self.progress.job,
            task=task,
            method=method,
            kind=Run.Kind.BASELINE if method in BASELINES[task] else Run.Kind.TRAINED,
            settings=settings_taken(task, method, self.settings),
            seed=self.seed,
            folds=self.folds or usual_folds(task, len(examples)),
        )
        report(0, "reading the gold")
        curve = self.curve and run.kind == Run.Kind.TRAINED and method == self.methods[task][0]
        train_run(run, examples, report=report, curve=curve, loaded=loaded)
        self.progress.log(f"{run}: {_in_words(run)}")
        return run

    def _note(self, note: str) -> None:
        self.notes.append(note)
        self.progress.log(note)


def usual_folds(task: str, tables: int) -> int:
    """Roles are slow to learn, and with much gold a third of it is not missed."""
    return 3 if task == Run.Task.ROLES and tables > 300 else 5


def _what_is_lacking(task: str, examples: list[Example]) -> str | None:
    if task == Run.Task.ROLES:
        return None if examples else "no gold table has its cells marked, so nothing was trained."
    genuine = sum(example.target for example in examples)
    if 0 < genuine < len(examples):
        return None
    return (
        f"the gold has {genuine:,} genuine and {len(examples) - genuine:,} layout tables. "
        "Training needs some of each."
    )


def _in_words(run: Run) -> str:
    scores = run.scores.get("validation")
    if not scores or scores["f1"] is None:
        return run.note
    sampler = f", by {run.sampler}" if run.sampler else ""
    return f"F1 {scores['f1']:.3f} on {count(scores['tables'], 'table')}{sampler}."
