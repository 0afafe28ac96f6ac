"""Leases: a table is a judge's for a while, and then goes to another."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from annotator.judging.places import recount
from annotator.models import Assignment, Item, Member, Round
from annotator.models.rounds import Reason

State = Assignment.State

GRACE = timedelta(seconds=30)
"""What is left of a lease when the judge leaves the desk: enough to reload the page."""

Draw = tuple[Item, str]
"""An item, and the reason for drawing it if nobody has had it yet."""


def lease_end(round: Round) -> datetime:
    return timezone.now() + timedelta(minutes=round.lease_minutes)


def renew(round: Round, leases: Sequence[Assignment]) -> list[Assignment]:
    """Extend the leases that are half spent, and give those that the judge still holds."""
    end = lease_end(round)
    halfway = end - timedelta(minutes=round.lease_minutes / 2)
    due = [lease.pk for lease in leases if lease.expires is None or lease.expires < halfway]
    if not due:
        return list(leases)
    round.assignments.filter(pk__in=due, state=State.LEASED).update(expires=end)
    held = round.assignments.filter(pk__in=[lease.pk for lease in leases], state=State.LEASED)
    return list(held.order_by("pk"))


def give_back(*, member: Member, keep: Collection[int] = ()) -> None:
    """The judge is leaving. `keep` names assignments whose answers are still on their way."""
    leases = member.assignments.filter(state=State.LEASED, swept=False).exclude(pk__in=keep)
    leases.update(expires=timezone.now() + GRACE)


def lost_leases(member: Member, ids: Collection[int]) -> list[int]:
    if not ids:
        return []
    lost = Assignment.objects.filter(pk__in=ids, judge=member, state=State.EXPIRED)
    return list(lost.values_list("pk", flat=True))


def expire(round: Round) -> None:
    """Free the places of the leases that ran out. Needs the round's lock."""
    overdue = round.assignments.filter(state=State.LEASED, expires__lt=timezone.now())
    # A locked row is being submitted this moment, and its submit may be waiting for the round.
    tables = dict(overdue.select_for_update(skip_locked=True).values_list("pk", "table")[:500])
    if tables:
        round.assignments.filter(pk__in=tables).update(state=State.EXPIRED)
        recount(round, round.items.filter(table__in=tables.values()))


def claim(round: Round, member: Member, draws: Sequence[Draw], swept: bool) -> list[Assignment]:
    """Lease one place of each item. Needs the round's lock."""
    leases = []
    tickets = round.tickets
    for item, reason in draws:
        changes: dict[str, object] = {"free": F("free") - 1}
        if item.ticket is None:
            round.tickets += 1
            changes.update(ticket=round.tickets, reason=reason)
        else:
            reason = Reason.TIE_BREAK if item.tie_break and item.free == 1 else item.reason
        Item.objects.filter(pk=item.pk).update(**changes)
        leases.append(new_lease(round, member, item.table_id, reason, swept))
    if round.tickets != tickets:
        Round.objects.filter(pk=round.pk).update(tickets=round.tickets, draws=round.draws)
    return leases


def new_lease(
    round: Round, member: Member, table_id: int, reason: str, swept: bool = False
) -> Assignment:
    return Assignment(
        round=round,
        judge=member,
        table_id=table_id,
        reason=reason,
        expires=lease_end(round),
        swept=swept,
    )


def store_leases(leases: list[Assignment]) -> list[Assignment]:
    """A judge whose lease ran out gets the same assignment back, never a second one."""
    return Assignment.objects.bulk_create(
        leases,
        update_conflicts=True,
        unique_fields=["round", "table", "judge"],
        update_fields=["state", "expires", "reason", "swept"],
    )
