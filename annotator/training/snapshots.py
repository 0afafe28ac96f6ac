"""The gold as it stood when a run began. Grids never change, so a table's id stands for it."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import F, QuerySet

from annotator.corpus.splits import TEST, split_of
from annotator.models import Gold, Occurrence, Project, Run
from extraction.labels import LABEL, VALUE


@dataclass(frozen=True, slots=True)
class Example:
    """One gold table, for one task."""

    table: int
    target: Any
    """The verdict, or the roles."""
    sites: list[str]
    """Every site that has the table. The first is the one that it was read from."""
    test_sites: int
    assisted: bool
    representative: bool
    type: str
    slots: int

    @property
    def trains(self) -> bool:
        return not self.test_sites

    @property
    def tests(self) -> bool:
        """A duplicate that spans splits neither trains nor tests."""
        return self.test_sites == len(self.sites)


def gold_for(project: Project, task: str) -> QuerySet[Gold]:
    if task == Run.Task.GENUINE:
        return project.gold.filter(genuine__isnull=False)
    return project.gold.exclude(roles="")


def take_snapshot(project: Project, task: str) -> list[Example]:
    gold = gold_for(project, task)
    elsewhere = defaultdict(set)
    duplicates = Occurrence.objects.filter(table__in=gold.values("table"))
    for table, site in duplicates.exclude(site=F("table__site")).values_list("table", "site"):
        elsewhere[table].add(site)

    rows = gold.order_by("table").values_list(
        *("table", task, "table__site", "origin", "representative", "type"),
        F("table__height") * F("table__width"),
    )
    examples = []
    for table, target, site, origin, representative, kind, slots in rows:
        if task == Run.Task.GENUINE or LABEL in target or VALUE in target:
            sites = [site, *sorted(elsewhere.get(table, ()))]
            test_sites = sum(split_of(site) == TEST for site in sites)
            assisted = origin == Gold.Origin.ASSISTED
            examples.append(
                Example(table, target, sites, test_sites, assisted, representative, kind, slots)
            )
    return examples


def snapshot_bytes(examples: list[Example]) -> bytes:
    return gzip.compress(orjson.dumps(examples), compresslevel=3, mtime=0)


def read_snapshot(run: Run) -> list[Example]:
    with run.snapshot.open("rb") as file:
        return [Example(**fields) for fields in orjson.loads(gzip.decompress(file.read()))]


def sites_seen(examples: list[Example]) -> set[str]:
    """The sites that a model knows after it is trained on a snapshot."""
    return {site for example in examples if example.trains for site in example.sites}
