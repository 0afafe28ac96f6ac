"""Prepared pages, written to the database. What is there already is left as it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import orjson
from django.utils import timezone

from annotator.corpus.grouping import group_of, page_of
from annotator.corpus.occurrences import Sighting, store_occurrences
from annotator.corpus.preparing import Content, Found, KeptPage, Prepared, clean, digest_of
from annotator.models import Gold, ImportedLabel, Page, Project, Resource, Table, Words
from annotator.models.labelled import label_columns
from annotator.models.sql import chunks, insert_rows, select, time_value


@dataclass(frozen=True)
class Stored:
    tables: list[tuple[int, Found]]
    """Each table that was found, with the id of its content."""
    new_tables: int
    new_occurrences: int
    new_labels: int


def store_pages(*, project: Project, pages: Sequence[Prepared]) -> Stored:
    """Call it in a transaction."""
    # Two imports that add the same tables in different orders would deadlock on PostgreSQL.
    locked = Project.objects.select_for_update(no_key=True).filter(pk=project.pk)
    grouping = locked.values_list("grouping", flat=True).get()

    page_ids = _store_whole_pages(project, [page.page for page in pages if page.page])
    seen = [
        (found, page.page, _group(grouping, found, page.page))
        for page in pages
        for found in page.tables
    ]
    table_ids, new_tables = _store_tables(project, [(found, site) for found, _, site in seen])
    occurrences = [
        Sighting(
            table_ids[found.content.digest],
            page_ids[page.digest] if page else None,
            page.name if page else None,
            site,
            found.place,
        )
        for found, page, site in seen
    ]
    new_occurrences = store_occurrences(project, occurrences)

    tables = [(table_ids[found.content.digest], found) for found, _, _ in seen]
    return Stored(tables, new_tables, new_occurrences, _store_labels(tables))


def _group(grouping: str, found: Found, page: KeptPage | None) -> str:
    name = page.name if page else None
    given_id = orjson.loads(found.place.given_id)
    return group_of(grouping, found.site, page_of(found.place.url, name, given_id))


def _ids(model: type[Page | Table], project: Project, digests: Iterable[str]) -> dict[str, int]:
    query = f"SELECT digest, id FROM {model._meta.db_table} WHERE project_id = %s AND digest IN"
    ids: dict[str, int] = {}
    for chunk in chunks(digests):
        ids.update(select(f"{query} ({','.join(['%s'] * len(chunk))})", [project.pk, *chunk]))
    return ids


def _store_whole_pages(project: Project, pages: Sequence[KeptPage]) -> dict[str, int]:
    resources = dict(saved for page in pages for saved in page.resources.values())
    insert_rows(
        Resource,
        ("project_id", "digest", "media_type", "content"),
        [(project.pk, key, clean(one.media_type), one.content) for key, one in resources.items()],
    )
    texts = ("digest", "name", "url", "charset", "last_modified", "content")
    insert_rows(
        Page,
        ("project_id", "resources", *texts),
        [(project.pk, "{}", *[getattr(page, name) for name in texts]) for page in pages],
    )
    ids = _ids(Page, project, {page.digest for page in pages})

    # A page that first came alone gains its styles when it comes again with them.
    for page in pages:
        if page.resources:
            row = Page.objects.filter(pk=ids[page.digest])
            saved = {address: digest for address, (digest, _) in page.resources.items()}
            row.update(resources=saved | row.values_list("resources", flat=True).get())
    return ids


def _store_tables(
    project: Project, seen: Sequence[tuple[Found, str]]
) -> tuple[dict[str, int], int]:
    first: dict[str, tuple[Found, str]] = {}
    for found, site in seen:
        first.setdefault(found.content.digest, (found, site))

    unsampled = Table.Status.UNSAMPLED.value
    added = insert_rows(
        Table,
        ("project_id", "status", "disagreement", "site", *Content._fields),
        [(project.pk, unsampled, 0.0, site, *found.content) for found, site in first.values()],
    )
    ids = _ids(Table, project, first)
    if added:
        words = [(ids[digest], found.words) for digest, (found, _) in first.items()]
        insert_rows(Words, ("table_id", "text"), words)
    return ids, added


def _store_labels(tables: Sequence[tuple[int, Found]]) -> int:
    """A line that only repeats the project's own gold is no new evidence for it.

    Stored, it would keep that gold alive after its judges were excluded or their round superseded.
    """
    exported = Gold.objects.filter(pk__in=[pk for pk, found in tables if found.origin])
    own = {(gold.pk, gold.labels, gold.origin) for gold in exported}
    now = time_value(timezone.now())
    rows = []
    for table_id, found in tables:
        if found.labels and (table_id, found.labels, found.origin) not in own:
            said = tuple(label_columns(found.labels).values())
            assisted = found.origin == Gold.Origin.ASSISTED
            digest = digest_of(repr(said) + (found.origin if assisted else ""))
            rows.append((table_id, digest, found.origin, found.name, now, *said))
    columns = ("table_id", "digest", "origin", "source", "created", "genuine", "type", "roles")
    return insert_rows(ImportedLabel, columns, rows)
