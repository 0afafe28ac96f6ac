"""A table's places in a round: who holds them, and putting free ones back in line.

Every change to a round's places happens under `lock_round`. So no place is claimed twice, and
tickets become visible in their order, which the judges' cursors rely on.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Case, Count, Exists, F, Max, Min, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Greatest

from annotator.models import Assignment, Item, Member, Round
from annotator.models.projects import Role
from annotator.models.rounds import Reason
from annotator.models.sql import chunks, id_list, row_lock, select, select_objects
from annotator.projects.rights import Right

State = Assignment.State


def lock_round(pk: int) -> Round:
    return select_objects(Round, f"WHERE id = %s {row_lock()}", [pk])[0]


def lock_tables(table_ids: Iterable[int]) -> dict[int, tuple[int, str, float]]:
    """Gives each one's project, status and disagreement. Take it before any round's lock.

    Without it, two judges who submit at once would each miss the other's answer.
    """
    query = "SELECT id, project_id, status, disagreement FROM annotator_table WHERE id IN ({})"
    rows = select(f"{query.format(id_list(table_ids) or 'NULL')} ORDER BY id {row_lock()}")
    return {row[0]: row[1:] for row in rows}


def holding() -> QuerySet[Assignment]:
    """The assignments that take up a place."""
    return Assignment.objects.filter(
        state__in=[State.LEASED, State.JUDGED], judge__excluded=False
    ).exclude(reason=Reason.CHECK)


def recount(round: Round, items: QuerySet[Item]) -> None:
    """Count the items' free places anew, and send drawn ones to the line's end. Needs the lock."""
    ids = items.aggregate(first=Min("pk"), last=Max("pk"))
    if ids["first"] is None:
        return
    holders = holding().filter(round=round, table=OuterRef("table")).values("table")
    held = Coalesce(Subquery(holders.annotate(count=Count("*")).values("count")), 0)
    offset = round.tickets + 1 - ids["first"]
    items.update(
        free=Case(When(withdrawn=True, then=0), default=Greatest(F("wanted") - held, 0)),
        ticket=Case(When(reason="", then=None), default=F("pk") + offset),
    )
    round.tickets = ids["last"] + offset
    round.save(update_fields=["tickets"])


def judges_of(round: Round) -> QuerySet[Member]:
    """Those who can take the round's tables."""
    members = round.judges.all()
    if not members.exists():
        members = Member.objects.filter(project=round.project_id)
        if round.kind == Round.Kind.QUALIFICATION:
            members = members.filter(role=Role.JUDGE)
    return members.filter(
        role__in=Right.JUDGE.value, user__isnull=False, removed=False, excluded=False
    )


@transaction.atomic
def add_tie_break(*, round_id: int, table_id: int) -> bool:
    """Give the table one more judge, once. False if nobody is left who has not had it."""
    round = lock_round(round_id)
    items = round.items.filter(table=table_id, withdrawn=False)
    had = round.assignments.filter(table=table_id, state__in=[State.JUDGED, State.SKIPPED])
    others = judges_of(round).exclude(pk__in=had.values("judge"))
    if not (round.open and items.exists() and others.exists()):
        return False
    if items.filter(tie_break=False).update(tie_break=True, wanted=F("wanted") + 1):
        recount(round, items)
    return True


def withdraw_tables(*, table_ids: Iterable[int], withdrawn: bool = True) -> None:
    """Hand these tables to no further judge in the main rounds, or take that back."""
    main = Item.objects.filter(round__kind=Round.Kind.MAIN)
    later = main.filter(
        table=OuterRef("table"), round__supersedes=True, round__number__gt=OuterRef("round__number")
    )
    for batch in chunks(table_ids):
        items = main.filter(~Exists(later), table__in=batch, withdrawn=not withdrawn)
        for pk in sorted(set(items.values_list("round", flat=True)), reverse=True):
            with transaction.atomic():
                round = lock_round(pk)
                items.filter(round=round).update(withdrawn=withdrawn)
                recount(round, round.items.filter(table__in=batch))


def recount_places(*, member: Member) -> None:
    """After `member.excluded` changed: give their places to others, or count them again."""
    own = member.assignments.all()
    for pk in sorted(set(own.values_list("round", flat=True).distinct())):
        with transaction.atomic():
            round = lock_round(pk)
            if member.excluded:
                own.filter(round=round, state=State.LEASED).update(state=State.EXPIRED)
            if round.kind != Round.Kind.QUALIFICATION:
                recount(
                    round, round.items.filter(table__in=own.filter(round=round).values("table"))
                )
