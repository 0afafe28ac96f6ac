"""What a grid's text says about it: its shape, its content, and how regular both are."""

import numpy as np

from extraction.features.table.groups import Array, Columns, Groups, ratio
from extraction.features.table.slots import Character, Content, Slots


def text_features(slots: Slots) -> Columns:
    return _shape(slots) | _content(slots) | _body(slots)


def _shape(slots: Slots) -> Columns:
    rows, columns = slots.rows_of_tables, slots.columns_of_tables
    in_row, in_column = slots.rows.sizes, slots.columns.sizes
    text_rows, text_columns = rows.sum(in_row > 0), columns.sum(in_column > 0)
    paired_rows, fullest = rows.sum(in_row > 1), rows.max(in_row)
    return {
        "rows": slots.full_heights,
        "columns": slots.full_widths,
        "cells with text": slots.tables.sizes,
        "rows with text": text_rows,
        "columns with text": text_columns,
        "rows with two texts": paired_rows,
        "rows with three texts": rows.sum(in_row > 2),
        "columns with two texts": columns.sum(in_column > 1),
        "texts in the fullest row": fullest,
        "texts a row": ratio(slots.tables.sizes, text_rows),
        "share of rows with two texts": ratio(paired_rows, text_rows),
        "share of full rows": ratio(rows.sum(in_row == fullest[rows.ids]), text_rows),
        "share of blank rows": rows.mean(in_row == 0),
        "share of blank columns": columns.mean(in_column == 0),
        "density": ratio(slots.tables.sizes, text_rows * text_columns),
    }


def _content(slots: Slots) -> Columns:
    tables = slots.tables
    size = np.log1p(slots.length)
    read = tables.sum(slots.read_length)
    shares = ratio(tables.tally(slots.content, len(Content)), tables.sizes)
    days = tables.sum((slots.content == Content.NUMBER) & (slots.length <= 2))
    week = slots.rows_of_tables.max(slots.rows.sizes) == 7
    return {
        "days of a month": week & (days >= 28) & (days <= 42) & (tables.sizes <= days + 11),
        "text length": tables.sum(slots.length),
        "longest text": tables.max(slots.length),
        "mean log length": tables.mean(size),
        "spread of log length": tables.spread(size),
        "cells ending in a colon": tables.mean(slots.last == Character.COLON),
        "cells ending in a stop": tables.mean(slots.last == Character.STOP),
        "cells starting with a digit": tables.mean(slots.first == Character.DIGIT),
        "cells starting with a capital": tables.mean(slots.first == Character.CAPITAL),
        **{f"{kind.name.lower()} cells": shares[kind] for kind in Content},
        **{
            f"{kind.name.lower()} characters": ratio(tables.sum(slots.counts[kind]), read)
            for kind in Character
        },
    }


def _body(slots: Slots) -> Columns:
    """Of the rows with two or more texts, which leaves out titles and notes, and bullets aside."""
    worded = slots.content != Content.MARK
    body = worded & (slots.rows.sum(worded)[slots.rows.ids] > 1)
    tables, rows = slots.tables.where(body), slots.rows.where(body)
    content, size = slots.content[body], np.log1p(slots.length[body])
    digits = ratio(slots.counts[Character.DIGIT], slots.read_length)[body]
    colon = slots.last[body] == Character.COLON

    row_number = np.cumsum(np.diff(rows.ids, prepend=-1) != 0)
    top = row_number == row_number[np.arange(len(tables.ids)) - tables.places]
    left = rows.places == 0
    below = slots.columns.where(body).where(~top)

    columns = slots.columns_of_tables
    numeric = below.mean(content[~top] == Content.NUMBER)
    features = {
        "body rows": tables.sum(left),
        "body cells": tables.sizes,
        "body columns": columns.sum(below.sizes > 0),
        "numeric columns": columns.sum(numeric > 0.7),
        "most numeric column": columns.max(numeric),
        "spread of column lengths": _between(columns, below, size[~top]),
        "spread of column digits": _between(columns, below, digits[~top]),
        **_regularity("column", below, columns, content[~top], size[~top]),
        **_regularity("row", rows, slots.rows_of_tables, content, size),
    }
    features |= _successions(slots, np.flatnonzero(body)[~top])
    in_top, in_body = tables.sum(top), features["body columns"]
    features["columns with a top cell"] = ratio(in_top, in_body)
    features["top left is blank"] = tables.sum(top & left & (slots.column[body] > 0))
    features["rows above the body"] = tables.sum(slots.row[body] * (top & left))
    features["text in the body"] = ratio(
        tables.sum(slots.length[body]), slots.tables.sum(slots.length)
    )
    for part, chosen in {"top": top, "left": left & ~top, "inner": ~left & ~top}.items():
        cells = tables.where(chosen)
        features[f"{part} length"] = cells.mean(size[chosen])
        features[f"{part} longest"] = cells.max(size[chosen])
        features[f"{part} digits"] = cells.mean(digits[chosen])
        features[f"{part} colons"] = cells.mean(colon[chosen])
    features["inner against top digits"] = features["inner digits"] - features["top digits"]
    features["inner against left digits"] = features["inner digits"] - features["left digits"]
    features["inner against top length"] = features["inner length"] - features["top length"]
    features["inner against left length"] = features["inner length"] - features["left length"]
    return features


def _successions(slots: Slots, cells: Array) -> Columns:
    """How each of the cells follows on from the one above it."""
    by_column = cells[np.argsort(slots.columns.ids[cells], kind="stable")]
    paired = np.flatnonzero(np.diff(slots.columns.ids[by_column]) == 0)
    upper, lower = by_column[paired], by_column[paired + 1]
    tables, columns = slots.tables.where(lower), slots.columns.where(lower)
    initial = slots.codes[slots.start]
    checksum = np.add.reduceat(slots.codes, slots.start)

    qualities = {
        "length": slots.length[upper] == slots.length[lower],
        "text": checksum[upper] == checksum[lower],
        "pattern": (slots.first[upper] == slots.first[lower])
        & ((slots.counts[:, upper] > 0) == (slots.counts[:, lower] > 0)).all(axis=0),
        "order": initial[upper] <= initial[lower],
    }
    features = {}
    for name, same in qualities.items():
        features[f"cells that keep the {name} above"] = tables.mean(same)
        best = columns.sum(same) / (columns.sizes + 1)
        features[f"best column at keeping its {name}"] = slots.columns_of_tables.max(best)
    return features


def _regularity(name: str, lines: Groups, tables: Groups, content: Array, size: Array) -> Columns:
    """How alike the cells within each row or column are."""
    pairs = np.maximum(lines.sizes - 1, 0)
    alike = ratio(lines.tally(content, len(Content)).max(axis=0) - 1, pairs)
    return {
        f"same content along a {name}": tables.mean(alike, pairs),
        f"spread of length along a {name}": tables.mean(lines.spread(size), pairs),
    }


def _between(tables: Groups, lines: Groups, values: Array) -> Array:
    """How much the lines' means differ. A list that is set in columns has columns all alike."""
    used = lines.sizes > 0
    return tables.where(used).spread(lines.mean(values)[used])
