"""An import's pages, shared out among workers and stored in short transactions.

Every worker reads the whole input, which is cheap, and parses only the blocks that it claims.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, Final

from django.db import transaction

from annotator.corpus.census import take_census
from annotator.corpus.preparing import Prepared, prepare_page
from annotator.corpus.reports import LISTED, ImportReport
from annotator.corpus.storing import Stored, store_pages
from annotator.models import Import, ImportBlock
from extraction.sources.gold_jsonl import PREDICTED
from extraction.sources.page import Page, Problem
from extraction.tables.isolation import map_pages

BLOCK_PAGES: Final = 500
# One transaction holds SQLite's only write lock, for which judges wait.
BATCH_TABLES: Final = 250
BATCH_BYTES: Final = 1_500_000

Follow = Callable[[Stored, ImportReport], None]
"""Called in each transaction, to queue and settle what was stored."""


def import_share(
    *,
    source: Import,
    pages: Iterable[Page | Problem],
    follow: Follow,
    share: int = 0,
    jobs: int = 1,
) -> Iterator[ImportReport]:
    """Store the blocks that no other share has, and report after each transaction."""
    blocks: deque[ImportBlock] = deque()
    batch: list[Prepared | Problem] = []
    current, tables, size = None, 0, 0
    for result in map_pages(prepare_page, _claimed(source, share, pages, blocks), jobs):
        block = blocks.popleft()
        if current and (block is not current or tables >= BATCH_TABLES or size >= BATCH_BYTES):
            yield _store(source, current, batch, follow)
            batch, tables, size = [], 0, 0
        current = block
        batch.append(result)
        if isinstance(result, Prepared):
            tables += len(result.tables)
            size += result.size
    if current:
        yield _store(source, current, batch, follow)
    Import.objects.filter(pk=source.pk).update(read_through=True)


def _claimed(
    source: Import, share: int, pages: Iterable[Page | Problem], blocks: deque[ImportBlock]
) -> Iterator[Page | Problem]:
    """This share's pages. The block of each is added to `blocks`."""
    for position, page in enumerate(pages):
        number, offset = divmod(position, BLOCK_PAGES)
        if offset == 0:
            block, _ = source.blocks.get_or_create(number=number, defaults={"share": share})
            start = block.done if block.share == share else BLOCK_PAGES
        if offset >= start:
            blocks.append(block)
            yield page


@transaction.atomic
def _store(
    source: Import, block: ImportBlock, batch: Sequence[Prepared | Problem], follow: Follow
) -> ImportReport:
    report = ImportReport()
    for result in batch:
        _count(result, report)
    pages = [result for result in batch if isinstance(result, Prepared)]
    stored = store_pages(project=source.project, pages=pages)
    report.new_tables, report.new_occurrences = stored.new_tables, stored.new_occurrences
    report.labels = stored.new_labels
    follow(stored, report)

    total = ImportReport(**block.report)
    total.add(report)
    block.report, block.done = asdict(total), block.done + len(batch)
    block.save(update_fields=["report", "done"])
    return report


def _count(result: Prepared | Problem, report: ImportReport) -> None:
    if isinstance(result, Problem):
        report.note(result)
        return
    for problem in result.problems:
        report.note(problem)
    empty = not (result.tables or result.problems)
    report.pages += bool(result.page) or empty
    report.pages_without_tables += empty
    report.found += len(result.tables)
    report.predictions += sum(found.origin == PREDICTED for found in result.tables)


def block_reports(source: Import) -> Iterator[ImportReport]:
    for report in source.blocks.order_by("number").values_list("report", flat=True).iterator(50):
        yield ImportReport(**report)


def _total(source: Import) -> ImportReport:
    total = ImportReport()
    for report in block_reports(source):
        total.add(report, LISTED)
    return total


def import_result(source: Import) -> dict[str, Any]:
    """The report as pages and the API show it; of an unfinished import, as far as it got."""
    report = ImportReport(**source.report) if source.report else _total(source)
    return {
        "import_id": source.pk,
        "complete": bool(source.report) and report.complete,
        "summary": " ".join(report.lines()),
        "repeats": report.repeats,
        "known": report.known,
        **asdict(report),
    }


def finish_import(source: Import) -> ImportReport:
    total = _total(source)
    source.report = asdict(total)
    source.save(update_fields=["report"])
    if total.new_occurrences:
        take_census(source.project)
    return total
