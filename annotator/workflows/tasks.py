"""The jobs that import uploads."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

from annotator.corpus.importing import finish_import, import_result
from annotator.corpus.reports import ImportReport, counted
from annotator.corpus.uploads import delete_uploads, local_paths
from annotator.jobs.progress import Progress
from annotator.jobs.running import task
from annotator.jobs.waiting import fan_out
from annotator.models import Import, Job
from annotator.training.schedule import start_suggesting
from annotator.workflows import rounds, sampling  # noqa: F401  Celery finds their tasks here.
from annotator.workflows.importing import new_fetcher, run_share
from extraction import limits
from extraction.sources import kinds
from extraction.sources.reading import read_pages

SHARE_BYTES: Final = 8 * limits.MEGABYTE
MOST_SHARES: Final = 16


@task()
def import_uploads(progress: Progress, *, import_id: int, uploads: list[str]) -> dict[str, Any]:
    source = Import.objects.get(pk=import_id)
    if source.report is None:
        with local_paths(uploads) as paths:
            shares = _shares(paths)
            if shares == 1:
                _read(progress, source, paths, share=None)
        if shares > 1:
            arguments = {"import_id": import_id, "uploads": uploads}
            fan_out(progress, import_part, [arguments | {"share": n} for n in range(shares)])
        if finish_import(source).new_tables:
            start_suggesting(project=source.project)
    delete_uploads(uploads)
    return import_result(source)


@task()
def import_part(
    progress: Progress, *, import_id: int, uploads: list[str], share: int
) -> dict[str, Any]:
    source = Import.objects.get(pk=import_id)
    # With fewer workers than shares, the late ones find nothing left and need not read anything.
    if not source.read_through or source.blocks.filter(share=share).exists():
        with local_paths(uploads) as paths:
            _read(progress, source, paths, share)
    return {}


def _read(progress: Progress, source: Import, paths: Sequence[Path], share: int | None) -> None:
    def show(report: ImportReport) -> None:
        message = f"{counted(report.found, 'table')} read, {report.new_tables:,} of them new."
        progress.update(report.found, 0, message)
        if share == 0:
            Job.objects.filter(parts=progress.job).update(message=message)

    fetcher = new_fetcher() if share is None else None
    pages = read_pages(paths, names=source.names, fetcher=fetcher)
    run_share(source=source, pages=pages, share=share or 0, watch=show)


def _shares(paths: Sequence[Path]) -> int:
    """URLs are fetched by one worker, so that each is fetched once and the pauses hold."""
    for path in paths:
        with path.open("rb") as stream:
            if kinds.kind_of(path.name, stream.read(kinds.HEAD_BYTES)) == "urls":
                return 1
    return min(MOST_SHARES, 1 + sum(path.stat().st_size for path in paths) // SHARE_BYTES)
