"""The sweep: a screen of look-alike tables with one proposed answer, which a judge confirms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final
from uuid import UUID, uuid5

from django.db.models import Exists, OuterRef

from annotator.judging.judgments import Submission
from annotator.judging.queue import lease_tables, open_items, sweep_round
from annotator.models import Assignment, Member, Project, Round, Suggestion
from annotator.models.rounds import IN_LINE, IN_POOL
from annotator.training.looks import GENUINE, LAYOUT, family_of
from annotator.training.schedule import start_suggesting
from extraction.errors import TablegoldError
from extraction.labels import Labels

SCREEN_SIZE: Final = 24
DOUBTFUL: Final = 0.9


class NoSweep(TablegoldError):
    """Says why there is nothing to sweep."""


@dataclass(frozen=True)
class Tile:
    assignment: Assignment
    roles: str = ""
    doubtful: bool = False
    flipped: bool = False


@dataclass(frozen=True)
class Screen:
    proposal: str
    tiles: list[Tile]


def next_screen(*, member: Member) -> Screen:
    """Lease a screen. Until it is confirmed, asking again gives the same one."""
    round = sweep_round(member)
    if round is None:
        raise NoSweep("No open main round has tables for you.")
    if not round.assisted:
        raise NoSweep(
            f"“{round.name}” is judged blind, and a sweep shows predictions. "
            "An owner can make the round assisted."
        )

    held = member.assignments.filter(round=round, state=Assignment.State.LEASED, swept=True)
    kept = Suggestion.objects.filter(table__in=held.values("table")).order_by(
        "proposal", "look", "pk"
    )
    suggestions = list(kept[:SCREEN_SIZE]) or _look_alikes(member, round)
    # A new model may have changed its mind about some tables of a screen that was left open.
    proposal = suggestions[0].proposal
    proposed = {each.table_id: each for each in suggestions if each.proposal == proposal}
    leases = lease_tables(member=member, round=round, table_ids=list(proposed))
    if not leases:
        raise NoSweep("Another judge has just taken these tables. Reload for the next screen.")
    tiles = [_tile(lease, proposed[lease.table_id]) for lease in leases]
    return Screen(proposal, sorted(tiles, key=lambda tile: not tile.doubtful))


def _look_alikes(member: Member, round: Round) -> list[Suggestion]:
    """A random table's neighbours. Any table is as likely to go, so what is left stays typical."""
    items = open_items(member=member, round=round)
    suggested = items.filter(table__suggestion__isnull=False)
    seed = (
        suggested.filter(IN_LINE).order_by("ticket").first()
        or suggested.filter(IN_POOL).order_by("-position").first()
    )
    if seed is None:
        if not items.exists():
            raise NoSweep("Nothing is left to sweep.")
        start_suggesting(project=member.project)
        raise NoSweep("The models have yet to predict these tables. Try again in a moment.")

    first = Suggestion.objects.get(pk=seed.table_id)
    alike = Suggestion.objects.filter(
        Exists(items.filter(table=OuterRef("table"))),
        project=round.project_id,
        proposal=first.proposal,
    )
    family = family_of(first.look)
    found = list(alike.filter(look__gte=family).order_by("look")[:SCREEN_SIZE])
    found += alike.filter(look__lt=family).order_by("-look")[: SCREEN_SIZE - len(found)]
    return sorted(found, key=lambda each: (each.look, each.pk)) or [first]


def _tile(lease: Assignment, suggestion: Suggestion) -> Tile:
    chances = [suggestion.genuine_probability]
    roles = "" if suggestion.proposal in (LAYOUT, GENUINE) else suggestion.roles
    if roles:
        chances += [level / 255 for level in set(bytes(suggestion.label_probabilities))]
    doubtful = any(1 - DOUBTFUL < chance < DOUBTFUL for chance in chances if chance is not None)
    return Tile(lease, roles, doubtful)


def answer_for(project: Project, proposal: str, tile: Tile) -> Labels | None:
    """`None` for an exception whose cells have to be marked one by one."""
    if not tile.flipped:
        return Labels(proposal != LAYOUT, roles=tile.roles or None)
    if proposal == GENUINE:
        return Labels(False)
    return Labels(True) if proposal == LAYOUT and project.task == Project.Task.TABLES else None


def sort_out(
    *, member: Member, screen: Screen, screen_id: UUID, duration_ms: int | None = None
) -> tuple[list[Submission], list[int]]:
    """A confirmed screen's submissions, and the assignments that go on to the judging desk."""
    submissions, to_desk = [], []
    each_ms = duration_ms and duration_ms // len(screen.tiles)
    for tile in screen.tiles:
        pk, labels = tile.assignment.pk, answer_for(member.project, screen.proposal, tile)
        submit_id = uuid5(screen_id, str(pk))
        if labels:
            submissions.append(Submission(pk, labels, submit_id, duration_ms=each_ms))
        elif tile.assignment.state == Assignment.State.JUDGED:
            # The desk has no place for it any more, but the earlier answer must not stand.
            comment = "Confirmed in a sweep, and then taken back."
            submissions.append(Submission(pk, Labels(), submit_id, flagged=True, comment=comment))
        else:
            to_desk.append(pk)
    return submissions, to_desk


def swept_assignments(member: Member, ids: Sequence[int]) -> list[Assignment]:
    """Those of the ids that are the judge's own and in a sweep, in the order given."""
    found = member.assignments.filter(swept=True).select_related("latest").in_bulk(ids)
    return [found[pk] for pk in dict.fromkeys(ids) if pk in found]


def earlier_screen(*, member: Member, proposal: str, assignment_ids: Sequence[int]) -> Screen:
    """A confirmed screen as it was answered, to be revised."""
    tiles = [
        Tile(each, answer.roles, flipped=answer.genuine != (proposal != LAYOUT))
        for each in swept_assignments(member, assignment_ids)
        if (answer := each.latest) and not answer.flagged
    ]
    if not tiles:
        raise NoSweep("There is no earlier screen to revise.")
    return Screen(proposal, tiles)
