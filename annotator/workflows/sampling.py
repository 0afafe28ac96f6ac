"""Drawing a sample of the corpus into a round."""

from collections import Counter

from django.db import transaction
from django.db.models import Count

from annotator.corpus.bulk import chunks
from annotator.corpus.filters import TableFilter, matching_tables
from annotator.corpus.sampling import draw
from annotator.gold.settling import settle
from annotator.judging.rounds import add_to_round
from annotator.models import Round, Sample, Table
from extraction.errors import TablegoldError


def draw_sample(
    *,
    round: Round,
    wanted: TableFilter,
    seed: int = 0,
    size: int | None = None,
    site_cap: int | None = None,
) -> Sample:
    """Add matching tables that the round lacks. The cap counts those that it already has."""
    if not round.open:
        raise TablegoldError(f"The round “{round.name}” is closed. Open it, or choose another.")
    tables = matching_tables(round.project, wanted).filter(width__gt=0)
    tables = tables.exclude(status=Table.Status.EXCLUDED).exclude(
        pk__in=round.items.values("table")
    )
    if round.kind == Round.Kind.QUALIFICATION:
        tables = tables.filter(status=Table.Status.GOLD)
    population = list(tables.values_list("pk", "digest", "site"))

    taken = Counter[str]()
    if site_cap:
        taken.update(dict(round.items.values_list("table__site").annotate(Count("pk"))))
    drawn = draw(population, seed=seed, size=size, site_cap=site_cap, taken=taken)
    if not drawn:
        cause = "Each site is at its cap" if population else "No other table matches"
        raise TablegoldError(f"{cause}, so nothing was added to “{round.name}”.")

    sample = Sample.objects.create(
        project=round.project,
        round=round,
        filters=wanted.given(),
        seed=seed,
        size=size,
        site_cap=site_cap,
        population=len(population),
        drawn=0,
    )
    for batch in chunks(drawn, 500):
        with transaction.atomic():
            sample.drawn += add_to_round(round=round, table_ids=batch)
            sample.save(update_fields=["drawn"])
            # A round that supersedes others takes their gold away at once.
            settle(project=round.project, table_ids=batch)
    return sample
