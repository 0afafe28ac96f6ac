"""Answers that were given elsewhere, such as in another tool, stored in bulk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Count, OuterRef, Subquery
from django.utils import timezone

from annotator.judging.places import lock_round, recount
from annotator.judging.rounds import add_to_round, create_round
from annotator.models import Assignment, Judgment, Project, Round
from annotator.models.labelled import label_columns
from annotator.models.rounds import Reason
from annotator.models.sql import chunks
from extraction.labels import Labels

IMPORTED_ROUND = "Imported answers"


@dataclass(frozen=True)
class Answer:
    table_id: int
    judge_id: int
    labels: Labels
    submit_id: UUID = field(default_factory=uuid4)
    """Derive it from the answer, and storing the same file twice adds nothing."""
    assisted: bool = False
    flagged: bool = False
    comment: str = ""
    duration_ms: int | None = None
    created: datetime = field(default_factory=timezone.now)
    answered: datetime | None = None


def imported_round(project: Project) -> Round:
    """A closed round, whose tables want as many judges as answered them."""
    existing = project.rounds.filter(name=IMPORTED_ROUND, open=False).first()
    return existing or create_round(
        project=project, name=IMPORTED_ROUND, overlap=1, open=False, supersedes=False
    )


def store_answers(*, round: Round, answers: Sequence[Answer], reason: str = Reason.IMPORTED) -> int:
    """Store answers whose labels fit their tables, and say how many were new."""
    add_to_round(round=round, table_ids=[answer.table_id for answer in answers])
    return sum(_store_batch(round.pk, batch, reason) for batch in chunks(answers))


@transaction.atomic
def _store_batch(round_id: int, answers: Sequence[Answer], reason: str) -> int:
    round = lock_round(round_id)
    new = {answer.submit_id: answer for answer in answers}
    for known in Judgment.objects.filter(submit_id__in=new).values_list("submit_id", flat=True):
        del new[known]
    tables = {answer.table_id for answer in new.values()}

    pairs = {(answer.table_id, answer.judge_id): answer for answer in new.values()}
    Assignment.objects.bulk_create(
        [
            Assignment(round=round, table_id=table, judge_id=judge, reason=reason)
            for table, judge in pairs
        ],
        ignore_conflicts=True,
    )
    rows = round.assignments.filter(table__in=tables)
    ids, revisions = {}, Counter[int]()
    for pk, table, judge, last in rows.values_list("pk", "table", "judge", "latest__revision"):
        ids[table, judge], revisions[pk] = pk, last or 0

    judgments = []
    for answer in new.values():
        pk = ids[answer.table_id, answer.judge_id]
        revisions[pk] += 1
        judgments.append(_judgment(answer, pk, revisions[pk], round.guideline_id))
    Judgment.objects.bulk_create(judgments)

    newest = Judgment.objects.filter(assignment=OuterRef("pk")).order_by("-revision").values("pk")
    Assignment.objects.filter(pk__in=[ids[pair] for pair in pairs]).update(
        state=Assignment.State.JUDGED,
        latest=Subquery(newest[:1]),
        independent=Subquery(newest.filter(assisted=False)[:1]),
    )
    items = round.items.filter(table__in=tables)
    items.filter(reason="").update(reason=reason)
    if not round.open:
        judged = round.assignments.filter(table=OuterRef("table"), state=Assignment.State.JUDGED)
        items.update(wanted=Subquery(judged.values("table").annotate(n=Count("*")).values("n")))
    recount(round, items)
    return len(new)


def _judgment(answer: Answer, assignment_id: int, revision: int, guideline_id: int) -> Judgment:
    return Judgment(
        assignment_id=assignment_id,
        revision=revision,
        submit_id=answer.submit_id,
        guideline_id=guideline_id,
        assisted=answer.assisted,
        flagged=answer.flagged,
        comment=answer.comment,
        duration_ms=answer.duration_ms,
        created=answer.created,
        answered=answer.answered,
        **label_columns(answer.labels),
    )
