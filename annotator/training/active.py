"""The models that assist judges: each task's active run, or else what ships with Tablegold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import IO, Any

from annotator.corpus.preparing import PAGE_MARK
from annotator.models import Project, Run
from annotator.training.answers import Answer, ask
from annotator.training.inputs import Loaded, inputs_for
from annotator.training.methods import BUILT_IN_NAMES, estimator_for, keep_local
from annotator.training.runs import keep_file, model_of, trainer_for
from annotator.training.snapshots import read_snapshot, sites_seen
from extraction.errors import TablegoldError
from extraction.genuine.methods import DEFAULT
from extraction.genuine.starter import starter_model
from extraction.pipeline.model_files import Model, ModelError, model_bytes, model_from_bytes
from extraction.roles.methods import make_estimator
from extraction.roles.quantum import built_in


@dataclass(frozen=True)
class Assistant:
    model: Model
    trained_on: Callable[[str], bool]
    run: Run | None = None

    def saw(self, site: str) -> bool:
        """In a project that is grouped by page, a model that knows the whole site has seen each."""
        return self.trained_on(site) or self.trained_on(site.partition(PAGE_MARK)[0])

    @property
    def name(self) -> str:
        return str(self.run or BUILT_IN_NAMES[self.model.task])

    def answer(self, table_ids: list[int], loaded: Loaded | None = None) -> list[Answer]:
        task, estimator = self.model.task, self.model.estimator
        return ask(
            task, estimator, inputs_for(task, self.model.method, estimator, table_ids, loaded)
        )


def active_run(project: Project, task: str) -> Run | None:
    return project.runs.filter(task=task, active=True).first()


def assistant_for(project: Project, task: str) -> Assistant:
    if run := active_run(project, task):
        return _assistant_of(run, run.created)
    if task == Run.Task.GENUINE:
        starter = starter_model()
        return Assistant(Model(task, DEFAULT, starter), starter.saw)
    return Assistant(
        Model(task, "quantum", keep_local(make_estimator("quantum"))),
        built_in.saw,
    )


@lru_cache(maxsize=4)
def _assistant_of(run: Run, created: Any) -> Assistant:
    """`created` is part of the key, since ids start afresh in a restored database."""
    model = usable_model(run)
    if run.task == Run.Task.ROLES:
        keep_local(model.estimator)
    seen = sites_seen(read_snapshot(run)) if run.trained_on else set()
    return Assistant(model, seen.__contains__, run)


def model_file(run: Run) -> tuple[IO[bytes], str]:
    """The run's model for `extract --model`, and a name for it."""
    if not run.model:
        raise TablegoldError("Uploaded predictions have no model.")
    usable_model(run)
    return run.model.storage.open(run.model.name), f"{run.project.slug}-{run.task}-{run.pk}.skops"


def usable_model(run: Run) -> Model:
    """A file that is lost, or that this version cannot read, is fitted again from the snapshot."""
    try:
        with run.model.open("rb") as file:
            return model_from_bytes(file.read(), str(run))
    except ModelError, FileNotFoundError:
        examples = read_snapshot(run)
        trainer = trainer_for(run, examples, lambda share, step: None)
        estimator = trainer.fit(trainer.training) if run.trained_on else estimator_for(run)
        model = model_of(run, estimator, examples)
        run.model.storage.delete(run.model.name)
        keep_file(run, "model", "skops", model_bytes(model))
        return model
