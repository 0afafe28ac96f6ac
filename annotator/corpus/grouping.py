"""What no split may divide: a site or, for a corpus from one site, a page."""

from django.db import connection, transaction

from annotator.corpus.census import take_census
from annotator.corpus.preparing import PAGE_MARK, short_site
from annotator.models import Occurrence, Project
from annotator.models.sql import chunks
from extraction.errors import TablegoldError


def group_of(grouping: str, site: str, page: str) -> str:
    """`page` is its URL or name. A group that an export has named keeps that name."""
    if grouping == Project.Grouping.SITE or PAGE_MARK in site or site == page:
        return site
    return short_site(f"{site}{PAGE_MARK}{page}")


def regroup(*, project: Project, grouping: str, despite_releases: bool = False) -> None:
    """This moves tables between splits. If it is cut short, calling it again completes it."""
    if grouping != project.grouping and not despite_releases and project.releases.exists():
        raise TablegoldError(
            "The project has releases, and another grouping would give later ones other splits. "
            "Confirm the change on the Statistics page."
        )
    project.grouping = grouping
    project.save(update_fields=["grouping"])

    seen: set[int] = set()
    for ids in chunks(list(project.occurrences.order_by("pk").values_list("pk", flat=True))):
        columns = ("pk", "table", "site", "url", "page__name", "given_id")
        occurrences, tables = [], []
        rows = Occurrence.objects.filter(pk__in=ids).order_by("pk").values_list(*columns)
        for pk, table_id, site, url, page, given_id in rows:
            if grouping == Project.Grouping.SITE:
                site = site.partition(PAGE_MARK)[0]
            group = group_of(grouping, site, page_of(url, page, given_id))
            occurrences.append((group, pk))
            if table_id not in seen:
                seen.add(table_id)
                tables.append((group, table_id))
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE annotator_occurrence SET site = %s WHERE id = %s", occurrences
            )
            cursor.executemany("UPDATE annotator_table SET site = %s WHERE id = %s", tables)
    take_census(project)


def page_of(url: str, name: str | None, given_id: object) -> str:
    """A table with neither a URL nor a page is a page of its own."""
    return url or name or str(given_id).rpartition("#")[0] or str(given_id)
