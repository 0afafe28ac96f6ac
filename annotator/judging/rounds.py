"""Setting up rounds."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Case, F, IntegerField, Max, When
from django.db.models.functions import Cast

from annotator.judging.guidelines import current_guideline
from annotator.judging.places import batches, lock_round, recount
from annotator.models import Item, Member, Project, Round, Table


def open_first_round(*, project: Project) -> Round:
    return create_round(project=project, name="Main round", takes_imports=True)


@transaction.atomic
def create_round(*, project: Project, judges: Sequence[Member] = (), **settings: Any) -> Round:
    """An empty round. `settings` are columns of `Round`."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    number = (project.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    settings["guideline"] = settings.get("guideline") or current_guideline(project)
    round = Round.objects.create(project=project, number=number, **settings)
    round.judges.set(judges)
    return round


def add_to_round(*, round: Round, table_ids: Iterable[int]) -> int:
    """Add the tables that it does not have yet, and say how many those were."""
    added = sum(_add_batch(round.pk, batch) for batch in batches(table_ids))
    round.size += added
    return added


@transaction.atomic
def _add_batch(round_id: int, table_ids: list[int]) -> int:
    round = lock_round(round_id)
    present = set(round.items.filter(table__in=table_ids).values_list("table", flat=True))
    new = [pk for pk in dict.fromkeys(table_ids) if pk not in present]
    Item.objects.bulk_create([_new_item(round, pk) for pk in new])
    Round.objects.filter(pk=round_id).update(size=F("size") + len(new))

    if round.kind == Round.Kind.MAIN:
        unsampled = Table.objects.filter(pk__in=new, status=Table.Status.UNSAMPLED)
        unsampled.update(status=Table.Status.JUDGING)
        if round.supersedes:
            _withdraw_from_earlier_rounds(round, new)
    return len(new)


def _new_item(round: Round, table_id: int) -> Item:
    lot = random.random()
    wanted = round.overlap if lot < round.overlap_share else 1
    return Item(
        round_id=round.pk,
        table_id=table_id,
        wanted=wanted,
        free=wanted,
        position=random.random(),
        lot=lot,
    )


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
    stored.save()
    if judges is not None:
        stored.judges.set(judges)

    changed = before != (stored.overlap, stored.overlap_share)
    if changed:
        overlap = Case(When(lot__lt=stored.overlap_share, then=stored.overlap), default=1)
        stored.items.update(wanted=overlap + Cast("tie_break", IntegerField()))
        recount(stored, stored.items.all())
    round.refresh_from_db()
    return changed
