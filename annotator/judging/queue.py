"""The queue: which rounds a judge works in, and leasing their next tables."""

import random
from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotator.judging.checks import count_checks, pick_checks
from annotator.judging.drawing import chosen, from_line, from_pool
from annotator.judging.exposure import record_exposure
from annotator.judging.leases import (
    any_overdue,
    claims,
    expire,
    held_leases,
    new_lease,
    renew,
    store_leases,
)
from annotator.judging.places import lock_round
from annotator.judging.qualification import grade
from annotator.models import Assignment, Exposure, Guideline, Item, Member, Round
from annotator.models.projects import Role
from annotator.models.rounds import Reason
from annotator.models.sql import select

Kind = Round.Kind
State = Assignment.State

KINDS_IN_ORDER = [Kind.QUALIFICATION, Kind.PILOT, Kind.MAIN]
MOST_LEASES = 100


OPEN_ROUNDS = """
    SELECT r.*, g.version AS guideline_version,
        (SELECT MAX(CASE WHEN j.member_id = %s THEN 1 ELSE 0 END)
            FROM annotator_round_judges j WHERE j.round_id = r.id) AS named
    FROM annotator_round r JOIN annotator_guideline g ON g.id = r.guideline_id
    WHERE r.project_id = %s AND r.open AND r.size > 0
"""
"""`named` is null if the round names no judges."""


def rounds_of(member: Member) -> list[Round]:
    """The open rounds that the judge is in: qualifications, pilots, then the newest first."""
    if member.excluded:
        return []
    rounds = []
    found: Any = Round.objects.raw(OPEN_ROUNDS, [member.pk, member.project_id])
    for round in found:
        round.guideline = Guideline.from_db(
            "default", ["id", "version"], [round.guideline_id, round.guideline_version]
        )
        # Owners and adjudicators have seen the gold, so they are tested only if named.
        by_default = round.kind != Kind.QUALIFICATION or member.role == Role.JUDGE
        if by_default if round.named is None else round.named:
            rounds.append(round)
    return sorted(rounds, key=lambda each: (KINDS_IN_ORDER.index(each.kind), -each.number))


@transaction.atomic
def next_assignments(
    *, member: Member, count: int = 1, have: Collection[int] = ()
) -> list[Assignment]:
    """Up to `count` leases, apart from the assignments that the caller says it has.

    Leases that the judge already holds come first, so asking again after a lost reply is safe.
    """
    rounds = rounds_of(member)
    leases = held_leases(member)
    held = {
        round: renew(
            round, [each for each in leases if each.round_id == round.pk and not each.swept]
        )
        for round in rounds
    }
    found: list[Assignment] = []
    for round in rounds:
        if round.kind == Kind.QUALIFICATION and _has_passed(round, member):
            continue
        found += [lease for lease in held[round] if lease.pk not in have]
        wanted = min(count - len(found), MOST_LEASES - sum(map(len, held.values())))
        if round.kind == Kind.QUALIFICATION:
            new = _lease_test(round, member, max(wanted, 0))
            found += new
            if held[round] or new or not grade(round, member).passed:
                break
        elif wanted > 0:
            found += _lease(round, member, wanted)

    by_id = {round.pk: round for round in rounds}
    for lease in found:
        lease.round = by_id[lease.round_id]
    return found[:count]


def _has_passed(round: Round, member: Member) -> bool:
    return round.seats.filter(judge=member, passed=True).exists()


def _lease_test(round: Round, member: Member, count: int) -> list[Assignment]:
    """Everyone gets every table of a qualification, so these leases take no place."""
    items = open_items(member=member, round=lock_round(round.pk)).order_by("position")[:count]
    return store_leases(
        [new_lease(round, member, item.table_id, Reason.QUALIFICATION) for item in items]
    )


CURSOR = 'SELECT "cursor" FROM annotator_seat WHERE round_id = %s AND judge_id = %s'
MOVE_CURSOR = """
    INSERT INTO annotator_seat (round_id, judge_id, "cursor") VALUES (%s, %s, %s)
    ON CONFLICT (round_id, judge_id) DO UPDATE SET "cursor" = excluded."cursor"
"""


def _lease(round: Round, member: Member, count: int) -> list[Assignment]:
    """All judges pass through the round's lock, so it is held for few round trips."""
    # A cursor that another tab moves meanwhile only makes this search start earlier.
    [(cursor,)] = select(CURSOR, [round.pk, member.pk]) or [(0,)]
    overdue = any_overdue(round)
    round = lock_round(round.pk)
    if overdue:
        expire(round)
    waiting = from_line(member, round, cursor, count)
    draws = waiting.copy()
    if len(draws) < count:
        draws += from_pool(member, round, count - len(draws))

    # A check takes the place of real work, so none is handed out once the work is done.
    wanted_checks = count_checks(member.project, len(draws))
    checks = pick_checks(member, round, wanted_checks) if wanted_checks else []
    draws = draws[: len(draws) - len(checks)]
    writes = claims(round, draws)
    leases = [new_lease(round, member, draw.table, draw.reason) for draw in draws]
    for table_id in checks:
        place = random.randint(0, len(leases))
        leases.insert(place, new_lease(round, member, table_id, Reason.CHECK))

    line_is_empty = len(waiting) < count and len(waiting) <= len(draws)
    reached = round.tickets if line_is_empty else draws[-1].ticket if draws else cursor
    if reached != cursor:
        writes.append((MOVE_CURSOR, [round.pk, member.pk, reached]))
    return store_leases(leases, after=writes)


def sweep_round(member: Member) -> Round | None:
    """Once the judge has qualified: their newest assisted main round, or else the newest."""
    rounds = rounds_of(member)
    if any(each.kind == Kind.QUALIFICATION and not _has_passed(each, member) for each in rounds):
        return None
    main = (each for each in rounds if each.kind == Kind.MAIN)
    return max(main, key=lambda each: (each.assisted, each.number), default=None)


def had_by(member: Member, round: Round) -> Exists:
    """Whether the judge holds a row's table in this round, or has answered or skipped it."""
    own = Assignment.objects.filter(round=round, judge=member, table=OuterRef("table"))
    return Exists(own.exclude(state=State.EXPIRED))


def open_items(*, member: Member, round: Round) -> QuerySet[Item]:
    """The items with a place that the judge could take."""
    return round.items.filter(~had_by(member, round), free__gt=0)


@transaction.atomic
def lease_tables(*, member: Member, round: Round, table_ids: Sequence[int]) -> list[Assignment]:
    """Lease chosen tables for a sweep, as far as they have a place. Their answers are assisted."""
    own = member.assignments.filter(round=round, table__in=table_ids, state=State.LEASED)
    held = renew(round, list(own.filter(swept=True)))
    round = lock_round(round.pk)
    expire(round)
    draws = chosen(member, round, table_ids)
    leases = [new_lease(round, member, draw.table, draw.reason, swept=True) for draw in draws]
    new = store_leases(leases, after=claims(round, draws))
    shown = [lease.table_id for lease in new]
    record_exposure(member=member, table_ids=shown, shown=Exposure.Shown.PREDICTION)
    return sorted(held + new, key=lambda lease: table_ids.index(lease.table_id))
