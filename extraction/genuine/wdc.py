"""The Web Data Commons and Dresden pipeline: filters, a random forest, and rules for structure."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from extraction.features.published.dresden import dresden_rows
from extraction.features.table.groups import Array
from extraction.genuine.estimator import VerdictEstimator
from extraction.genuine.trees import Trees
from extraction.grid import Grid
from extraction.tables.table import Table

ROWS_COMPARED = 10


class Wdc(VerdictEstimator):
    """Tables that are too small, or hold other tables, are layout. A forest judges the rest."""

    def __init__(self, min_rows: int = 3, min_columns: int = 2, seed: int = 0) -> None:
        self.min_rows = min_rows
        self.min_columns = min_columns
        self.seed = seed

    def features(self, tables: Sequence[Table]) -> Array:
        return dresden_rows(tables)

    def _passes(self, rows: Array) -> Array:
        return np.asarray((rows[:, :3] >= (self.min_rows, self.min_columns, 1)).all(axis=1))

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        passed = self._passes(rows)
        if len(set(genuine[passed])) == 2:  # In a small set, the filters may leave only one class.
            rows, genuine = rows[passed], genuine[passed]
        forest = RandomForestClassifier(100, random_state=self.seed).fit(rows, genuine)
        self.trees_ = Trees.from_forest(forest.estimators_)

    def _probability(self, rows: Array) -> Array:
        return np.asarray(self._passes(rows) * self.trees_.predict(rows))


def orientation(grid: Grid) -> str:
    """`horizontal` if cells' lengths vary less down the columns than along the rows."""
    if not all(grid.shape):
        return "horizontal"
    lengths = np.array([list(map(len, row)) for row in grid.rows])
    return "horizontal" if lengths.std(axis=0).mean() < lengths.std(axis=1).mean() else "vertical"


def header_line(grid: Grid) -> int | None:
    """The header row, or in a vertical table the header column; `None` if there is none.

    It is the first line of two or more texts, if its content patterns stand out from the next
    lines' more than those do from each other.
    """
    lines = grid.rows if orientation(grid) == "horizontal" else list(zip(*grid.rows, strict=True))
    first = next((n for n, line in enumerate(lines) if len(set(line) - {""}) > 1), len(lines))
    patterns = [list(map(content_pattern, line)) for line in lines[first : first + ROWS_COMPARED]]
    if len(patterns) < 2:
        return None

    matrix = np.array(patterns)
    top, *others = [(matrix != line).mean() for line in matrix]
    return first if top > np.median(others) or (len(patterns) == 2 and top > 0) else None


def content_pattern(text: str) -> str:
    """Runs of letters (A), digits (D), punctuation (P) and special characters (S)."""
    classes = (
        "A" if char.isalpha() else "D" if char.isdigit() else "P" if char in ".,:;!?'\"()-" else "S"
        for char in text[:100].replace(" ", "")
    )
    return "".join(name for name, _ in groupby(classes))
