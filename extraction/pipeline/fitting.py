"""From gold to a model."""

from collections.abc import Iterable
from pathlib import Path

from extraction.genuine.types import learn_types
from extraction.pipeline.gold import read_gold
from extraction.pipeline.model_files import Model
from extraction.pipeline.tasks import TASKS


def fit(paths: Iterable[str | Path], *, task: str, method: str | None = None) -> Model:
    """Fit `method`, or the best one, on all of the gold in `paths`."""
    method = TASKS[task].method(method)
    estimator = TASKS[task].make_estimator(method)
    gold = read_gold(paths, TASKS[task])
    estimator.fit(gold.tables, gold.targets, gold.sites)
    types = [table.labels.type if table.labels else None for table in gold.tables]
    return Model(task, method, estimator, learn_types(gold.tables, types))
