"""What a table's markup says about it: links, images, controls, emphasis and their regularity."""

import numpy as np

from extraction.features.table.groups import Array, Columns, Groups, ratio
from extraction.features.table.tags import Tag, Tags

COUNTED = [tag for tag in Tag if tag not in (Tag.OTHER, Tag.TABLE, Tag.ROW, Tag.TD)]


class MarkupCells:
    """Arrays with an item for each `td` and `th`, as they are written, not as they are laid out."""

    def __init__(self, tags: Tags) -> None:
        is_cell = (tags.tag == Tag.TD) | (tags.tag == Tag.TH)
        is_row = (tags.tag == Tag.ROW) | (tags.tag == Tag.TABLE)
        # Each cell, row and table tag begins a stretch of tags; those of cells are kept.
        begins = is_cell | is_row
        stretches = Groups(np.cumsum(begins) - 1, int(begins.sum()))
        kept = is_cell[begins]

        self.place = np.flatnonzero(is_cell)
        self.tables = tags.tables.where(self.place)
        self.rows = Groups(np.cumsum(is_row)[self.place] - 1, int(is_row.sum()))
        self.row_place = np.flatnonzero(is_row)[self.rows.ids]
        self.rows_of_tables = tags.tables.where(is_row)

        self.text = stretches.sum(tags.text)[kept]
        self.linked_text = stretches.sum(tags.linked_text)[kept]
        bits = np.left_shift(1, tags.tag)
        self.inside = np.bitwise_or.reduceat(bits, np.flatnonzero(begins))[kept]
        self.lines = stretches.sum((tags.tag >= Tag.BREAK) & (tags.tag <= Tag.LIST))[kept]

    def has(self, *tags: Tag) -> Array:
        return np.asarray(self.inside & sum(1 << tag for tag in tags) != 0)


def markup_features(tags: Tags) -> Columns:
    cells = MarkupCells(tags)
    return _counts(tags, cells) | _attributes(tags, cells) | _body(tags, cells)


def _counts(tags: Tags, cells: MarkupCells) -> Columns:
    tables, rows = cells.tables, cells.rows_of_tables
    counts = tags.tables.tally(tags.tag, len(Tag))
    text, worded = tables.sum(cells.text), cells.text > 0
    plain = cells.text > 2 * cells.linked_text
    return {
        "row tags": counts[Tag.ROW],
        "cell tags": tables.sizes,
        "widest row": rows.max(cells.rows.sizes),
        "characters": text,
        "links": counts[Tag.LINK],
        "controls": counts[Tag.CONTROL],
        "linked characters": ratio(tables.sum(cells.linked_text), text),
        "unlinked cells": tables.mean(plain, worded),
        "rows with two unlinked cells": rows.sum(cells.rows.sum(plain) > 1),
        "rows with a control": rows.mean(cells.rows.sum(cells.has(Tag.CONTROL)) > 0),
        "cells with only an image": tables.mean(cells.has(Tag.IMAGE) & ~worded),
        "cells with only a linked image": tables.mean(cells.has(Tag.LINK) & ~worded),
        "most lines in a cell": tables.max(cells.lines),
        "lines a cell": tables.mean(cells.lines, worded),
        "tags a cell": ratio(tags.tables.sizes, tables.sizes),
        **{f"cells with {tag.name.lower()} tags": tables.mean(cells.has(tag)) for tag in COUNTED},
        "head or caption": counts[Tag.HEAD],
    }


def _attributes(tags: Tags, cells: MarkupCells) -> Columns:
    wanted = {
        "right-aligned cells": (b"align", b"r"),
        "centred cells": (b"align", b"c"),
        "top-aligned cells": (b"align", b"t"),
        "cells with a width": (b"width", b""),
        "cells with a height": (b"height", b""),
        "coloured cells": (b"color", b""),
        "cells across columns": (b"colspan", b""),
        "cells across rows": (b"rowspan", b""),
    }
    features = {}
    for name, attribute in wanted.items():
        having = tags.having(*attribute)
        features[name] = cells.tables.mean(having[cells.place] | having[cells.row_place])
    return features


def _body(tags: Tags, cells: MarkupCells) -> Columns:
    """Of the rows with two or more texts: how the first row and column stand out from the rest."""
    worded = cells.text > 1
    body = worded & (cells.rows.sum(worded)[cells.rows.ids] > 1)
    tables, rows = cells.tables.where(body), cells.rows.where(body)
    top = rows.ids == rows.ids[np.arange(len(rows.ids)) - tables.places]
    left = rows.places == 0
    linked = ratio(cells.linked_text, cells.text)[body]
    strong = cells.has(Tag.TH, Tag.BOLD, Tag.HEADING)[body]
    colour = tags.having(b"color")
    coloured = (colour[cells.place] | colour[cells.row_place])[body]

    features = {}
    for part, chosen in {"top": top, "left": left & ~top, "inner": ~left & ~top}.items():
        group = tables.where(chosen)
        features[f"{part} linked"] = group.mean(linked[chosen])
        features[f"{part} emphasised"] = group.mean(strong[chosen])
        features[f"{part} coloured"] = group.mean(coloured[chosen])
    for quality in ("linked", "emphasised", "coloured"):
        for part in ("top", "left"):
            contrast = features[f"{part} {quality}"] - features[f"inner {quality}"]
            features[f"{part} against inner {quality}"] = contrast
    return features
