"""All that has happened to a table: who, what, when."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from annotator.judging.exposure import record_exposure
from annotator.models import Assignment, Exposure, Gold, Judgment, Member, Table
from annotator.models.rounds import Reason
from extraction.labels import Labels


@dataclass(frozen=True)
class Event:
    when: datetime
    who: str
    what: str
    labels: Labels | None = None
    note: str = ""
    details: tuple[str, ...] = ()
    judge: int | None = None
    """Set where `who` is to be kept from an adjudicator."""


def history_of(*, table: Table, member: Member, names: bool = True) -> list[Event]:
    """Oldest first. This shows the member answers and gold, so it is recorded."""
    answers = [*_imports(table), *_judgments(table)]
    gold = [*_decisions(table), *_gold(table)]
    if any(event.judge != member.pk for event in answers):
        record_exposure(member=member, table_ids=[table.pk], shown=Exposure.Shown.ANSWER)
    if gold:
        record_exposure(member=member, table_ids=[table.pk], shown=Exposure.Shown.GOLD)

    events = sorted([*answers, *_skips(table), *gold], key=lambda event: event.when)
    return events if names else _anonymous(events)


def _anonymous(events: list[Event]) -> list[Event]:
    judges = list(dict.fromkeys(event.judge for event in events if event.judge))
    return [
        replace(event, who=f"Judge {judges.index(event.judge) + 1}", judge=None)
        if event.judge
        else event
        for event in events
    ]


def _imports(table: Table) -> Iterator[Event]:
    for label in table.imported_labels.order_by("pk"):
        details = (f"exported as {label.origin}",) if label.origin else ()
        yield Event(label.created, label.source, "Imported", label.labels, details=details)


def _judgments(table: Table) -> Iterator[Event]:
    judgments = Judgment.objects.filter(assignment__table=table).order_by("pk")
    related = judgments.select_related("assignment__judge", "assignment__round", "guideline")
    for judgment in related.defer("guideline__text"):
        assignment, judge = judgment.assignment, judgment.assignment.judge
        after_exposure = judgment.pk > (assignment.independent_id or 0) and not judgment.assisted
        details = {
            assignment.round.name: True,
            f"guideline {judgment.guideline.version}": True,
            assignment.get_reason_display().lower(): assignment.reason != Reason.RANDOM,
            "assisted": judgment.assisted,
            "after seeing other labels": after_exposure,
            "simulated judge": judge.simulated,
            "judge excluded": judge.excluded,
        }
        what = "Flagged" if judgment.flagged else "Revised" if judgment.revision > 1 else "Judged"
        yield Event(
            judgment.created,
            judge.name,
            what,
            judgment.labels if judgment.genuine is not None else None,
            judgment.comment,
            tuple(text for text, applies in details.items() if applies),
            judge.pk,
        )


def _skips(table: Table) -> Iterator[Event]:
    skipped = table.assignments.filter(state=Assignment.State.SKIPPED)
    for each in skipped.select_related("judge", "round").order_by("pk"):
        details = (each.round.name,)
        yield Event(
            each.created, each.judge.name, "Skipped", None, each.skip_reason, details, each.judge_id
        )


def _decisions(table: Table) -> Iterator[Event]:
    for decision in table.decisions.select_related("adjudicator").order_by("pk"):
        labels = decision.labels if decision.genuine is not None else None
        what = "Decided" if labels else "Excluded" if decision.excluded else "Withdrew the decision"
        details = ("simulated adjudicator",) if decision.adjudicator.simulated else ()
        yield Event(
            decision.created, decision.adjudicator.name, what, labels, decision.note, details
        )


def _gold(table: Table) -> Iterator[Event]:
    for gold in Gold.objects.filter(table=table):
        details = [gold.origin]
        if gold.confidence is not None:
            details.append(f"confidence {gold.confidence:.3f}")
        yield Event(gold.settled, "Tablegold", "Became gold", gold.labels, details=tuple(details))
