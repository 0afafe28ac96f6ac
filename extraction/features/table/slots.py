"""The cells with text of a batch of grids, as flat arrays."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import chain

import numpy as np

from extraction.features.table.groups import Array, Groups, starts
from extraction.grid import Grid

# A table shows what it is well within these, and they bound the cost of a huge one.
MAX_ROWS = 40
MAX_COLUMNS = 24
MAX_CHARACTERS = 48


class Character(IntEnum):
    SYMBOL = 0
    LETTER = 1
    CAPITAL = 2
    DIGIT = 3
    SPACE = 4
    COLON = 5
    STOP = 6
    PUNCTUATION = 7


class Content(IntEnum):
    MARK = 0
    NUMBER = 1
    MIXED = 2
    WORDS = 3
    PROSE = 4


@cache
def character_classes() -> Array:
    """The class of each code point of the basic plane."""
    by_category = {"Lu": Character.CAPITAL, "Nd": Character.DIGIT, "Zs": Character.SPACE}
    by_category |= dict.fromkeys(["Ll", "Lt", "Lm", "Lo", "Mn", "Mc"], Character.LETTER)
    by_category |= dict.fromkeys(["Pd", "Ps", "Pe", "Pi", "Pf", "Po"], Character.PUNCTUATION)
    # Between these two lie only ideographs and Hangul, near enough.
    classes = np.full(0x10000, Character.LETTER, dtype=np.uint8)
    for code in chain(range(0x3400), range(0xFE00, 0x10000)):
        classes[code] = by_category.get(unicodedata.category(chr(code)), Character.SYMBOL)
    classes[[ord(mark) for mark in ":："]] = Character.COLON
    classes[[ord(mark) for mark in ".!?。"]] = Character.STOP
    return classes


class Slots:
    """Arrays with an item for each cell that has text, table by table and row by row.

    A spanning cell counts once, in its top left slot.
    """

    def __init__(self, grids: Sequence[Grid]) -> None:
        shapes = np.array([grid.shape for grid in grids], dtype=np.intp).reshape(-1, 2)
        self.heights, self.widths = np.minimum(shapes, (MAX_ROWS, MAX_COLUMNS)).T
        self.full_heights, self.full_widths = shapes.T

        every_text = list(chain.from_iterable(map(_texts, grids)))
        every_slot = Groups.of_sizes(self.heights * self.widths)
        lengths = np.fromiter(map(len, every_text), np.intp, len(every_text))
        filled = np.flatnonzero(lengths)

        self.tables = every_slot.where(filled)
        table = self.tables.ids
        self.row, self.column = np.divmod(every_slot.places[filled], self.widths[table])
        self.rows = Groups(starts(self.heights)[table] + self.row, int(self.heights.sum()))
        self.columns = Groups(starts(self.widths)[table] + self.column, int(self.widths.sum()))
        self.rows_of_tables = Groups.of_sizes(self.heights)
        self.columns_of_tables = Groups.of_sizes(self.widths)

        self.length = lengths[filled]
        self._read([text[:MAX_CHARACTERS] for text in every_text if text])

    def _read(self, texts: list[str]) -> None:
        self.read_length = np.minimum(self.length, MAX_CHARACTERS)
        encoded = "".join(texts).encode("utf-32-le", "surrogatepass")
        self.codes = np.frombuffer(encoded, np.uint32)
        self.classes = character_classes().take(self.codes, mode="clip")
        self.characters = Groups.of_sizes(self.read_length)
        self.counts = self.characters.tally(self.classes, len(Character))
        self.start = starts(self.read_length)
        self.first = self.classes[self.start]
        whole = self.length <= MAX_CHARACTERS
        self.last = np.where(whole, self.classes[self.start + self.read_length - 1], 0)

        digits = self.counts[Character.DIGIT]
        letters = self.counts[Character.LETTER] + self.counts[Character.CAPITAL]
        self.content = np.select(
            [~whole, digits + letters == 0, digits >= letters, digits > 0],
            [Content.PROSE, Content.MARK, Content.NUMBER, Content.MIXED],
            Content.WORDS,
        )


def _texts(grid: Grid) -> list[str]:
    rows = grid.rows[:MAX_ROWS]
    width = grid.shape[1]
    if width > MAX_COLUMNS:
        rows, width = [row[:MAX_COLUMNS] for row in rows], MAX_COLUMNS
    texts = list(chain.from_iterable(rows))

    for row, column, height, breadth in grid.spans:
        anchor = row * width + column
        if row < MAX_ROWS and column < width and (text := texts[anchor]):
            blank = [""] * min(breadth, width - column)
            for start in range(anchor, min(anchor + height * width, len(texts)), width):
                texts[start : start + len(blank)] = blank
            texts[anchor] = text
    return texts
