"""Labels and judges' answers that came in a file, weighed against what the project knows."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import NAMESPACE_OID, UUID, uuid5

from annotator.corpus.preparing import Found, clean
from annotator.corpus.reports import ImportReport
from annotator.gold.settling import CHALLENGED, settle
from annotator.judging.answers import Answer, imported_round, store_answers
from annotator.models import Project, Round, Table
from annotator.models.sql import chunks
from extraction.labels import Labels
from extraction.sources.page import GivenAnswer

Status = Table.Status
Tables = Sequence[tuple[int, Found]]

TORN = "This judge answered two tasks that hold the same table, and answered them differently."


class State(NamedTuple):
    status: str
    disagreement: float
    genuine: bool | None
    type: str | None


def settle_imported(*, project: Project, tables: Tables, report: ImportReport) -> None:
    """Settle the tables, and note each one whose labels did not simply become gold."""
    names = {pk: found.name for pk, found in tables}
    before = _states(names)
    report.answers = _store_answers(project, tables)
    counts = settle(project=project, table_ids=names)

    if before or counts[Status.DISPUTED] or counts[CHALLENGED]:
        for pk, state in _states(names).items():
            if outcome := _outcome(before.get(pk), state):
                report.note_conflict(names[pk], outcome)


def _states(table_ids: Iterable[int]) -> dict[int, State]:
    settled = Table.objects.exclude(status__in=[Status.UNSAMPLED, Status.JUDGING])
    columns = ("pk", "status", "disagreement", "gold__genuine", "gold__type")
    return {
        pk: State(*state)
        for chunk in chunks(table_ids)
        for pk, *state in settled.filter(pk__in=chunk).values_list(*columns)
    }


def _outcome(before: State | None, after: State) -> str | None:
    had_gold = before is not None and before.status == Status.GOLD
    if after.status == Status.EXCLUDED:
        return "An adjudicator has excluded this table, and that stands."
    if after.status == Status.DISPUTED:
        if had_gold:
            return "It contradicts the table's gold, so the table waits for adjudication."
        return "The labels for this table disagree, so it waits for adjudication."
    if after.disagreement > (before.disagreement if before else 0):
        return "It contradicts an adjudicator's decision, which stands and is listed for review."
    if (
        before
        and had_gold
        and (after.genuine != before.genuine or before.type not in ("", after.type))
    ):
        return "Its judges' answers have changed the table's gold."
    return None


def _store_answers(project: Project, tables: Tables) -> int:
    given = [
        (pk, found.place.given_id, clean(said.judge)[:200], said)
        for pk, found in tables
        for said in found.answers
    ]
    if not given:
        return 0
    outsiders = project.members.filter(user=None, simulated=False)
    judges = {
        name: (outsiders.filter(name=name).first() or project.members.create(name=name)).pk
        for name in dict.fromkeys(name for _, _, name, _ in given)
    }
    round = imported_round(project)
    latest = _latest_answers(round, {pk for pk, *_ in given})
    answers = []
    for pk, task, name, said in given:
        key = pk, judges[name]
        if answer := _answer(*key, task, said, latest.get(key)):
            latest[key] = answer
            answers.append(answer)
    return store_answers(round=round, answers=answers)


def _latest_answers(round: Round, table_ids: set[int]) -> dict[tuple[int, int], Answer]:
    """By table and judge."""
    assignments = round.assignments.filter(table__in=table_ids).select_related("latest")
    return {
        (each.table_id, each.judge_id): Answer(
            each.table_id,
            each.judge_id,
            last.labels,
            last.submit_id,
            flagged=last.flagged,
            answered=last.answered,
        )
        for each in assignments
        if (last := each.latest)
    }


def _answer(
    table: int, judge: int, task: str, said: GivenAnswer, earlier: Answer | None
) -> Answer | None:
    """A newer answer to the same task is a revision. To a copy of its table, it is a conflict."""

    def submit_id(labels: Labels, answered: datetime | None) -> UUID:
        return uuid5(NAMESPACE_OID, repr((table, judge, task, labels, str(answered))))

    torn = False
    if earlier:
        same_task = earlier.submit_id == submit_id(earlier.labels, earlier.answered)
        if same_task and said.answered and earlier.answered and said.answered < earlier.answered:
            return None
        torn = earlier.flagged or (earlier.labels != said.labels and not same_task)
    return Answer(
        table,
        judge,
        said.labels,
        submit_id(said.labels, said.answered),
        flagged=torn,
        comment=TORN if torn else "",
        answered=said.answered,
    )
