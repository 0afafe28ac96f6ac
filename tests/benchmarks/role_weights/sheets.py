"""A table with its roles, free of markup, and the ways in which the web might dress it."""

import re
from dataclasses import dataclass, replace
from html import escape

import numpy as np

from extraction.roles.estimator import gold_signs
from extraction.sources.page import Page
from extraction.tables.reading import read_tables
from tests.benchmarks.role_weights.wikipedia import are_counted

# The tag, its attributes, and what is wrapped around the text.
PLAIN, TH, LINK = ("td", "", ""), ("th", "", ""), ("td", "", "a")
EMPHASES = (
    *(TH,) * 4,
    *(("td", "", "b"),) * 2,
    ("td", ' bgcolor="#cccccc"', ""),
    ("td", ' bgcolor="#cccccc" align="center"', "b"),
    ("td", ' style="background:#036;color:#fff"', "b"),
    ("td", ' class="label"', ""),
    ("td", ' align="right"', "b"),
    ("td", ' align="center"', ""),
    ("td", "", "i"),
    ("th", ' align="left"', "a"),
    *(PLAIN,) * 4,
)
BODIES = (
    *(PLAIN,) * 6,
    *(LINK, ("td", ' align="center"', ""), ("td", ' align="right"', "")) * 2,
    ("td", ' align="right"', "b"),
)
# First code point and size. Only the first has capitals, which come 32 places earlier.
SCRIPTS = ((0x430, 32), (0x627, 20), (0x915, 36), (0x30A2, 80), (0x4E00, 6000), (0xAC00, 2000))


@dataclass(frozen=True)
class Sheet:
    texts: np.ndarray
    signs: np.ndarray
    anchors: np.ndarray

    @classmethod
    def of(cls, table, roles):
        shape = table.grid.shape
        texts = np.array(table.grid.rows, dtype=object)
        sheet = cls(texts, gold_signs(roles, shape), np.reshape(table.grid.anchors(), shape))
        return sheet.part((texts != "").any(axis=1), (texts != "").any(axis=0))

    def part(self, rows=slice(None), columns=slice(None)):
        return Sheet(*(array[rows][:, columns] for array in (self.texts, self.signs, self.anchors)))

    @property
    def label_rows(self):
        return (self.signs >= 0).all(axis=1)

    @property
    def roles(self):
        return "".join(".LV"[sign] for sign in self.signs.ravel())


def reshaped(sheet, random):
    """Fewer rows or columns, no header, one record as a form, or two fields to a row."""
    height, width = sheet.texts.shape
    header = int(sheet.label_rows.argmin())
    listing = (sheet.signs[header:] <= 0).all()
    if listing and header == 1 and width > 2 and random.random() < 0.15:
        record = sheet.part([0, random.integers(1, height)])
        sheet, listing = Sheet(record.texts.T, record.signs.T, record.anchors.T), False
    else:
        if width > 2 and random.random() < 0.4:
            sheet = sheet.part(columns=slice(random.integers(2, width)))
        if random.random() < 0.6:
            sheet = sheet.part(slice(header + random.integers(1, 9)))
        if random.random() < (0.5 if width == 2 and not listing else 0.15):
            sheet = sheet.part(slice(header, None))

    if sheet.texts.shape[1] == 2 and not listing and random.random() < 0.3:
        fields = sheet.part(~sheet.label_rows)
        count = len(fields.texts) // 2 * 2
        if count and len(set(fields.anchors.flat)) == fields.anchors.size:
            sheet = Sheet(*(array[:count].reshape(-1, 4) for array in vars(fields).values()))
    return sheet


def with_gaps(sheet, random):
    """Values that are missing, or a corner that is blank, which makes labels of the stubs."""
    texts, signs = sheet.texts.copy(), sheet.signs.copy()
    header = int(sheet.label_rows.argmin())
    if random.random() < 0.2:
        rates = random.random(texts.shape[1]) * (np.arange(texts.shape[1]) > 0)
        texts[(signs < 0) & (random.random(texts.shape) < rates)] = ""
    named = header == 1 and all(text[:1].isalpha() for text in texts[1:, 0])
    if named and (signs[1:] < 0).all() and texts.shape[1] > 2 and random.random() < 0.15:
        texts[0, 0], signs[:, 0] = "", 1
    return replace(sheet, texts=texts, signs=signs)


def with_title(sheet, title):
    width = sheet.texts.shape[1]
    top = (np.full(width, title, object), np.ones(width, int), np.full(width, -1))
    return Sheet(*map(np.vstack, zip(top, vars(sheet).values(), strict=True)))


def in_another_script(sheet, random):
    """The same lengths and punctuation, with words that no model knows."""
    first, size = SCRIPTS[random.integers(len(SCRIPTS))]
    dense = size > 50

    def word(letters):
        codes = random.integers(
            first, first + size, -(-len(letters) // 3) if dense else len(letters)
        )
        if (first, size) == SCRIPTS[0]:
            codes -= [32 * letter.isupper() for letter in letters]
        return "".join(map(chr, codes))

    texts = {
        text: re.sub(r"[^\W\d]+ ?" if dense else r"[^\W\d]+", lambda match: word(match[0]), text)
        for text in dict.fromkeys(sheet.texts.flat)
    }
    return replace(sheet, texts=np.vectorize(texts.get, otypes=[object])(sheet.texts))


def dressed(sheet, random):
    """A table in markup that marks its labels well, badly or not at all."""
    top, side, decoy = (EMPHASES[place] for place in random.integers(len(EMPHASES), size=3))
    kinds = len(BODIES) if random.random() < 0.6 else 1
    body = [BODIES[kind] for kind in random.integers(kinds, size=sheet.texts.shape[1])]
    if random.random() < 0.15 and decoy[0] == "td":
        body[0] = decoy
    if random.random() < 0.4 and are_counted(sheet.texts[:, 0]):
        body[0] = TH
    if random.random() < 0.04:
        side, body = decoy, [decoy] * len(body)
    elif random.random() < 0.04:
        top, side, body = TH, TH, [TH] * len(body)
    colon = ":" * (random.random() < 0.3 and not sheet.label_rows[:2].all())
    striped, bold_end, head = random.random(3) < (0.2, 0.1, 0.3)

    rows, seen = [], set()
    for row, heads in enumerate(sheet.label_rows):
        cells = []
        for column, anchor in enumerate(sheet.anchors[row]):
            if anchor in seen:
                continue
            seen.add(anchor)
            text, label = sheet.texts[row, column], sheet.signs[row, column] > 0
            tag, attributes, inner = top if heads else side if label else body[column]
            if bold_end and row == len(sheet.texts) - 1:
                tag, attributes, inner = top
            text = escape(text + colon * bool(label and text and not heads))
            covered = sheet.anchors == anchor
            size = f'rowspan="{covered[:, column].sum()}" colspan="{covered[row].sum()}"'
            content = f"<{inner}>{text}</{inner}>" if inner else text
            cells.append(f"<{tag} {size}{attributes}>{content}</{tag}>")
        colour = ' bgcolor="#eeeeee"' * bool(striped and row % 2)
        rows.append(f"<tr{colour}>{''.join(cells)}</tr>")
    if head and sheet.label_rows[0] and len(set(sheet.anchors[:2, 0])) == 2:
        rows[0] = f"<thead>{rows[0]}</thead>"
    return next(read_tables(Page("dressed", f"<table>{''.join(rows)}</table>", bare=True)))
