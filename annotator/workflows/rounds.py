"""Changes to rounds that also change which tables have gold."""

from typing import Any

from django.db import transaction

from annotator.gold.resettling import resettle
from annotator.gold.settling import settle
from annotator.jobs.progress import Progress
from annotator.jobs.running import start_job, task
from annotator.judging.choosing import Pool, check_choice, choose_tables
from annotator.judging.rounds import add_to_round, change_round, create_round
from annotator.models import Job, Member, Round, Table
from annotator.models.sql import chunks


@transaction.atomic
def set_up_round(
    *,
    by: Member,
    pool: str = Pool.UNSAMPLED,
    earlier: Round | None = None,
    sample: int | None = None,
    **settings: Any,
) -> tuple[Round, Job]:
    """A new round, and the job that fills it."""
    round = create_round(project=by.project, **settings)
    return round, start_filling(round=round, by=by, pool=pool, earlier=earlier, sample=sample)


def start_filling(
    *,
    round: Round,
    by: Member,
    pool: str = Pool.UNSAMPLED,
    earlier: Round | None = None,
    sample: int | None = None,
) -> Job:
    earlier_id = earlier.pk if earlier else None
    check_choice(round, pool, earlier_id, sample)
    return start_job(
        fill_round,
        project=by.project,
        by=by,
        title=f"Adding tables to {round.name}",
        round_id=round.pk,
        pool=pool,
        earlier=earlier_id,
        final_size=None if sample is None else round.size + sample,
    )


@task()
def fill_round(
    progress: Progress, round_id: int, pool: str, earlier: int | None, final_size: int | None
) -> dict[str, Any]:
    round = Round.objects.select_related("project").get(pk=round_id)
    missing = None if final_size is None else max(final_size - round.size, 0)
    table_ids = choose_tables(round, pool, earlier, missing)
    done = 0
    for batch in chunks(table_ids):
        with transaction.atomic():
            settled = Table.objects.filter(pk__in=batch).exclude(status=Table.Status.UNSAMPLED)
            reopened = list(settled.values_list("pk", flat=True))
            done += add_to_round(round=round, table_ids=batch)
            if round.kind == Round.Kind.MAIN:
                settle(project=round.project, table_ids=reopened)
        progress.update(done, len(table_ids))
    return {"summary": f"{round.name} has {round.size:,} tables.", "added": done}


@transaction.atomic
def edit_round(*, round: Round, by: Member, **settings: Any) -> None:
    if change_round(round=round, **settings) and round.kind == Round.Kind.MAIN:
        resettle(project=by.project, by=by)
