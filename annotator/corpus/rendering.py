"""Rendering stored tables, and keeping their computed styles, screenshots and thumbnails."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import QuerySet

from annotator import models
from annotator.corpus.loading import load_tables
from annotator.jobs.progress import Progress, storable
from annotator.jobs.running import start_job, task
from annotator.jobs.waiting import fan_out
from annotator.models.sql import chunks
from extraction.errors import InputError
from extraction.rendering.renderer import Renderer
from extraction.rendering.rendering import Rendering, with_rendering
from extraction.rendering.screenshots import thumbnail
from extraction.tables.table import Table

Pairs = Iterable[tuple[int, Table]]

TABLES_A_SHARE = 500
"""More tables than this are shared out among the workers, each with a browser of its own."""


def start_rendering(
    *, project: models.Project, by: models.Member | None = None, unsampled: bool = False
) -> models.Job:
    """Queue the tables that have no rendering or a failed one, unless a job is at it already."""
    return running_job(project) or start_job(
        render_tables, project=project, title="Render tables", by=by, unsampled=unsampled
    )


def running_job(project: models.Project) -> models.Job | None:
    return project.jobs.filter(task=render_tables.name, state__in=models.Job.UNFINISHED).first()


def renderings_of(project: models.Project) -> QuerySet[models.Rendering]:
    return models.Rendering.objects.filter(table__project=project).defer("styles")


@task("rendering")
def render_tables(progress: Progress, *, unsampled: bool = False) -> dict[str, Any]:
    tables = _waiting(progress.job.project)
    if not unsampled:
        tables = tables.exclude(status=models.Table.Status.UNSAMPLED)
    # A page's tables have neighbouring ids, so few pages fall into two shares.
    ids = tables.order_by("pk").values_list("pk", flat=True)
    earlier = [part.arguments for part in progress.job.parts.all()]
    shares = earlier or [{"ids": share} for share in chunks(ids, TABLES_A_SHARE)]

    if len(shares) > 1:
        results = fan_out(progress, render_share, shares)
    else:
        results = [dict(render_share.work(progress, **share)) for share in shares]
    rendered, failed = (sum(result[key] for result in results) for key in ("rendered", "failed"))
    summary = f"Tables rendered: {rendered:,}." + f" Failed: {failed:,}." * bool(failed)
    return {"summary": summary, "rendered": rendered, "failed": failed}


@task("rendering")
def render_share(progress: Progress, *, ids: list[int]) -> dict[str, int]:
    project = progress.job.project
    waiting = list(_waiting(project).filter(pk__in=ids).values_list("pk", flat=True))
    done, failed = len(ids) - len(waiting), 0
    progress.update(done, len(ids), "Starting Chromium.")
    with Renderer() as renderer:
        for _, page in groupby(load_tables(waiting), lambda pair: pair[1].parsed):
            if error := _render_page(renderer, project, tables := dict(page)):
                progress.log(error)
                failed += len(tables)
            done += len(tables)
            progress.update(done, message=f"Rendered {done - failed:,} of {len(ids):,} tables.")
    return {"rendered": done - failed, "failed": failed}


def with_renderings(pairs: Pairs, *, screenshots: bool = False) -> Iterator[tuple[int, Table]]:
    """The pairs from `load_tables`, with each rendered table carrying its rendering."""
    for chunk in chunks(pairs, 200):
        rows = models.Rendering.objects.filter(error="").in_bulk([pk for pk, _ in chunk])
        for pk, table in chunk:
            if (row := rows.get(pk)) and row.styles:
                picture = _read(row.screenshot.name) if screenshots else None
                yield pk, with_rendering(table, Rendering.from_json(row.styles, picture))
            else:
                yield pk, table


def screenshot_of(table_id: int) -> bytes | None:
    """A PNG image, or `None` if the table has none."""
    names = models.Rendering.objects.filter(pk=table_id).values_list("screenshot", flat=True)
    return _read(names.first())


def _waiting(project: models.Project) -> QuerySet[models.Table]:
    return project.tables.exclude(rendering__error="")


def _render_page(renderer: Renderer, project: models.Project, tables: dict[int, Table]) -> str:
    """Store the renderings of one page's tables. Gives what went wrong, if anything did."""
    error = ""
    try:
        renderings = renderer.render(list(tables.values()), screenshots=True)
    except InputError as failure:
        error = storable(str(failure))
        rows = [models.Rendering(table_id=pk, error=error) for pk in tables]
    else:
        rows = [_row(project, *pair) for pair in zip(tables, renderings, strict=True)]

    columns = ["screenshot", "thumbnail", "error", "styles"]
    models.Rendering.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["table"], update_fields=columns
    )
    return error


def _row(project: models.Project, table_id: int, rendering: Rendering) -> models.Rendering:
    row = models.Rendering(table_id=table_id, styles=rendering.to_json())
    if picture := rendering.screenshot:
        stem = f"projects/{project.pk}/renderings/{table_id // 1000}/{table_id}"
        row.screenshot.name = _write(f"{stem}.png", picture)
        row.thumbnail.name = _write(f"{stem}.webp", thumbnail(picture))
    return row


def _write(name: str, content: bytes) -> str:
    default_storage.delete(name)  # A job that died may have left it.
    return default_storage.save(name, ContentFile(content))


def _read(name: str | None) -> bytes | None:
    if not name:
        return None
    with default_storage.open(name) as file:
        return bytes(file.read())
