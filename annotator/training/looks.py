"""What a sweep groups tables by: the answer that it proposes, and how they look."""

import re
import zlib
from collections import Counter
from typing import Final

import numpy as np

from extraction.grid import Grid
from extraction.labels import LABEL
from extraction.tables.table import Table

LAYOUT: Final = "layout"
GENUINE: Final = "genuine"
IRREGULAR: Final = "irregular"
MOST_LABEL_COLUMNS: Final = 8

_TAG: Final = re.compile(r"<([a-z][a-z0-9]*)")
_CONTENT: Final = ("table", "input", "select", "img", "a")


def look_of(table: Table) -> str:
    """A sort key: the rough shape and content, then the site, then the template.

    A site's repeats of one template come together, and next to them what looks most like them.
    """
    height, width = table.grid.shape
    tags = _TAG.findall(table.element.html)[1:]
    counts = Counter(tags)
    content = next((tag for tag in _CONTENT if counts[tag] * 3 >= max(counts["td"], 1)), "text")
    shape = f"{min(width.bit_length(), 4)}{min((height + 1).bit_length() // 2, 3)}"
    site, template = (zlib.crc32(text.encode()) for text in (table.site, " ".join(counts)))
    return f"{content[:2]:x<2}{shape}{site:08x}{template:08x}"


def family_of(look: str) -> str:
    """The part that is shared by a site's tables of one rough shape."""
    return look[:12]


def pattern_of(grid: Grid, roles: str) -> str:
    """Header rows and label columns, as "2:1,3", counting from 1 and passing over blank lines."""
    filled = np.array([[bool(text) for text in row] for row in grid.rows]).reshape(grid.shape)
    labels = (np.frombuffer(roles.encode(), np.uint8) == ord(LABEL)).reshape(grid.shape)
    kept = np.ix_(filled.any(axis=1), filled.any(axis=0))
    filled, labels = filled[kept], labels[kept]

    values = filled & ~labels
    rows = int(np.cumprod(~values.any(axis=1)).sum())
    label_columns, value_columns = (filled & labels)[rows:].any(axis=0), values[rows:].any(axis=0)
    if (label_columns & value_columns).any() or label_columns.sum() > MOST_LABEL_COLUMNS:
        return IRREGULAR
    return f"{rows}:{','.join(str(column + 1) for column in np.flatnonzero(label_columns))}"[:50]


def proposal_in_words(proposal: str) -> str:
    named = {LAYOUT: "Layout", GENUINE: "Genuine", IRREGULAR: "Genuine, with labels as marked"}
    if proposal in named:
        return named[proposal]
    rows, _, columns = proposal.partition(":")
    parts = []
    if rows != "0":
        parts.append("a header row" if rows == "1" else f"{rows} header rows")
    if columns:
        parts.append(f"labels in column{'s' * (',' in columns)} {columns.replace(',', ', ')}")
    return f"Genuine, with {' and '.join(parts) or 'no labels'}"
