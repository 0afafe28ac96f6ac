"""The data that is embedded in a project's pages."""

from collections import Counter
from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any, Final

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from annotator.jobs.progress import storable
from annotator.models import Project, StoredReport
from extraction.pipeline.extract_rdf import page_quads
from extraction.records.embedded.counts import Counts
from extraction.sources.page import Page, Problem
from extraction.tables.isolation import map_pages

NAME: Final = "embedded"
MOST_KEPT: Final = 1000
"""Of types, sites and problems."""


def embedded_report(project: Project) -> StoredReport | None:
    return StoredReport.objects.filter(project=project, name=NAME).first()


def embedded_counts(project: Project) -> dict[str, Any]:
    """All zero until the pages are `read`."""
    if report := embedded_report(project):
        return {"read": report.created, **report.content}
    return {"read": None, "problems": [], **_content(Counts())}


def open_quads(report: StoredReport) -> IO[bytes]:
    return default_storage.open(report.content["file"])


def read_project_pages(*, project: Project, step: Callable[[int], object]) -> Counts:
    """Keep the pages' N-Quads and their counts, in place of the earlier ones."""
    counts, problems = Counts(), []
    with TemporaryFile() as file:
        for done, found in enumerate(map_pages(page_quads, _pages(project)), 1):
            if isinstance(found, Problem):
                problems.append(storable(str(found)))
            else:
                counts.add(found)
                file.write(found.quads)
            step(done)
        name = default_storage.save(f"projects/{project.pk}/embedded.nq", File(file))

    earlier = embedded_report(project)
    content = _content(counts) | {"file": name, "problems": problems[:MOST_KEPT]}
    columns = {"content": content, "created": timezone.now()}
    StoredReport.objects.update_or_create(project=project, name=NAME, defaults=columns)
    if earlier and earlier.content["file"] != name:
        default_storage.delete(earlier.content["file"])
    return counts


def _pages(project: Project) -> Iterator[Page]:
    # A query for each page, since an open cursor would block the job's own writes on SQLite.
    for pk in list(project.pages.order_by("pk").values_list("pk", flat=True)):
        page = project.pages.get(pk=pk)
        yield Page(page.name, bytes(page.content), page.url or None, page.charset or None)


def _content(counts: Counts) -> dict[str, Any]:
    def listed(counter: Counter[str]) -> list[dict[str, Any]]:
        return [{"name": name, "count": count} for name, count in counter.most_common(MOST_KEPT)]

    formats = [
        {
            "name": name,
            "pages": counts.pages_by_format[name],
            "triples": counts.triples_by_format[name],
            "unreadable": counts.unreadable_by_format[name],
        }
        for name in sorted({*counts.pages_by_format, *counts.unreadable_by_format})
    ]
    return {
        "pages": counts.pages,
        "pages_with_data": counts.pages_with_data,
        "formats": formats,
        "types": listed(counts.things_by_type),
        "sites": listed(counts.triples_by_site),
    }
