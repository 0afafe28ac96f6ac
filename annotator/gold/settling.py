"""Bringing gold up to date. Nothing else writes gold, or a status that follows from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from annotator.gold.evidence import Evidence, load_evidence
from annotator.gold.outcomes import Concern, Outcome, Source, Status, outcome_of
from annotator.gold.rules import Rule, load_rule
from annotator.gold.tasks import start_settling
from annotator.judging.places import add_tie_break, judges_of, lock_tables
from annotator.models import Assignment, Gold, Project, Round, Settlement
from annotator.models.sql import change, chunks, id_list, insert_rows, select, time_value
from extraction.labels import Labels

CHALLENGED = "challenged"
"""Counts the tables that keep their gold, but are listed for a second look."""

ANSWERS_BEFORE_RETRY = 1000


def settle(*, project: Project, table_ids: Iterable[int]) -> Counter[str]:
    """Derive these tables' gold and status anew. Gives the number in each status."""
    counts: Counter[str] = Counter()
    for part in chunks(sorted(set(table_ids))):
        with transaction.atomic(savepoint=False):
            outcomes = _settle(project, part).values()
        counts.update(str(outcome.status) for outcome in outcomes)
        counts.update(CHALLENGED for outcome in outcomes if outcome.gold and outcome.concern)
    return counts


def _settle(project: Project, table_ids: Sequence[int]) -> dict[int, Outcome]:
    before = {pk: row[1:] for pk, row in lock_tables(table_ids).items() if row[0] == project.pk}
    if not before:
        return {}
    rule = load_rule(project.pk)
    evidence = load_evidence(list(before))
    outcomes = {pk: _outcome(table, rule) for pk, table in evidence.items()}

    _write_statuses(before, outcomes)
    _write_gold(project, outcomes)
    if rule.weighs_judges:
        _refit_if_due(project, rule, evidence.values())
    return outcomes


def _outcome(table: Evidence, rule: Rule) -> Outcome:
    """A table that waits for another judge goes to adjudication if there is none."""
    outcome = outcome_of(table, rule)
    if outcome.waits_in is None:
        return outcome
    if outcome.concern == Concern.TIE_BREAK:
        waits = add_tie_break(round_id=outcome.waits_in, table_id=table.table)
    else:
        waits = _is_anyone_left(Round.objects.get(pk=outcome.waits_in), table.table)
    return outcome if waits else replace(outcome, status=Status.DISPUTED)


def _is_anyone_left(round: Round, table_id: int) -> bool:
    over = [Assignment.State.JUDGED, Assignment.State.SKIPPED]
    had = round.assignments.filter(table=table_id, state__in=over).values("judge")
    return judges_of(round).exclude(pk__in=had).exists()


def _refit_if_due(project: Project, rule: Rule, tables: Iterable[Evidence]) -> None:
    newest = max((answer.judgment for table in tables for answer in table.answers), default=0)
    if newest <= rule.refit_at:
        return
    settlement = Settlement.objects.get_or_create(project=project)[0]
    due = Settlement.objects.filter(pk=settlement.pk, refit_at=rule.refit_at)
    # The job sets the real next time. This one only retries a job that was cancelled.
    if due.update(refit_at=newest + ANSWERS_BEFORE_RETRY):
        start_settling(project)


def _write_statuses(before: Mapping[int, tuple[str, float]], outcomes: dict[int, Outcome]) -> None:
    changes = defaultdict(list)
    for pk, outcome in outcomes.items():
        state = str(outcome.status), outcome.disagreement
        if state != before[pk]:
            changes[state].append(pk)

    update = "UPDATE annotator_table SET status = %s, disagreement = %s WHERE id IN ({})"
    for state, ids in changes.items():
        change(update.format(id_list(ids)), state)


STORED_GOLD = """
    SELECT table_id, genuine, type, roles, origin, representative, confidence
    FROM annotator_gold WHERE table_id IN ({})
"""
GOLD_COLUMNS = (
    *("table_id", "project_id", "genuine", "type", "roles"),
    *("origin", "representative", "confidence", "settled"),
)


def _write_gold(project: Project, outcomes: dict[int, Outcome]) -> None:
    """Gold that has not changed keeps its time."""
    stored = {
        pk: Source(Labels(genuine, type or None, roles or None), *columns)
        for pk, genuine, type, roles, *columns in select(STORED_GOLD.format(id_list(outcomes)))
    }
    outdated = [pk for pk, gold in stored.items() if gold != outcomes[pk].gold]
    now = time_value(timezone.now())
    new = [
        (pk, project.pk, *_columns(outcome.gold), now)
        for pk, outcome in outcomes.items()
        if outcome.gold and outcome.gold != stored.get(pk)
    ]
    if outdated:
        Gold.objects.filter(pk__in=outdated).delete()
    insert_rows(Gold, GOLD_COLUMNS, new)


def _columns(gold: Source) -> tuple[bool | str | float | None, ...]:
    labels = gold.labels
    said = labels.genuine, labels.type or "", labels.roles or ""
    return *said, str(gold.origin), gold.representative, gold.confidence
