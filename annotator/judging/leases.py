"""Leases: a table is a judge's for a while, and then goes to another."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from annotator.judging.drawing import Draw
from annotator.judging.places import recount
from annotator.models import Assignment, Member, Round
from annotator.models.sql import change, id_list, select, select_objects, time_value

State = Assignment.State

GRACE = timedelta(seconds=30)
"""What is left of a lease when the judge leaves the desk: enough to reload the page."""


def lease_end(round: Round) -> datetime:
    return timezone.now() + timedelta(minutes=round.lease_minutes)


def held_leases(member: Member) -> list[Assignment]:
    leases = select_objects(Assignment, "WHERE judge_id = %s AND state = 'leased'", [member.pk])
    return sorted(leases, key=lambda lease: lease.pk)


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
    query = f"SELECT id, judge_id, state FROM annotator_assignment WHERE id IN ({id_list(ids)})"
    rows = select(query) if ids else []
    return [pk for pk, judge, state in rows if judge == member.pk and state == State.EXPIRED]


ANY_OVERDUE = """
    SELECT 1 FROM annotator_assignment
    WHERE round_id = %s AND state = 'leased' AND expires < %s ORDER BY expires LIMIT 1
"""


def expire(round: Round) -> None:
    """Free the places of the leases that ran out. Needs the round's lock."""
    if not select(ANY_OVERDUE, [round.pk, time_value(timezone.now())]):
        return
    overdue = round.assignments.filter(state=State.LEASED, expires__lt=timezone.now())
    # A locked row is being submitted this moment, and its submit may be waiting for the round.
    tables = dict(overdue.select_for_update(skip_locked=True).values_list("pk", "table")[:500])
    if tables:
        round.assignments.filter(pk__in=tables).update(state=State.EXPIRED)
        recount(round, round.items.filter(table__in=tables.values()))


def claim(round: Round, member: Member, draws: Sequence[Draw], swept: bool) -> list[Assignment]:
    """Lease one place of each item. Needs the round's lock."""
    tickets = round.tickets
    for draw in draws:
        if draw.ticket is None:
            round.tickets += 1
            change(
                "UPDATE annotator_item SET free = free - 1, ticket = %s, reason = %s WHERE id = %s",
                [round.tickets, str(draw.reason), draw.item],
            )
        else:
            change("UPDATE annotator_item SET free = free - 1 WHERE id = %s", [draw.item])
    if round.tickets != tickets:
        counters = [round.tickets, round.draws, round.pk]
        change("UPDATE annotator_round SET tickets = %s, draws = %s WHERE id = %s", counters)
    return [new_lease(round, member, draw.table, draw.reason, swept) for draw in draws]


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


STORE_LEASE = """
    INSERT INTO annotator_assignment AS a
        (round_id, table_id, judge_id, created, expires, reason, swept, assisted,
        state, skip_reason)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, 'leased', '')
    ON CONFLICT (round_id, table_id, judge_id) DO UPDATE SET
        state = 'leased', expires = excluded.expires, reason = excluded.reason,
        swept = excluded.swept, assisted = a.assisted OR excluded.assisted
    RETURNING id, assisted
"""


def store_leases(leases: list[Assignment]) -> list[Assignment]:
    """A judge whose lease ran out gets the same assignment back, never a second one."""
    for lease in leases:
        who = lease.round_id, lease.table_id, lease.judge_id
        times = time_value(lease.created), time_value(lease.expires or lease.created)
        why = str(lease.reason), lease.swept, lease.swept
        [(lease.pk, assisted)] = select(STORE_LEASE, [*who, *times, *why])
        lease.assisted = bool(assisted)
    return leases
