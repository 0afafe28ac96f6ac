"""Which tables a judge gets next. Each query reads the head of an index, whatever the size."""

import math

from django.db.models import Exists, OuterRef, QuerySet

from annotator.judging.leases import Draw
from annotator.models import Assignment, Item, Member, Project, Round
from annotator.models.rounds import IN_LINE, IN_POOL, PICKED, RANKED, Reason


def new_to(member: Member, round: Round) -> QuerySet[Item]:
    """The round's items that the judge may still be given."""
    had = Assignment.objects.filter(round=round, judge=member, table=OuterRef("table"))
    return round.items.filter(~Exists(had.exclude(state=Assignment.State.EXPIRED)))


def from_line(items: QuerySet[Item], cursor: int, count: int) -> list[Draw]:
    """Tables that others have begun. They come first, as they are closest to gold."""
    waiting = items.filter(IN_LINE, ticket__gt=cursor).order_by("ticket")
    return [(item, item.reason) for item in waiting[:count]]


def from_pool(items: QuerySet[Item], project: Project, round: Round, count: int) -> list[Draw]:
    """Tables that nobody has had: random ones, and the model's picks if the project asks."""
    at_random = list(items.filter(IN_POOL).order_by("position")[:count])
    if project.order == Project.Order.RANDOM:
        return [(item, Reason.RANDOM) for item in at_random]

    picks = list(items.filter(RANKED).order_by("-priority")[:count])
    draws: list[Draw] = []
    while at_random and len(draws) < count:
        by_model = bool(picks) and not _random_turn(round.draws, project.random_share)
        round.draws += bool(picks)
        item = picks[0] if by_model else at_random[0]
        draws.append((item, Reason.MODEL if by_model else Reason.RANDOM))
        picks = [other for other in picks if other != item]
        at_random = [other for other in at_random if other != item]
    return draws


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
