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
from annotator.models.sql import chunks
from extraction.errors import InputError
from extraction.rendering.renderer import Renderer
from extraction.rendering.rendering import Rendering, with_rendering
from extraction.rendering.screenshots import thumbnail
from extraction.tables.table import Table

Pairs = Iterable[tuple[int, Table]]

TABLES_AT_ONCE = 500
"""A page with more tables is rendered in parts, so that each stays within the time limit."""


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
    project = progress.job.project
    tables = project.tables.exclude(rendering__error="")
    if not unsampled:
        tables = tables.exclude(status=models.Table.Status.UNSAMPLED)
    ids = list(tables.values_list("pk", flat=True))

    done = failed = 0
    progress.update(0, len(ids), "Starting Chromium.")
    with Renderer() as renderer:
        for _, page in groupby(load_tables(ids), lambda pair: pair[1].parsed):
            for part in chunks(page, TABLES_AT_ONCE):
                if error := _render_page(renderer, project, dict(part)):
                    progress.log(error)
                    failed += len(part)
                done += len(part)
                progress.update(done, message=f"Rendered {done - failed:,} of {len(ids):,} tables.")

    summary = f"Tables rendered: {done - failed:,}." + f" Failed: {failed:,}." * bool(failed)
    return {"summary": summary, "rendered": done - failed, "failed": failed}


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
