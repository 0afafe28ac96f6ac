"""Gold files, read for learning."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from extraction.errors import InputError
from extraction.pipeline.tasks import Task
from extraction.sources.gold_jsonl import PREDICTED
from extraction.sources.page import Problem
from extraction.sources.reading import read_pages
from extraction.tables.reading import read_tables
from extraction.tables.table import Table

PROBLEMS_SHOWN = 10


@dataclass(frozen=True)
class Gold:
    """The tables that have gold for one task, and that gold."""

    tables: list[Table]
    targets: list[Any]

    @property
    def sites(self) -> list[str]:
        return [table.site for table in self.tables]

    @property
    def assisted(self) -> list[bool]:
        """Gold that was made with a model's help may train a model, but not score one."""
        return [bool(table.entry and table.entry.origin == "assisted") for table in self.tables]


def read_gold(paths: Iterable[str | Path], task: Task) -> Gold:
    """Raises `InputError` for any line that cannot be read, since the gold would be partial."""
    paths = list(paths)
    gold, problems = Gold([], []), []
    for found in _tables(paths):
        if isinstance(found, Problem):
            problems += [str(found)] if found.fatal else []
        elif found.entry and found.labels and found.entry.origin != PREDICTED:
            target = task.target(found.labels)
            if target is not None:
                gold.tables.append(found)
                gold.targets.append(target)

    if problems:
        more = len(problems) - PROBLEMS_SHOWN
        lines = problems[:PROBLEMS_SHOWN] + [f"... and {more} more."] * (more > 0)
        raise InputError("\n".join(["The gold cannot be read in full.", *lines]))
    if not gold.tables:
        raise InputError(
            f"No table in {', '.join(map(str, paths))} has {task.wanted}. "
            "Give gold JSONL, as `tablegold export` writes it; predictions are not gold."
        )
    return gold


def _tables(paths: list[str | Path]) -> Iterator[Table | Problem]:
    for page in read_pages(paths):
        if isinstance(page, Problem):
            yield page
        elif page.entries:
            yield from read_tables(page)
