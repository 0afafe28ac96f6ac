"""Setting up rounds."""

import math
import random
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Case, F, IntegerField, Max, When
from django.db.models.functions import Cast

from annotator.judging.guidelines import current_guideline
from annotator.judging.places import lock_round, lock_tables, recount
from annotator.models import Item, Member, Project, Round, Table
from annotator.models.sql import check_deferred, chunks, insert_rows
from extraction.errors import TablegoldError

SETTINGS = (
    *("name", "open", "overlap", "overlap_share", "assisted", "pass_mark"),
    *("takes_imports", "guideline", "lease_minutes", "judges"),
)
"""What can change after a round is created."""

ITEM_COLUMNS = (
    *("round_id", "table_id", "wanted", "free", "position"),
    *("lot", "reason", "tie_break", "withdrawn"),
)


def open_first_round(*, project: Project) -> Round:
    return create_round(project=project, name="Main round", takes_imports=True)


@transaction.atomic
def create_round(*, project: Project, judges: Sequence[Member] = (), **settings: Any) -> Round:
    """An empty round. `settings` are columns of `Round`."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    number = (project.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    settings["guideline"] = settings.get("guideline") or current_guideline(project)
    round = Round(project=project, number=number, **settings)
    _save(round)
    round.judges.set(judges)
    return round


def _save(round: Round) -> None:
    if round.assisted and round.kind == Round.Kind.QUALIFICATION:
        raise TablegoldError("A qualification is judged blind, so it cannot be assisted.")
    if round.takes_imports and round.kind != Round.Kind.MAIN:
        raise TablegoldError("Only a main round can take new imports.")
    if math.isnan(round.overlap_share + round.pass_mark):
        raise TablegoldError("A share is a number from 0 to 1.")
    round.save()


def add_to_round(*, round: Round, table_ids: Iterable[int]) -> int:
    """Add the tables that it does not have yet, and say how many those were."""
    added = sum(_add_batch(round.pk, batch) for batch in chunks(table_ids))
    round.size += added
    return added


@transaction.atomic
def _add_batch(round_id: int, table_ids: list[int]) -> int:
    """Judges wait for the round's lock, so the slow part is done before it is taken."""
    lock_tables(table_ids)
    round = Round.objects.get(pk=round_id)
    present = set(round.items.filter(table__in=table_ids).values_list("table", flat=True))
    new = [pk for pk in dict.fromkeys(table_ids) if pk not in present]
    insert_rows(Item, ITEM_COLUMNS, [_new_item(round, pk) for pk in new])
    if round.kind == Round.Kind.MAIN:
        unsampled = Table.objects.filter(pk__in=new, status=Table.Status.UNSAMPLED)
        unsampled.update(status=Table.Status.JUDGING)
    check_deferred()

    locked = lock_round(round_id)
    if (locked.overlap, locked.overlap_share) != (round.overlap, round.overlap_share):
        round.items.filter(table__in=new).update(wanted=_overlap(locked), free=_overlap(locked))
    Round.objects.filter(pk=round_id).update(size=F("size") + len(new))
    if round.kind == Round.Kind.MAIN and round.supersedes:
        _withdraw_from_earlier_rounds(round, new)
    return len(new)


def _overlap(round: Round) -> Case:
    return Case(When(lot__lt=round.overlap_share, then=round.overlap), default=1)


def _new_item(round: Round, table_id: int) -> tuple[object, ...]:
    lot = random.random()
    wanted = round.overlap if lot < round.overlap_share else 1
    return round.pk, table_id, wanted, wanted, random.random(), lot, "", False, False


def _withdraw_from_earlier_rounds(round: Round, table_ids: list[int]) -> None:
    """Work there would no longer make gold."""
    earlier = Round.objects.filter(
        project=round.project_id, kind=Round.Kind.MAIN, number__lt=round.number
    )
    for pk in earlier.order_by("-number").values_list("pk", flat=True):
        lock_round(pk).items.filter(table__in=table_ids).update(withdrawn=True, free=0)


@transaction.atomic
def change_round(*, round: Round, judges: Sequence[Member] | None = None, **settings: Any) -> bool:
    """Change its settings. True if its overlap changed, so that its gold must be settled anew."""
    stored = lock_round(round.pk)
    before = stored.overlap, stored.overlap_share
    for name, value in settings.items():
        setattr(stored, name, value)
    _save(stored)
    if judges is not None:
        stored.judges.set(judges)

    changed = before != (stored.overlap, stored.overlap_share)
    if changed:
        stored.items.update(wanted=_overlap(stored) + Cast("tie_break", IntegerField()))
        recount(stored, stored.items.all())
    round.refresh_from_db()
    return changed
