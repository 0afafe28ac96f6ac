"""What the pages of this stage hand to the browser, to show a table as it looked."""

from typing import Any

from django.urls import reverse

from annotator.models import Project, Run, Table
from annotator.training.panels import Panel, SideBySide
from extraction.records.reading import read_records
from extraction.records.record import Records

RECORDS_SHOWN = 3
FIELDS_SHOWN = 12
EXPLAINED = ("quantum", "luperq")


def view_of(table: Table, frame: str, **look: Any) -> dict[str, Any]:
    """For js/training/views.js. `look` may hold roles, marked and confidence."""
    return {"rows": table.rows, "spans": table.spans, "frame": frame, **look}


def record_preview(records: Records, most: int = RECORDS_SHOWN) -> dict[str, Any]:
    first = records.records[:most]
    fields = list(dict.fromkeys(name for record in first for name in record))[:FIELDS_SHOWN]
    rows = [[record.get(name, "") for name in fields] for record in first]
    return {"type": records.type, "count": len(records.records), "fields": fields, "rows": rows}


def _view(project: Project, shown: SideBySide, panel: Panel | None) -> dict[str, Any]:
    """The table as a run has it or, without a panel, as the gold has."""
    frame = reverse("table-frame", args=[project.slug, shown.table.pk])
    if panel is None:
        return view_of(shown.table, frame, roles=shown.gold.roles if shown.gold else "")
    levels = bytes(panel.prediction.label_probabilities)
    confidence = [round(abs(level - 127.5) / 127.5, 2) for level in levels] or None
    roles = panel.prediction.roles
    return view_of(shown.table, frame, roles=roles, marked=panel.differing, confidence=confidence)


def table_views(project: Project, shown: SideBySide) -> list[dict[str, Any]]:
    """The gold's column of the page, and then each run's. A verdict needs the table only once."""
    if shown.panels[0].run.task == Run.Task.GENUINE:
        return [{"view": _view(project, shown, None)}]

    columns = []
    for panel in [None, *shown.panels]:
        view = _view(project, shown, panel)
        column: dict[str, Any] = {"view": view, "panel": panel}
        if view["roles"]:
            kind = shown.gold.labels.type if shown.gold and not panel else None
            column["records"] = record_preview(read_records(shown.table.grid, view["roles"], kind))
        if panel and panel.run.kind == Run.Kind.TRAINED:
            column["explained"] = panel.run.method in EXPLAINED
        columns.append(column)
    return columns


def gallery_cards(project: Project, shown: list[SideBySide]) -> list[dict[str, Any]]:
    return [{**vars(each), "view": _view(project, each, each.panels[0])} for each in shown]
