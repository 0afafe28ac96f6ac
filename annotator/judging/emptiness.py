"""Why a judge's queue is empty."""

from dataclasses import dataclass

from annotator.judging.queue import had_by, rounds_of
from annotator.models import Assignment, Member, Round, Seat
from annotator.models.rounds import IN_LINE


@dataclass(frozen=True)
class Emptiness:
    code: str
    title: str
    message: str


def why_empty(member: Member) -> Emptiness:
    if member.excluded:
        return Emptiness("excluded", "No tables for you", "The owner has taken you off judging.")
    rounds = rounds_of(member)
    if not rounds:
        return _no_round(member)

    tests = [round for round in rounds if round.kind == Round.Kind.QUALIFICATION]
    if failed := Seat.objects.filter(round__in=tests, judge=member, passed=False).first():
        return Emptiness(
            "not-qualified",
            "You have not passed the qualification",
            f"You had {failed.score:.0%} of its tables right, and {failed.round.pass_mark:.0%} "
            "are needed. The owner can still let you in.",
        )
    in_hand = member.assignments.filter(state=Assignment.State.LEASED, swept=False)
    if in_hand.filter(round__in=rounds).exists():
        return Emptiness(
            "unsaved", "That was the last table for now", "More follow once your answers are saved."
        )
    return _worked_off(member, [round for round in rounds if round not in tests])


def _no_round(member: Member) -> Emptiness:
    rounds = member.project.rounds.filter(size__gt=0)
    if rounds.filter(open=True).exists():
        return Emptiness(
            "not-in-round", "You are in no open round", "The owner chooses each round's judges."
        )
    if rounds.exists():
        return Emptiness("closed", "Every round is closed", "The owner can open one, or add one.")
    return Emptiness(
        "no-tables",
        "No tables to judge yet",
        "They appear here once the owner has imported pages and put their tables into a round.",
    )


def _worked_off(member: Member, rounds: list[Round]) -> Emptiness:
    # Asking for the first in an index's order keeps PostgreSQL from scanning for any at all.
    leased = Assignment.objects.filter(state=Assignment.State.LEASED).order_by("expires")
    if any(leased.filter(~had_by(member, round), round=round).first() for round in rounds):
        return Emptiness(
            "leased",
            "Nothing for you right now",
            "Other judges hold the remaining tables. Any that they leave will appear here.",
        )
    if any(round.items.filter(IN_LINE).order_by("ticket").first() for round in rounds):
        return Emptiness(
            "others",
            "You have had every table",
            "Some still need another judge. The owner can invite one, or lower the overlap.",
        )
    return Emptiness("done", "All done", "Every table in your rounds has its judges. Thank you.")
