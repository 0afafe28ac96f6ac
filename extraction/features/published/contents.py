"""What each slot holds, and the whole-table statistics of Wang and Hu, which Dresden shares."""

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from extraction.features.table.groups import Array, ratio
from extraction.tables.table import Table

MAX_ROWS = 200
MAX_COLUMNS = 50
LETTER = re.compile(r"[^\W\d_]")
DIGIT = re.compile(r"\d")
CONTROLS = frozenset(["form", "input", "select", "textarea", "button"])


class Kind(IntEnum):
    IMAGE = 0
    FORM = 1
    LINK = 2
    ALPHABETIC = 3
    DIGITS = 4
    EMPTY = 5
    OTHER = 6


@dataclass(frozen=True)
class Contents:
    """The lists and arrays all have the shape of the grid's top left part, at least one slot."""

    texts: list[list[str]]
    tags: list[list[set[str]]]
    """Of the cell and of the elements in it."""
    kinds: Array
    lengths: Array
    anchors: Array
    """Whether a cell starts in the slot."""


def read_contents(table: Table) -> Contents:
    width = table.grid.shape[1]
    texts = [row[:MAX_COLUMNS] for row in table.grid.rows[:MAX_ROWS] if row] or [[""]]
    shape = len(texts), len(texts[0])
    tags: list[list[set[str]]] = [[set() for _ in row] for row in texts]
    anchors = np.zeros(shape, dtype=bool)

    seen = {}
    for row, column in np.ndindex(shape if width else (0, 0)):
        cell = table.cells[row * width + column]
        if cell is not None:
            if cell not in seen:
                seen[cell] = {cell.tag, *(inner.tag for inner in cell.find_all(limit=100))}
                anchors[row, column] = True
            tags[row][column] = seen[cell]

    kinds = [list(map(_kind, *pair, strict=True)) for pair in zip(texts, tags, strict=True)]
    lengths = [list(map(len, row)) for row in texts]
    return Contents(texts, tags, np.array(kinds), np.array(lengths, dtype=float), anchors)


def global_features(contents: Contents) -> list[float]:
    """Seven of layout, then eight of content type."""
    anchors, lengths, kinds = contents.anchors, contents.lengths, contents.kinds
    in_rows, in_columns = anchors.sum(axis=1), anchors.sum(axis=0)
    return [
        *(in_rows.mean(), in_rows.std(), in_columns.mean(), in_columns.std()),
        *(lengths.mean(), lengths.std()),
        max(_length_consistency(lengths), _length_consistency(lengths.T)),
        *np.bincount(kinds.ravel(), minlength=len(Kind)) / kinds.size,
        max(_kind_consistency(kinds), _kind_consistency(kinds.T)),
    ]


def _kind(text: str, tags: set[str]) -> Kind:
    if not CONTROLS.isdisjoint(tags):
        return Kind.FORM
    if "a" in tags:
        return Kind.LINK
    if "img" in tags:
        return Kind.IMAGE
    letters, digits = len(LETTER.findall(text, 0, 200)), len(DIGIT.findall(text, 0, 200))
    if letters or digits:
        return Kind.ALPHABETIC if letters > digits else Kind.DIGITS
    return Kind.OTHER if text else Kind.EMPTY


def _length_consistency(lines: Array) -> float:
    """A cell adds up to a half for a length near its line's mean, and takes as much if far off."""
    means = lines.mean(axis=1, keepdims=True)
    return float((0.5 - np.minimum(ratio(abs(lines - means), means), 1)).sum(axis=1).mean())


def _kind_consistency(lines: Array) -> float:
    """A cell adds one if it is of its line's commonest kind, and takes one if not."""
    commonest = (lines[:, :, None] == np.arange(len(Kind))).sum(axis=1).max(axis=1)
    return float((2 * commonest - lines.shape[1]).mean())
