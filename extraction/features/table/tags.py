"""The tags of a batch of tables, as flat arrays.

Scanning serialised markup with NumPy is many times faster than visiting each element. It is
sound because the serialiser closes every element and escapes each `<` and `>` that is text,
and scripts and style sheets are already cut out of the tree.
"""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from turbohtml import Element

from extraction.features.table.groups import Array, Groups, starts

COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)


class Tag(IntEnum):
    OTHER = 0
    TABLE = 1
    ROW = 2
    TD = 3
    TH = 4
    HEAD = 5
    LINK = 6
    IMAGE = 7
    CONTROL = 8
    BOLD = 9
    BREAK = 10
    BLOCK = 11
    LIST = 12
    HEADING = 13
    RULE = 14
    FONT = 15


NAMES = {
    Tag.TABLE: "table",
    Tag.ROW: "tr",
    Tag.TD: "td",
    Tag.TH: "th",
    Tag.HEAD: "thead caption",
    Tag.LINK: "a",
    Tag.IMAGE: "img svg object embed iframe video",
    Tag.CONTROL: "input select textarea button",
    Tag.BOLD: "b strong",
    Tag.BREAK: "br",
    Tag.BLOCK: "p div center blockquote pre",
    Tag.LIST: "li dd",
    Tag.HEADING: "h1 h2 h3 h4 h5 h6",
    Tag.RULE: "hr",
    Tag.FONT: "font span small big i em u",
}

SYMBOLS = b" abcdefghijklmnopqrstuvwxyz123456/"
SYMBOL_OF_BYTE = np.zeros(256, dtype=np.intp)
SYMBOL_OF_BYTE[list(SYMBOLS)] = range(len(SYMBOLS))


def _tags_by_initials() -> Array:
    """Three characters tell these names apart. Symbol 0 is whatever ends a name."""
    tags = np.zeros((len(SYMBOLS),) * 3, dtype=np.intp)
    for tag, names in NAMES.items():
        for name in names.encode().split():
            tags[tuple(SYMBOLS.index(letter) for letter in (name + b" ")[:3])] = tag
    return tags


TAG_OF_INITIALS = _tags_by_initials()


def serialise(table: Element) -> bytes:
    return COMMENT.sub(b"", table.encode()).replace(b"&nbsp;", b" ")


class Tags:
    """Arrays with an item for each start tag. Every piece of markup must begin with `<table`."""

    def __init__(self, markups: Sequence[bytes]) -> None:
        self.markup = b"".join([*markups, b"<>  "])
        self._bytes = data = np.frombuffer(self.markup, np.uint8)
        opens = np.flatnonzero(data == ord("<"))
        is_start = data[opens + 1] != ord("/")
        is_start[-1] = False
        self._start = start = opens[is_start]

        self.tag = TAG_OF_INITIALS[tuple(SYMBOL_OF_BYTE[data[start + n]] for n in (1, 2, 3))]
        lengths = np.fromiter(map(len, markups), np.intp, len(markups))
        firsts = np.searchsorted(start, starts(lengths))
        self.tables = Groups.of_sizes(np.diff(firsts, append=len(start)))

        # Each run of text goes to the start tag before it, which lies in the same cell.
        edges = np.empty(2 * len(opens), dtype=np.intp)
        closes = np.flatnonzero(data == ord(">"))
        edges[::2] = opens
        edges[1::2] = np.minimum(closes[np.searchsorted(closes, opens)], np.roll(opens, -1))
        edges[-1] = opens[-1]
        inked = (data.view(np.int8) > ord(" ")) | (data >= 0xC0)
        runs = np.maximum(np.add.reduceat(inked, edges, dtype=np.int32)[1::2] - 1, 0)
        runs[-1] = 0
        each = np.flatnonzero(is_start)
        self.text = np.add.reduceat(runs, each)
        """Characters other than white space, up to the next start tag."""

        # Links do not nest, so text is linked if the last link tag before it opened one.
        initial = np.where(is_start, opens + 1, opens + 2)
        link_tag = (data[initial] == ord("a")) & (SYMBOL_OF_BYTE[data[initial + 1]] == 0)
        link_tag[each[firsts]] = True
        last = np.maximum.accumulate(np.where(link_tag, np.arange(len(opens)), 0))
        self.linked_text = np.add.reduceat(runs * (data[opens[last] + 1] == ord("a")), each)

        self._equals = np.flatnonzero(data == ord("="))
        self._equals = self._equals[data[self._equals + 1] == ord('"')]
        eights = np.ndarray(max(len(data) - 7, 0), ">u8", self.markup, strides=(1,))
        self._attributes = eights[np.maximum(self._equals - 5, 0)].astype(np.uint64)

    def having(self, attribute: bytes, initial: bytes = b"") -> Array:
        """Whether each tag has the attribute, with a value that starts with `initial` if given."""
        wanted = (b" " + attribute)[-5:] + b'="' + initial
        found = self._attributes >> np.uint64(0 if initial else 8)
        found &= np.uint64(256 ** len(wanted) - 1)
        places = self._equals[found == int.from_bytes(wanted)]
        having = np.zeros(len(self.tag), dtype=bool)
        having[np.searchsorted(self._start, places) - 1] = True
        return having
