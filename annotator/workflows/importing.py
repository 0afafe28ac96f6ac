"""Importing: tables are stored, their labels settled, and the rest queued for judging."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from annotator.corpus.importing import finish_import, import_share
from annotator.corpus.preparing import clean
from annotator.corpus.reports import ImportReport
from annotator.corpus.storing import Stored
from annotator.judging.rounds import add_to_round
from annotator.models import Import, Project, Table
from annotator.models.sql import id_list, select
from annotator.workflows.imported_labels import settle_imported
from extraction.sources.page import Page, Problem
from extraction.sources.reading import read_pages

if TYPE_CHECKING:
    from extraction.sources.fetching import Fetcher

Watcher = Callable[[ImportReport], None]
"""Told the counts so far, after each transaction."""


def import_paths(
    *,
    project: Project,
    paths: Sequence[str | Path],
    queue: bool = True,
    jobs: int = 1,
    watch: Watcher | None = None,
) -> ImportReport:
    """Import files and folders here and now."""
    names = short_names(paths)
    pages = read_pages(paths, names=names, fetcher=new_fetcher())
    return import_pages(
        project=project, pages=pages, names=names, queue=queue, jobs=jobs, watch=watch
    )


def import_pages(
    *,
    project: Project,
    pages: Iterable[Page | Problem],
    names: Sequence[str],
    queue: bool = True,
    jobs: int = 1,
    watch: Watcher | None = None,
) -> ImportReport:
    source = Import.objects.create(project=project, names=list(names), queue=queue)
    run_share(source=source, pages=pages, jobs=jobs, watch=watch)
    return finish_import(source)


def run_share(
    *,
    source: Import,
    pages: Iterable[Page | Problem],
    share: int = 0,
    jobs: int = 1,
    watch: Watcher | None = None,
) -> None:
    total, follow = ImportReport(), partial(_follow, source)
    for report in import_share(source=source, pages=pages, follow=follow, share=share, jobs=jobs):
        total.add(report, most_notes=0)
        if watch:
            watch(total)


def short_names(paths: Sequence[str | Path]) -> list[str]:
    """Names end up in published ids, so they keep only as much of a path as tells them apart."""
    whole = [Path(os.path.normpath(Path(path).absolute())) for path in paths]
    shared = os.path.commonpath([path.parent for path in whole])
    return [clean(path.relative_to(shared).as_posix()) for path in whole]


def new_fetcher() -> Fetcher:
    from extraction.sources.fetching import Fetcher

    return Fetcher(allow_private=settings.ALLOW_PRIVATE_ADDRESSES)


def _follow(source: Import, stored: Stored, report: ImportReport) -> None:
    labelled = [(pk, found) for pk, found in stored.tables if found.labels or found.answers]
    if labelled:
        settle_imported(project=source.project, tables=labelled, report=report)
    leaves = {pk for pk, found in stored.tables if found.content.leaf and found.content.width}
    if source.queue and leaves:
        report.queued = _queue(source.project, leaves)


def _queue(project: Project, table_ids: set[int]) -> int:
    query = f"SELECT id, status FROM annotator_table WHERE id IN ({id_list(table_ids)}) ORDER BY id"
    ids = [pk for pk, status in select(query) if status == Table.Status.UNSAMPLED]
    rounds = project.rounds.filter(takes_imports=True, open=True) if ids else []
    return max((add_to_round(round=round, table_ids=ids) for round in rounds), default=0)
