"""The steps by which a clusterer gives one table its roles."""

from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

from annotator.corpus.loading import load_tables
from annotator.corpus.rendering import with_renderings
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Member, Run, Table
from annotator.training.active import usable_model
from annotator.training.methods import keep_local
from extraction.records.reading import read_records
from extraction.records.record import Records
from extraction.rendering.rendering import rendering_of
from extraction.roles.clusterer import Explanation
from extraction.roles.methods import make_estimator

CLUSTERERS: Final = ("quantum", "luperq")


@dataclass(frozen=True)
class Explained:
    explanation: Explanation
    records: Records
    rendered: bool


def latest_trained(member: Member, method: str) -> Run | None:
    runs = member.project.runs.filter(task=Run.Task.ROLES, kind=Run.Kind.TRAINED, finished=True)
    return runs.filter(method=method).order_by("-active", "-pk").first()


def explain_table(
    *, member: Member, table: Table, method: str, run: Run | None
) -> Explained | None:
    """By the run's model, or by the untrained method. `None` for a table without text."""
    record_exposure(member=member, table_ids=[table.pk], shown=Exposure.Shown.PREDICTION)
    ((_, loaded),) = with_renderings(load_tables([table.pk]))
    clusterer = copy(_estimator_of(run, run.created)) if run else make_estimator(method)
    explanation = keep_local(clusterer).explain(loaded)
    if explanation is None:
        return None
    records = read_records(loaded.grid, explanation.roles, cells=loaded.cells)
    return Explained(explanation, records, rendering_of(loaded) is not None)


@lru_cache(maxsize=4)
def _estimator_of(run: Run, created: Any) -> Any:
    """`created` is part of the key, since ids start afresh in a restored database."""
    return usable_model(run).estimator
