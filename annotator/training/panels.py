"""One table, as the gold and as each run has it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Gold, Member, Prediction, Run, Table
from extraction.evaluation.scores import label_f1
from extraction.labels import LABEL, VALUE


@dataclass(frozen=True)
class Panel:
    run: Run
    prediction: Prediction
    right: bool | None = None
    """`None` if the table has since lost its gold."""
    differing: list[int] = field(default_factory=list)
    """The anchor slots of the cells that differ from the gold."""
    f1: float | None = None

    @property
    def confidence(self) -> float | None:
        """In its verdict."""
        chance = self.prediction.genuine_probability
        return None if chance is None else max(chance, 1 - chance)


@dataclass(frozen=True)
class SideBySide:
    table: Table
    gold: Gold | None
    panels: list[Panel]

    @property
    def gold_changed(self) -> bool:
        return not self.gold or any(self.gold.settled > p.run.created for p in self.panels)


def side_by_side(*, member: Member, runs: Sequence[Run], table_ids: list[int]) -> list[SideBySide]:
    """Records that the member has seen these tables' gold and predictions."""
    for shown in (Exposure.Shown.GOLD, Exposure.Shown.PREDICTION):
        record_exposure(member=member, table_ids=table_ids, shown=shown)
    tables = Table.objects.defer("html").in_bulk(table_ids)
    gold = Gold.objects.in_bulk(table_ids)
    clean = Prediction.objects.filter(run__in=runs, table__in=table_ids, saw_site=False)
    found = {(each.run_id, each.table_id): each for each in clean}
    return [
        SideBySide(
            tables[pk],
            gold.get(pk),
            [_panel(run, found[run.pk, pk], tables[pk], gold.get(pk)) for run in runs],
        )
        for pk in table_ids
    ]


def _panel(run: Run, prediction: Prediction, table: Table, gold: Gold | None) -> Panel:
    if gold and run.task == Run.Task.GENUINE:
        return Panel(run, prediction, prediction.genuine == gold.genuine)
    if not (gold and gold.roles):
        return Panel(run, prediction)
    slots = zip(table.grid.anchors(), gold.roles, prediction.roles, strict=True)
    differing = {anchor for anchor, role, said in slots if role in (LABEL, VALUE) and role != said}
    (f1,) = label_f1([gold.roles], [prediction.roles])
    return Panel(run, prediction, not differing, sorted(differing), float(f1))
