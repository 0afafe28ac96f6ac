"""What the pages of this stage hand to the browser to show a table with roles."""

from typing import Any

from annotator.models import Project, Run
from annotator.training.panels import Panel, SideBySide
from extraction.records.reading import read_records
from extraction.records.record import Records

RECORDS_SHOWN = 3
FIELDS_SHOWN = 12
EXPLAINED = ("quantum", "luperq")


def record_preview(records: Records, most: int = RECORDS_SHOWN) -> dict[str, Any]:
    first = records.records[:most]
    fields = list(dict.fromkeys(name for record in first for name in record))[:FIELDS_SHOWN]
    rows = [[record.get(name, "") for name in fields] for record in first]
    return {"type": records.type, "count": len(records.records), "fields": fields, "rows": rows}


def _view(project: Project, shown: SideBySide, panel: Panel | None) -> dict[str, Any]:
    """The table as a run has it or, without a panel, as the gold has."""
    if panel is None:
        return {"roles": shown.gold.roles if shown.gold else ""}
    return {"roles": panel.prediction.roles, "marked": panel.differing}


def table_views(project: Project, shown: SideBySide) -> dict[str, Any]:
    if shown.panels[0].run.task == Run.Task.GENUINE:
        return {"views": [_view(project, shown, None)]}

    views = []
    for panel in [None, *shown.panels]:
        view = _view(project, shown, panel)
        if view["roles"]:
            kind = shown.gold.type if shown.gold and not panel else None
            view["records"] = record_preview(
                read_records(shown.table.grid, view["roles"], kind or None)
            )
        run = panel.run if panel else None
        explained = run and run.kind == Run.Kind.TRAINED and run.method in EXPLAINED
        views.append({**view, "panel": panel, "explained": explained})
    return {"views": views}


def gallery_cards(project: Project, shown: list[SideBySide]) -> list[dict[str, Any]]:
    return [{**vars(each), "view": _view(project, each, each.panels[0])} for each in shown]
