"""Importing: tables are stored, their labels settled, and the rest queued for judging."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from uuid import NAMESPACE_OID, uuid5

from annotator.corpus.importing import finish_import, import_share
from annotator.corpus.preparing import clean
from annotator.corpus.reports import ImportReport
from annotator.corpus.storing import Stored
from annotator.judging.answers import Answer, imported_round, store_answers
from annotator.judging.rounds import add_to_round
from annotator.models import Import, Project, Table
from extraction.sources.page import Page, Problem
from extraction.sources.reading import read_pages


def import_paths(
    *, project: Project, paths: Sequence[str | Path], queue: bool = True
) -> ImportReport:
    """Import files and folders in this process, without a job."""
    names = [clean(Path(path).name) for path in paths]
    return import_pages(project=project, pages=read_pages(paths), names=names, queue=queue)


def import_pages(
    *, project: Project, pages: Iterable[Page | Problem], names: Sequence[str], queue: bool = True
) -> ImportReport:
    source = Import.objects.create(project=project, names=list(names), queue=queue)
    for _ in run_share(source=source, pages=pages):
        pass
    return finish_import(source)


def run_share(
    *, source: Import, pages: Iterable[Page | Problem], share: int = 0
) -> Iterator[ImportReport]:
    return import_share(source=source, pages=pages, follow=partial(_follow, source), share=share)


def _follow(source: Import, stored: Stored, report: ImportReport) -> None:
    project = source.project
    report.answers = _store_answers(project, stored)
    labelled = {pk for pk, found in stored.tables if found.labels or found.answers}
    if labelled:
        from annotator.gold.settling import settle

        settle(project=project, table_ids=labelled)
    if source.queue:
        leaves = {pk for pk, found in stored.tables if found.content.leaf and found.content.width}
        report.queued = _queue(project, leaves - labelled)


def _queue(project: Project, table_ids: set[int]) -> int:
    rounds = list(project.rounds.filter(takes_imports=True, open=True)) if table_ids else []
    if not rounds:
        return 0
    waiting = Table.objects.filter(pk__in=table_ids, status=Table.Status.UNSAMPLED)
    ids = sorted(waiting.values_list("pk", flat=True))
    return max(add_to_round(round=round, table_ids=ids) for round in rounds)


def _store_answers(project: Project, stored: Stored) -> int:
    given = [(pk, clean(name), said) for pk, found in stored.tables for name, said in found.answers]
    if not given:
        return 0
    judges = {
        name: project.members.get_or_create(user=None, simulated=False, name=name[:200])[0].pk
        for name in dict.fromkeys(name for _, name, _ in given)
    }
    answers = [
        Answer(pk, judges[name], said, uuid5(NAMESPACE_OID, repr((pk, judges[name], said))))
        for pk, name, said in given
    ]
    return store_answers(round=imported_round(project), answers=answers)
