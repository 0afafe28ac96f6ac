"""Bringing gold up to date. Nothing else writes gold, or a status that follows from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.db import connection, transaction
from django.utils import timezone

from annotator.agreement.queries import id_list, select_by_ids
from annotator.corpus.bulk import chunks, insert_rows
from annotator.gold.evidence import Evidence, load_evidence
from annotator.gold.outcomes import Outcome, Source, outcome_of
from annotator.gold.rules import Rule, load_rule
from annotator.gold.tasks import start_settling
from annotator.judging.places import add_tie_break
from annotator.models import Gold, Project, Settlement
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


def lock_tables(table_ids: Iterable[int]) -> dict[int, tuple[int, str, float]]:
    """Wait for others who settle these tables. Gives each one's project, status and disagreement.

    Without it, two judges who submit at once would each miss the other's answer. SQLite has one
    writer anyway. The weaker lock lets rows that refer to the table be added meanwhile.
    """
    query = "SELECT id, project_id, status, disagreement FROM annotator_table WHERE id IN ({ids})"
    if connection.features.has_select_for_no_key_update:
        query += " ORDER BY id FOR NO KEY UPDATE"
    return {row[0]: row[1:] for row in select_by_ids(query, sorted(table_ids))}


def _settle(project: Project, table_ids: Sequence[int]) -> dict[int, Outcome]:
    before = {pk: row[1:] for pk, row in lock_tables(table_ids).items() if row[0] == project.pk}
    rule = load_rule(project.pk)
    evidence = load_evidence(list(before))
    outcomes = {pk: _outcome(table, rule) for pk, table in evidence.items()}

    _write_statuses(before, outcomes)
    _write_gold(project, outcomes)
    if rule.weighs_judges:
        _refit_if_due(project, rule, evidence.values())
    return outcomes


def _outcome(table: Evidence, rule: Rule) -> Outcome:
    outcome = outcome_of(table, rule)
    if outcome.tie_break and not add_tie_break(round_id=outcome.tie_break, table_id=table.table):
        return outcome_of(table, replace(rule, tie_break=False))
    return outcome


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
    with connection.cursor() as cursor:
        for state, ids in changes.items():
            cursor.execute(update.format(id_list(ids)), state)


STORED_GOLD = """
    SELECT table_id, genuine, type, roles, origin, representative, confidence
    FROM annotator_gold WHERE table_id IN ({ids})
"""
GOLD_COLUMNS = (
    *("table_id", "project_id", "genuine", "type", "roles"),
    *("origin", "representative", "confidence", "settled"),
)


def _write_gold(project: Project, outcomes: dict[int, Outcome]) -> None:
    """Gold that has not changed keeps its time."""
    stored = {
        pk: Source(Labels(genuine, type or None, roles or None), *columns)
        for pk, genuine, type, roles, *columns in select_by_ids(STORED_GOLD, outcomes)
    }
    outdated = [pk for pk, gold in stored.items() if gold != outcomes[pk].gold]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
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
