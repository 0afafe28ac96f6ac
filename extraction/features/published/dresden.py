"""The features of the Dresden and Web Data Commons extractor (Eberius et al. 2015)."""

import re
from collections.abc import Sequence

import numpy as np

from extraction.features.published.contents import Contents, global_features, read_contents
from extraction.features.table.groups import Array
from extraction.tables.table import Table

TAGS = ["th", "a", "img", "input", "select", "font b i u strong em", "br", "ul ol"]
TAG_SETS = [frozenset(names.split()) for names in TAGS]
PATTERNS = [re.compile(p) for p in (":", ",", r"[()\[\]]", r"\d", r"^[\d\s.,+-]+$", ".")]
LINES = (0, 1, -1)
"""The rows and the columns that have local features."""


def dresden_rows(tables: Sequence[Table]) -> Array:
    """A row for each table: its rows, its columns, whether it is a leaf, and then the rest."""
    rows = [[*table.grid.shape, table.leaf, *_features(read_contents(table))] for table in tables]
    return np.array(rows, dtype=np.float32)


def _features(contents: Contents) -> list[float]:
    height, width = contents.kinds.shape
    features = global_features(contents)
    for line in LINES:
        features += _local(contents, [(min(line, height - 1), c) for c in range(width)])
        features += _local(contents, [(r, min(line, width - 1)) for r in range(height)])
    return features


def _local(contents: Contents, slots: list[tuple[int, int]]) -> list[float]:
    texts = [contents.texts[row][column] for row, column in slots]
    tags = [contents.tags[row][column] for row, column in slots]
    mean = sum(map(len, texts)) / len(slots)
    totals = [
        sum((len(text) - mean) ** 2 for text in texts),
        sum(not contents.anchors[slot] for slot in slots),
        *(len(slots) - sum(map(names.isdisjoint, tags)) for names in TAG_SETS),
        *(sum(map(bool, map(pattern.search, texts))) for pattern in PATTERNS),
    ]
    return [mean, *(total / len(slots) for total in totals)]
