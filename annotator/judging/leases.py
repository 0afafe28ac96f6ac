"""Leases: a table is a judge's for a while, and then goes to another."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from annotator.judging.drawing import Draw
from annotator.judging.places import recount
from annotator.models import Assignment, Member, Round
from annotator.models.sql import (
    Statement,
    id_list,
    run_together,
    select,
    select_objects,
    time_value,
)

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


def any_overdue(round: Round) -> bool:
    return bool(select(ANY_OVERDUE, [round.pk, time_value(timezone.now())]))


def expire(round: Round) -> None:
    """Free the places of the leases that ran out. Needs the round's lock."""
    overdue = round.assignments.filter(state=State.LEASED, expires__lt=timezone.now())
    # A locked row is being submitted this moment, and its submit may be waiting for the round.
    tables = dict(overdue.select_for_update(skip_locked=True).values_list("pk", "table")[:500])
    if tables:
        round.assignments.filter(pk__in=tables).update(state=State.EXPIRED)
        recount(round, round.items.filter(table__in=tables.values()))


TAKE_PLACE = "UPDATE annotator_item SET free = free - 1 WHERE id = %s"
TAKE_FIRST = "UPDATE annotator_item SET free = free - 1, ticket = %s, reason = %s WHERE id = %s"
SET_COUNTERS = "UPDATE annotator_round SET tickets = %s, draws = %s WHERE id = %s"


def claims(round: Round, draws: Sequence[Draw]) -> list[Statement]:
    """The statements that take one place of each item. Needs the round's lock."""
    tickets = round.tickets
    statements: list[Statement] = []
    for draw in draws:
        if draw.ticket is None:
            round.tickets += 1
            statements.append((TAKE_FIRST, [round.tickets, str(draw.reason), draw.item]))
        else:
            statements.append((TAKE_PLACE, [draw.item]))
    if round.tickets != tickets:
        statements.append((SET_COUNTERS, [round.tickets, round.draws, round.pk]))
    return statements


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


def store_leases(leases: list[Assignment], after: Sequence[Statement] = ()) -> list[Assignment]:
    """A judge whose lease ran out gets the same assignment back, never a second one."""
    statements = list(after)
    for lease in leases:
        who = lease.round_id, lease.table_id, lease.judge_id
        times = time_value(lease.created), time_value(lease.expires or lease.created)
        why = str(lease.reason), lease.swept, lease.swept
        statements.append((STORE_LEASE, [*who, *times, *why]))
    for lease, (pk, assisted) in zip(leases, run_together(statements), strict=True):
        lease.pk, lease.assisted = pk, bool(assisted)
    return leases
