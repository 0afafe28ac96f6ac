"""How a table compares with the tables around it.

Pages repeat one small table as a box for each story or product, and split one real table into a
table for its header and another for its body.
"""

import zlib
from collections.abc import Sequence

import numpy as np

from extraction.features.table.groups import Array, Columns, ratio
from extraction.features.table.markup import markup_features
from extraction.features.table.tags import Tags, serialise
from extraction.tables.table import Table

REACH = 8
"""So many tables on each side count as neighbours."""
BLANK = b"<table></table>"
COMPARED = ("row tags", "widest row", "characters", "linked characters", "cells with bold tags")


def markup_with_neighbours(tables: Sequence[Table], frames: Array) -> Columns:
    """The tables' markup features, and how those compare with their leaf neighbours'.

    The markup of `frames` is not read: it is mostly that of the tables within.
    """
    markups, around = _neighbourhoods(tables)
    own = around[:, REACH].copy()
    for place in np.flatnonzero((own == 0) & ~frames).tolist():
        own[place] = len(markups)
        markups.append(serialise(tables[place].element))

    features = markup_features(Tags(markups))
    start_tags = np.array([zlib.crc32(markup[: markup.index(b">")]) for markup in markups])
    around = np.delete(around, REACH, axis=1)
    compared = _compare(features, start_tags, own, around)
    return {name: column[own] for name, column in features.items()} | compared


def _neighbourhoods(tables: Sequence[Table]) -> tuple[list[bytes], Array]:
    """The markup of each leaf table in reach, and each table's neighbourhood as places in that.

    Place 0 is a blank. It stands for tables that are no leaves, and for those beyond the page.
    """
    markups = [BLANK]
    places: list[int] = []
    firsts, page, start, end = [], None, 0, 0
    for table in tables:
        first, elements = table.index - REACH, table.parsed.tables
        # Tables mostly come in their page's order, and then each adds only one new neighbour.
        if table.parsed is not page or not start <= first <= end:
            page, start, end = table.parsed, first, first
        while end <= table.index + REACH:
            if 0 <= end < len(elements) and elements[end].find("table") is None:
                places.append(len(markups))
                markups.append(serialise(elements[end]))
            else:
                places.append(0)
            end += 1
        firsts.append(len(places) - (end - first))

    window = np.array(firsts, dtype=np.intp)[:, None] + np.arange(2 * REACH + 1)
    return markups, np.array(places, dtype=np.intp)[window]


def _compare(features: Columns, start_tags: Array, own: Array, around: Array) -> Columns:
    def same(column: Array) -> Array:
        return np.asarray((around > 0) & (column[around] == column[own, None]))

    rows, characters = features["row tags"], features["characters"]
    as_wide = same(features["widest row"])
    alike = as_wide & same(start_tags)
    twins = alike & same(features["cell tags"])
    compared = {
        "tables alike nearby": alike.sum(axis=1),
        "twins nearby": twins.sum(axis=1),
        "rows of tables alike nearby": (rows[around] * alike).sum(axis=1),
        "share of the text nearby": ratio(
            characters[own], characters[own] + characters[around].sum(axis=1)
        ),
        "longest table nearby": rows[around].max(axis=1),
    }
    for side, place in (("previous", REACH - 1), ("next", REACH)):
        compared[f"{side} table is as wide"] = as_wide[:, place]
        compared[f"{side} table is alike"] = alike[:, place]
        for name in COMPARED:
            compared[f"{side} table's {name}"] = features[name][around[:, place]]
    return compared
