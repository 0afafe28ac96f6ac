"""Tables for tests and benchmarks."""

import random

from django.db import transaction

from annotator.corpus.preparing import Content, Found, Place, Prepared, digest_of, dump, words_of
from annotator.corpus.storing import store_pages
from annotator.models import Occurrence
from annotator.models.sql import chunks
from annotator.workflows.importing import import_pages
from extraction.grid import Grid
from extraction.sources.gold_jsonl import read_line
from extraction.sources.markup import grid_markup
from extraction.sources.page import Page

TOWNS = ["Aberdeen", "Bergen", "Cádiz", "Dover", "Emden", "Faro", "Genoa", "Hull", "Izmir", "Kiel"]


def numbered_rows(number, height=3, width=3):
    """A header row above values. No two numbers give the same rows."""
    chance = random.Random(number)
    rows = [["Port", *[f"{2000 + column}" for column in range(1, width)]][:width]]
    for _ in range(1, height):
        rows.append([chance.choice(TOWNS), *[str(chance.randrange(9999)) for _ in range(1, width)]])
    rows[-1][-1] = f"no. {number}"
    return rows


def numbered_markup(number, height=3, width=3):
    return grid_markup(Grid(numbered_rows(number, height, width)))


def add_tables(project, tables=1, *, queue=True):
    """Import tables, and give a `Table` row for each, in order.

    `tables` is a count of 3 x 3 tables, or a list of markups and gold lines (dictionaries, which
    get markup if they have none). Each has a site of its own unless its line names one.
    """
    first = project.occurrences.count()
    lines = [{}] * tables if isinstance(tables, int) else tables
    pages = []
    for number, given in enumerate(lines, first):
        line = {"html": given} if isinstance(given, str) else given
        made = {"id": f"t{number}", "site": f"site{number}.example"}
        if "grid" not in line:
            made["html"] = numbered_markup(number)
        entry, _, html = read_line(made | line)[:3]
        pages.append(Page(f"tables.jsonl:{number}", html, entries=(entry,), bare=True))

    last = Occurrence.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    report = import_pages(project=project, pages=pages, names=["tables.jsonl"], queue=queue)
    assert not report.failures, report.failures
    added = project.occurrences.filter(pk__gt=last).select_related("table").order_by("pk")
    return [occurrence.table for occurrence in added]


def add_many_tables(project, count, *, height=3, width=3, sites=500, labels=None):
    """Store tables without parsing, and give their ids. They are in no round."""
    first = project.occurrences.count()
    ids = []
    for numbers in chunks(range(first, first + count), 5000):
        found = [_found(number, height, width, sites, labels) for number in numbers]
        with transaction.atomic():
            stored = store_pages(project=project, pages=[Prepared(tables=found)])
        ids += [pk for pk, _ in stored.tables]
    return ids


def _found(number, height, width, sites, labels):
    rows = numbered_rows(number, height, width)
    html, site = grid_markup(Grid(rows)), f"site{number % sites}.example"
    digest = digest_of(html, dump(rows), "[]")
    return Found(
        name=f"tables.jsonl:{number}",
        content=Content(digest, "en", True, height, width, "[]", dump(rows), html),
        place=Place(digest, digest, 0, dump(f"t{number}"), f"https://{site}/{number}", "{}", "{}"),
        site=site,
        words=" ".join(words_of(" ".join(map(" ".join, rows)))),
        labels=labels,
        origin="",
        answers=(),
    )
