"""Choosing the tables of a round."""

import random

from django.db.models import QuerySet, TextChoices

from annotator.judging.checks import trusted_gold
from annotator.models import Round, Table
from extraction.errors import TablegoldError

MOST_IN_A_QUALIFICATION = 200


class Pool(TextChoices):
    UNSAMPLED = "unsampled", "Tables that are in no main round and have no gold"
    UNSETTLED = "unsettled", "All tables that have no gold yet"
    DISPUTED = "disputed", "Tables that await adjudication"
    GOLD = "gold", "Tables that have gold"
    ALL = "all", "All tables"


STATUSES: dict[Pool, list[str]] = {
    Pool.UNSAMPLED: [Table.Status.UNSAMPLED],
    Pool.UNSETTLED: [Table.Status.UNSAMPLED, Table.Status.JUDGING, Table.Status.DISPUTED],
    Pool.DISPUTED: [Table.Status.DISPUTED],
    Pool.GOLD: [Table.Status.GOLD],
    Pool.ALL: [status for status in Table.Status if status != Table.Status.EXCLUDED],
}


def candidates(round: Round, pool: str, earlier: int | None = None) -> QuerySet[Table]:
    """The pool's tables that the round lacks, perhaps only those of an earlier round."""
    tables = round.project.tables.all()
    if round.kind == Round.Kind.QUALIFICATION:
        tables = tables.filter(pk__in=trusted_gold(round.project))
    else:
        # A table that only holds other tables is judged if someone has asked for just that.
        tables = tables.filter(status__in=STATUSES[Pool(pool)]).exclude(
            status=Table.Status.UNSAMPLED, leaf=False
        )
    if earlier is not None:
        tables = tables.filter(items__round=earlier)
    return tables.exclude(items__round=round)


def check_choice(round: Round, pool: str, earlier: int | None, size: int | None) -> None:
    if round.kind == Round.Kind.QUALIFICATION:
        if size is None or round.size + size > MOST_IN_A_QUALIFICATION:
            raise TablegoldError(
                f"Say how many tables the qualification has, {MOST_IN_A_QUALIFICATION} at most."
            )
        if not candidates(round, pool, earlier).exists():
            raise TablegoldError(
                "A qualification needs gold that is adjudicated, imported or agreed by several "
                "judges, and there is none to add."
            )
    elif not candidates(round, pool, earlier).exists():
        raise TablegoldError(f"“{Pool(pool).label}” holds no table to add. Choose other tables.")


def choose_tables(round: Round, pool: str, earlier: int | None, size: int | None) -> list[int]:
    """All candidates, or a random sample of `size` of them."""
    ids = list(candidates(round, pool, earlier).values_list("pk", flat=True))
    return sorted(ids if size is None or size >= len(ids) else random.sample(ids, size))
