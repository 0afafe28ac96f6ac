"""Drawing a sample of the corpus into a round."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet

from annotator.corpus.filters import TableFilter, matching_tables
from annotator.corpus.reports import counted
from annotator.corpus.sampling import draw
from annotator.gold.settling import settle
from annotator.jobs.progress import Progress
from annotator.jobs.running import start_job, task
from annotator.judging.places import lock_round, lock_tables
from annotator.judging.rounds import add_to_round
from annotator.models import Assignment, Item, Job, Member, Round, Sample, Table
from annotator.models.sql import chunks
from extraction.errors import TablegoldError

BATCH = 500


def draw_sample(**choices: Any) -> Sample:
    """Here and now. It takes the arguments of `new_sample`."""
    return _fill(new_sample(**choices))


@transaction.atomic
def start_sampling(*, by: Member, **choices: Any) -> Job:
    sample = new_sample(**choices)
    title = f"Sample for {sample.round.name}"
    return start_job(fill_sample, project=by.project, title=title, by=by, sample_id=sample.pk)


@task()
def fill_sample(progress: Progress, *, sample_id: int) -> dict[str, Any]:
    sample = _fill(Sample.objects.get(pk=sample_id), progress)
    drawn = f"{counted(sample.drawn, 'table')} of {sample.population:,} that match"
    summary = f"Drew {drawn} into “{sample.round.name}”."
    if sample.drawn < min(sample.size or 0, sample.population):
        summary += " More would break the cap on each site."
    return {"sample": sample.pk, "drawn": sample.drawn, "summary": summary}


def new_sample(
    *,
    round: Round,
    wanted: TableFilter,
    seed: int = 0,
    size: int | None = None,
    site_cap: int | None = None,
    replaces: bool = False,
) -> Sample:
    """A draw from the matching tables that the round lacks.

    With `replaces`, the tables that no judge has been handed leave the round first.
    """
    if not round.open:
        raise TablegoldError(f"The round “{round.name}” is closed. Open it, or choose another.")
    if not _population(round, wanted).exists():
        queued = matching_tables(round.project, replace(wanted, status=""))
        freed = wanted.status in ("", Table.Status.UNSAMPLED) and _untouched(round, queued).exists()
        if not (freed and replaces):
            hint = " Some are in it already: let the sample replace them." if freed else ""
            raise TablegoldError(f"No table outside “{round.name}” matches.{hint}")
    return round.samples.create(
        project=round.project,
        filters=wanted.given(),
        seed=seed,
        size=size,
        site_cap=site_cap,
        replaces=replaces,
    )


def _fill(sample: Sample, progress: Progress | None = None) -> Sample:
    """After an interruption, this draws the very tables that are missing."""
    round = sample.round
    if sample.replaces and not sample.drawn:
        _take_out(round)
    tables = _population(round, TableFilter(**sample.filters))
    population = list(tables.values_list("pk", "digest", "site"))
    sample.population = len(population) + sample.drawn
    sample.save(update_fields=["population"])

    taken = Counter[str]()
    if sample.site_cap:
        taken.update(dict(round.items.values_list("table__site").annotate(Count("pk"))))
    missing = sample.size and sample.size - sample.drawn
    drawn = draw(population, seed=sample.seed, size=missing, site_cap=sample.site_cap, taken=taken)
    total = sample.drawn + len(drawn)
    for batch in chunks(drawn, BATCH):
        with transaction.atomic():
            sample.drawn += add_to_round(round=round, table_ids=batch)
            sample.save(update_fields=["drawn"])
            # A round that supersedes others takes their gold away at once.
            settle(project=round.project, table_ids=batch)
        if progress:
            progress.update(sample.drawn, total)
    return sample


def _population(round: Round, wanted: TableFilter) -> QuerySet[Table]:
    tables = matching_tables(round.project, wanted).filter(width__gt=0)
    if round.kind == Round.Kind.QUALIFICATION:
        tables = tables.filter(status=Table.Status.GOLD)
    in_round = round.items.filter(table=OuterRef("pk"))
    return tables.filter(~Exists(in_round)).exclude(status=Table.Status.EXCLUDED)


def _untouched(round: Round, tables: QuerySet[Table]) -> QuerySet[Table]:
    """Those that wait in this round alone, and that no judge has been handed."""
    items = Item.objects.filter(table=OuterRef("pk"))
    return tables.filter(
        Exists(items.filter(round=round)),
        ~Exists(items.exclude(round=round)),
        ~Exists(Assignment.objects.filter(table=OuterRef("pk"))),
        status=Table.Status.JUDGING,
    )


def _take_out(round: Round) -> None:
    waiting = _untouched(round, round.project.tables.all())
    for batch in chunks(list(waiting.values_list("pk", flat=True)), BATCH):
        with transaction.atomic():
            lock_tables(batch)
            lock_round(round.pk)
            still_waiting = _untouched(round, Table.objects.filter(pk__in=batch))
            removed, _ = round.items.filter(table__in=still_waiting).delete()
            Round.objects.filter(pk=round.pk).update(size=F("size") - removed)
            settle(project=round.project, table_ids=batch)
