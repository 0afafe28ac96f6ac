"""The queue: which rounds a judge works in, and leasing their next tables."""

import random
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import F, QuerySet

from annotator.judging.checks import count_checks, pick_checks
from annotator.judging.drawing import from_line, from_pool, new_to
from annotator.judging.exposure import record_exposure
from annotator.judging.leases import claim, expire, new_lease, renew, store_leases
from annotator.judging.places import lock_round
from annotator.judging.qualification import grade
from annotator.models import Assignment, Exposure, Item, Member, Round, Seat
from annotator.models.projects import Role
from annotator.models.rounds import Reason

Kind = Round.Kind
State = Assignment.State

KINDS_IN_ORDER = [Kind.QUALIFICATION, Kind.PILOT, Kind.MAIN]
MOST_LEASES = 100


def rounds_of(member: Member) -> list[Round]:
    """The open rounds that the judge is in: qualifications, pilots, then the newest first."""
    if member.excluded:
        return []
    rows = Round.objects.filter(project=member.project_id, open=True, size__gt=0)
    rows = rows.select_related("guideline").defer("guideline__text")
    named: dict[Round, set[int | None]] = {}
    for round in rows.annotate(named=F("judges")):
        named.setdefault(round, set()).add(round.named)

    def takes_part(round: Round) -> bool:
        # Owners and adjudicators have seen the gold, so they are tested only if named.
        tested = round.kind != Kind.QUALIFICATION or member.role == Role.JUDGE
        return member.pk in named[round] or (None in named[round] and tested)

    return sorted(
        filter(takes_part, named), key=lambda each: (KINDS_IN_ORDER.index(each.kind), -each.number)
    )


@transaction.atomic
def next_assignments(
    *, member: Member, count: int = 1, have: Collection[int] = ()
) -> list[Assignment]:
    """Up to `count` leases, apart from the assignments that the caller says it has.

    Leases that the judge already holds come first, so asking again after a lost reply is safe.
    """
    rounds = rounds_of(member)
    leases = list(member.assignments.filter(state=State.LEASED).order_by("pk"))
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
        wanted = min(count - len(found), MOST_LEASES - len(leases))
        if round.kind == Kind.QUALIFICATION:
            new = _lease_test(round, member, max(wanted, 0))
            found += new
            if held[round] or new or not grade(round, member).passed:
                break
        elif wanted > 0:
            found += _lease(lock_round(round.pk), member, wanted)

    by_id = {round.pk: round for round in rounds}
    for lease in found:
        lease.round = by_id[lease.round_id]
    return found[:count]


def _has_passed(round: Round, member: Member) -> bool:
    return round.seats.filter(judge=member, passed=True).exists()


def _lease_test(round: Round, member: Member, count: int) -> list[Assignment]:
    """Everyone gets every table of a qualification, so these leases take no place."""
    items = new_to(member, lock_round(round.pk)).order_by("position")[:count]
    return store_leases(
        [new_lease(round, member, item.table_id, Reason.QUALIFICATION) for item in items]
    )


def _lease(round: Round, member: Member, count: int) -> list[Assignment]:
    project = member.project
    expire(round)
    seat = Seat.objects.get_or_create(round=round, judge=member)[0]
    items = new_to(member, round)

    waiting = from_line(items, seat.cursor, count)
    draws = waiting.copy()
    if len(draws) < count:
        draws += from_pool(items, project, round, count - len(draws))

    # A check takes the place of real work, so none is handed out once the work is done.
    wanted_checks = count_checks(project, len(draws))
    checks = pick_checks(member, round, wanted_checks) if wanted_checks else []
    draws = draws[: len(draws) - len(checks)]
    leases = claim(round, member, draws, swept=False)
    for table_id in checks:
        place = random.randint(0, len(leases))
        leases.insert(place, new_lease(round, member, table_id, Reason.CHECK))

    if len(waiting) < count and len(waiting) <= len(draws):
        cursor = round.tickets
    else:
        cursor = (draws[-1][0].ticket if draws else None) or seat.cursor
    if cursor != seat.cursor:
        Seat.objects.filter(pk=seat.pk).update(cursor=cursor)
    return store_leases(leases)


def sweep_round(member: Member) -> Round | None:
    """The main round that the judge may sweep: the newest, once they have qualified."""
    for round in rounds_of(member):
        if round.kind == Kind.MAIN:
            return round
        if round.kind == Kind.QUALIFICATION and not _has_passed(round, member):
            break
    return None


def open_items(*, member: Member, round: Round) -> QuerySet[Item]:
    """The items with a place that the judge could take."""
    return new_to(member, round).filter(free__gt=0)


@transaction.atomic
def lease_tables(*, member: Member, round: Round, table_ids: Sequence[int]) -> list[Assignment]:
    """Lease chosen tables for a sweep, as far as they have a place. Their answers are assisted."""
    own = member.assignments.filter(round=round, table__in=table_ids, state=State.LEASED)
    held = renew(round, list(own.filter(swept=True)))
    round = lock_round(round.pk)
    expire(round)
    items = open_items(member=member, round=round).filter(table__in=table_ids)
    new = store_leases(claim(round, member, [(item, Reason.MODEL) for item in items], swept=True))

    round.assignments.filter(pk__in=[lease.pk for lease in new]).update(assisted=True)
    for lease in new:
        lease.assisted = True
    shown = [lease.table_id for lease in new]
    record_exposure(member=member, table_ids=shown, shown=Exposure.Shown.PREDICTION)
    return sorted(held + new, key=lambda lease: table_ids.index(lease.table_id))
