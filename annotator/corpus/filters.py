"""Choosing tables: for browsing, and as the population of a sample."""

from dataclasses import asdict, dataclass
from typing import Any, Final

from django.db.models import QuerySet

from annotator.corpus.preparing import PAGE_MARK, words_of
from annotator.models import Project, Table
from extraction.labels import TYPES

LABELS: Final = ("genuine", "layout", *TYPES)
MOST_WORDS: Final = 10


@dataclass(frozen=True)
class TableFilter:
    """What is empty does not narrow the choice."""

    search: str = ""
    """Each word must occur in the grid, also as a part of a word and in any letter case."""
    site: str = ""
    status: str = ""
    label: str = ""
    language: str = ""
    leaf: bool | None = None
    min_rows: int | None = None
    max_rows: int | None = None
    min_columns: int | None = None
    max_columns: int | None = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value not in ("", None)}


_LOOKUPS: Final = {
    "status": "status",
    "language": "language",
    "leaf": "leaf",
    "min_rows": "height__gte",
    "max_rows": "height__lte",
    "min_columns": "width__gte",
    "max_columns": "width__lte",
}


def matching_tables(project: Project, wanted: TableFilter) -> QuerySet[Table]:
    given = wanted.given()
    tables = project.tables.filter(**{_LOOKUPS[n]: given[n] for n in given if n in _LOOKUPS})
    for word in words_of(wanted.search)[:MOST_WORDS]:
        tables = tables.filter(words__text__contains=word)
    if wanted.site:
        on_site = project.occurrences.filter(site=wanted.site)
        if project.grouping == Project.Grouping.PAGE:
            on_site |= project.occurrences.filter(site__startswith=wanted.site + PAGE_MARK)
        tables = tables.filter(pk__in=on_site.values("table"))
    if wanted.label in TYPES:
        tables = tables.filter(gold__type=wanted.label)
    elif wanted.label:
        tables = tables.filter(gold__genuine=wanted.label == "genuine")
    return tables


def describe_filter(given: dict[str, Any]) -> str:
    """In words, for the data card and the list of samples."""
    phrases = {
        "search": "containing “{}”",
        "site": "on {}",
        "status": "with the status {}",
        "label": "labelled {}",
        "language": "in the language {}",
        "leaf": "leaf tables" if given.get("leaf") else "tables that hold others",
        "min_rows": "at least {} rows",
        "max_rows": "at most {} rows",
        "min_columns": "at least {} columns",
        "max_columns": "at most {} columns",
    }
    parts = [phrase.format(given[name]) for name, phrase in phrases.items() if name in given]
    return ", ".join(parts) or "all tables"
