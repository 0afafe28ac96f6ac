"""The owner's decisions on suggested constraints, and what follows from them."""

import io
from collections.abc import Sequence
from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotator.judging.exposure import record_exposure
from annotator.models import Breach, Constraint, Exposure, Member, Project, Table
from extraction.records.rdf.constraints import SINGLE

State = Constraint.State

RULES: Final = {
    "integer": "Whole numbers",
    "decimal": "Numbers",
    "quantity": "Numbers with a unit",
    "date": "Dates",
    "link": "Links",
    "text": "Text",
    SINGLE: "One value for each entity",
}


class BrokenCell(NamedTuple):
    constraint: Constraint
    table_id: int
    site: str
    slot: int
    row: int
    column: int
    text: str


def constraints_of(project: Project, state: str | None = None) -> QuerySet[Constraint]:
    constraints = project.constraints.filter(state=state) if state else project.constraints.all()
    return constraints.order_by("-cases", "property_iri", "rule")


@transaction.atomic
def decide(*, constraint: Constraint, state: str) -> None:
    """A property has one datatype, so accepting one rejects the one that was accepted before."""
    same = Constraint.objects.filter(
        project=constraint.project_id, property_iri=constraint.property_iri
    )
    if state == State.ACCEPTED and constraint.rule != SINGLE:
        same.filter(state=State.ACCEPTED).exclude(rule=SINGLE).update(state=State.REJECTED)
    same.filter(pk=constraint.pk).update(state=state)
    constraint.state = state


def shapes_of(project: Project) -> bytes:
    """The accepted constraints as SHACL, in Turtle."""
    from extraction.records.rdf.shapes import shapes_graph
    from extraction.records.rdf.writing import write_turtle

    accepted = constraints_of(project, State.ACCEPTED).order_by("property_iri", "rule")
    file = io.BytesIO()
    write_turtle([shapes_graph(accepted.values_list("property_iri", "rule"))], file)
    return file.getvalue()


def breaches_of(project: Project, constraint_id: int | None = None) -> QuerySet[Breach]:
    """Of one constraint in any state, or else of all that are accepted."""
    wanted = {"constraint": constraint_id} if constraint_id else {"constraint__state": "accepted"}
    breaches = Breach.objects.filter(constraint__project=project, **wanted)
    return breaches.select_related("constraint").order_by("table", "slot", "constraint")


def show_breaches(*, member: Member, breaches: Sequence[Breach]) -> list[BrokenCell]:
    """A breach tells that the gold has its cell for a value, so the sight is recorded."""
    wanted = {breach.table_id for breach in breaches}
    tables = Table.objects.only("site", "width", "rows").in_bulk(wanted)
    record_exposure(member=member, table_ids=tables, shown=Exposure.Shown.GOLD)
    cells = []
    for breach in breaches:
        table = tables[breach.table_id]
        row, column = divmod(breach.slot, table.width)
        place = table.pk, table.site, breach.slot, row, column
        cells.append(BrokenCell(breach.constraint, *place, table.rows[row][column]))
    return cells
