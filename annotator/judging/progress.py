"""How far a judge or a round has come."""

from dataclasses import dataclass

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from annotator.judging.places import judges_of
from annotator.models import Assignment, Member, Round, Seat

State = Assignment.State

RECENT = 30


@dataclass(frozen=True)
class OwnProgress:
    judged: int
    today: int
    durations: list[int]
    """Of the latest answers, oldest first, in milliseconds."""


def own_progress(member: Member) -> OwnProgress:
    judged = member.assignments.filter(state=State.JUDGED)
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    counts = judged.aggregate(
        judged=Count("pk"), today=Count("pk", filter=Q(created__gte=midnight))
    )
    recent = judged.order_by("-pk").values_list("latest__duration_ms", flat=True)[:RECENT]
    return OwnProgress(**counts, durations=[ms for ms in reversed(list(recent)) if ms])


@dataclass(frozen=True)
class RoundProgress:
    """In places: a table has one for each judge that it gets."""

    judged: int
    leased: int
    free: int

    @property
    def places(self) -> int:
        return self.judged + self.leased + self.free


def round_progress(round: Round) -> RoundProgress:
    leases = round.assignments.filter(state=State.LEASED).exclude(reason=Assignment.Reason.CHECK)
    # A lease that ran out keeps its place until the next judge asks for a table.
    counts = leases.aggregate(
        held=Count("pk"), running=Count("pk", filter=Q(expires__gte=timezone.now()))
    )
    held, leased = counts["held"], counts["running"]
    if round.kind == Round.Kind.QUALIFICATION:
        judged = round.assignments.filter(state=State.JUDGED).count()
        return RoundProgress(
            judged, leased, max(judges_of(round).count() * round.size - judged - leased, 0)
        )
    places = round.items.filter(withdrawn=False).aggregate(
        taken=Sum(F("wanted") - F("free"), default=0), free=Sum("free", default=0)
    )
    return RoundProgress(max(places["taken"] - held, 0), leased, places["free"] + held - leased)


@dataclass(frozen=True)
class JudgeProgress:
    judge: Member
    judged: int
    skipped: int
    seat: Seat | None


def judges_progress(round: Round) -> list[JudgeProgress]:
    """Everyone who can work in the round or has done so."""
    rows = round.assignments.values_list("judge", "state").annotate(Count("pk"))
    counts = {(judge, state): count for judge, state, count in rows}
    seats = {seat.judge_id: seat for seat in round.seats.all()}
    ids = {judge for judge, _ in counts} | {judge.pk for judge in judges_of(round)}
    return [
        JudgeProgress(
            judge,
            counts.get((judge.pk, State.JUDGED), 0),
            counts.get((judge.pk, State.SKIPPED), 0),
            seats.get(judge.pk),
        )
        for judge in Member.objects.filter(pk__in=ids).order_by("name")
    ]
