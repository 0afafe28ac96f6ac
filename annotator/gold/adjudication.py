"""An adjudicator's lists, and their decisions."""

from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet

from annotator.gold.evidence import Evidence, load_evidence
from annotator.gold.settling import settle
from annotator.judging.exposure import record_exposure
from annotator.judging.judgments import checked_labels
from annotator.judging.places import lock_tables, withdraw_tables
from annotator.models import Decision, Exposure, Member, Project, Table
from annotator.models.labelled import label_columns
from extraction.errors import TablegoldError
from extraction.labels import Labels

Status = Table.Status

LISTS = {
    "disputed": "To adjudicate",
    "second-look": "Second look",
    "waiting": "Waiting for a judge",
    "excluded": "Excluded",
}


def listed_tables(project: Project, name: str = "disputed") -> QuerySet[Table]:
    """One of `LISTS`, worst disagreement first."""
    tables = project.tables.order_by("-disagreement", "pk")
    if name == "second-look":
        return tables.filter(status=Status.GOLD, disagreement__gt=0)
    if name == "waiting":
        return tables.filter(status__in=[Status.JUDGING, Status.UNSAMPLED], disagreement__gt=0)
    return tables.filter(status=Status.EXCLUDED if name == "excluded" else Status.DISPUTED)


def basis_of(evidence: Evidence) -> str:
    """Changes whenever there is something new to see about the table."""
    ids = [answer.judgment for answer in evidence.answers], [each.pk for each in evidence.imports]
    return sha256(repr((ids, evidence.ruling and evidence.ruling.pk)).encode()).hexdigest()[:16]


def decide(
    *, member: Member, table: Table, labels: Labels, note: str = "", basis: str = ""
) -> Decision:
    """Make these labels the gold, until an adjudicator says otherwise.

    With `basis`, from `basis_of`, it is refused if anything has come in that they have not seen.
    """
    return _record(member, table, checked_labels(labels, table.grid), False, note, basis)


def exclude_table(*, member: Member, table: Table, reason: str, basis: str = "") -> Decision:
    """Keep the table out of the gold. Releases list it with the reason."""
    if not reason.strip():
        raise TablegoldError("Give the reason for excluding the table.")
    return _record(member, table, Labels(), True, reason, basis)


def withdraw_decision(*, member: Member, table: Table, note: str = "", basis: str = "") -> Decision:
    """Leave the table to its judges and imported labels again."""
    last = table.decisions.order_by("pk").last()
    if not (last and (last.excluded or last.genuine is not None)):
        raise TablegoldError("This table has no decision to withdraw.")
    return _record(member, table, Labels(), False, note, basis)


@transaction.atomic
def _record(
    member: Member, table: Table, labels: Labels, excluded: bool, note: str, basis: str
) -> Decision:
    if "\0" in note:
        raise TablegoldError("A note cannot hold a NUL character.")
    lock_tables([table.pk])
    if basis and basis != basis_of(load_evidence([table.pk])[table.pk]):
        raise TablegoldError(
            "This table got a new judgment, import or decision while you had it open. "
            "Nothing was saved: look at it again."
        )

    decision = Decision.objects.create(
        table=table,
        adjudicator=member,
        excluded=excluded,
        note=note.strip(),
        **label_columns(labels),
    )
    record_exposure(member=member, table_ids=[table.pk], shown=Exposure.Shown.GOLD)
    withdraw_tables(table_ids=[table.pk], withdrawn=excluded or _is_whole(labels, member.project))
    settle(project=member.project, table_ids=[table.pk])
    return decision


def _is_whole(labels: Labels, project: Project) -> bool:
    """Whether nothing is left for judges to add."""
    if labels.genuine and project.task != Project.Task.TABLES:
        return labels.roles is not None
    return labels.genuine is not None
