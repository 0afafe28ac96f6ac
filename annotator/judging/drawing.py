"""Which tables a judge gets next. Each query reads the head of an index, whatever the size."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from annotator.models import Assignment, Item, Member, Project, Round
from annotator.models.rounds import PICKED, Reason
from annotator.models.sql import id_list, select


class Draw(NamedTuple):
    """An item with a free place, and the reason that its next assignment records."""

    item: int
    table: int
    ticket: int | None
    reason: str


# As a scalar subquery, what the judge has had is looked up row by row. NOT EXISTS would let
# PostgreSQL read all of their assignments first.
NEW_TO_JUDGE = """
    SELECT i.id, i.table_id, i.ticket,
        CASE WHEN i.tie_break AND i.free = 1 THEN 'tie-break' ELSE i.reason END
    FROM annotator_item i
    WHERE i.round_id = %s AND i.free > 0 AND (
        SELECT a.state <> 'expired' FROM annotator_assignment a
        WHERE a.round_id = i.round_id AND a.table_id = i.table_id AND a.judge_id = %s
    ) IS NOT TRUE
"""


def _draws(member: Member, round: Round, clauses: str, *parameters: int) -> list[Draw]:
    rows = select(f"{NEW_TO_JUDGE} {clauses}", [round.pk, member.pk, *parameters])
    return [Draw(*row) for row in rows]


def from_line(member: Member, round: Round, cursor: int, count: int) -> list[Draw]:
    """Tables that others have begun. They come first, as they are closest to gold."""
    clauses = "AND i.ticket IS NOT NULL AND i.ticket > %s ORDER BY i.ticket LIMIT %s"
    return _draws(member, round, clauses, cursor, count)


def from_pool(member: Member, round: Round, count: int) -> list[Draw]:
    """Tables that nobody has had: random ones, and the model's picks if the project asks."""
    project = member.project
    at_random = _draws(member, round, "AND i.ticket IS NULL ORDER BY i.position LIMIT %s", count)
    picks = []
    if project.order != Project.Order.RANDOM:
        ranked = "AND i.ticket IS NULL AND i.priority IS NOT NULL ORDER BY i.priority DESC LIMIT %s"
        picks = _draws(member, round, ranked, count)

    draws: list[Draw] = []
    while at_random and len(draws) < count:
        by_model = bool(picks) and not _random_turn(round.draws, project.random_share)
        round.draws += bool(picks)
        draw = picks[0] if by_model else at_random[0]
        draws.append(draw._replace(reason=Reason.MODEL if by_model else Reason.RANDOM))
        picks = [other for other in picks if other != draw]
        at_random = [other for other in at_random if other != draw]
    return draws


def chosen(member: Member, round: Round, table_ids: Sequence[int]) -> list[Draw]:
    """Those of these tables that have a place. Whoever chose them was a model."""
    draws = _draws(member, round, f"AND i.table_id IN ({id_list([0, *table_ids])})")
    return [draw._replace(reason=draw.reason or Reason.MODEL) for draw in draws]


def _random_turn(draws: int, share: float) -> bool:
    return math.floor((draws + 1) * share + 1e-9) > math.floor(draws * share + 1e-9)


def adopt_picks(assignment: Assignment) -> list[int]:
    """Count as random the model's picks that the random order has reached, and give their tables.

    The model takes the hardest tables out of the pool. Had the random draw to do without them,
    its sample would be easier than the corpus, and every score on it too good.
    """
    items = Item.objects.filter(round=assignment.round_id)
    reached = items.filter(table=assignment.table_id).values("position")
    passed = items.filter(PICKED, position__lt=reached).select_for_update(skip_locked=True)
    tables = list(passed.values_list("table", flat=True)[:100])
    if tables:
        items.filter(table__in=tables).update(reason=Reason.RANDOM)
        picked = Assignment.objects.filter(round=assignment.round_id, reason=Reason.MODEL)
        picked.filter(table__in=tables).update(reason=Reason.RANDOM)
    return tables
