"""The features that `quantum` and `classifier` see, for each slot of a table's outline.

A slot has features of its own, then the same set twice: against its row and against its column.
So transposing a table swaps two blocks of features, and gives a second table to learn from.
"""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from extraction.features.cell_markup import LOOK_FEATURES, read_looks
from extraction.features.cell_text import CLASSES, TEXT_FEATURES, CellTexts, read_texts
from extraction.features.outline import Outline, outline_of
from extraction.tables.table import Table

_LIKENESSES: Final = ("cell", "text", "look", "make-up", "beginning", "ending")
OWN_FEATURES: Final = (*TEXT_FEATURES, *LOOK_FEATURES, "repeated text", "common look", "any th")
LINE_FEATURES: Final = (
    *(
        f"same {name} as {other}"
        for other in ("the previous", "the next", "the others")
        for name in _LIKENESSES
    ),
    *("first", "second", "last", "place", "nearness to the start", "odd place", "size"),
    *("even size", "counts on", "rises", "longer than the others", "unlike the others"),
)
FEATURES: Final = (
    *OWN_FEATURES,
    *(f"in its {line}: {name}" for line in ("row", "column") for name in LINE_FEATURES),
)

_ROW: Final = slice(len(OWN_FEATURES), len(OWN_FEATURES) + len(LINE_FEATURES))
_COLUMN: Final = slice(_ROW.stop, len(FEATURES))
_LENGTH: Final = TEXT_FEATURES.index("length")
_TH: Final = OWN_FEATURES.index("th")
TRANSPOSED_ORDER: Final = np.r_[: _ROW.start, _COLUMN, _ROW]
"""Where each feature of the transposed table is found among the original's."""


@dataclass(frozen=True, slots=True)
class CellFeatures:
    outline: Outline
    slots: NDArray[np.float32]
    """(rows, columns, FEATURES) in the outline's shape, each roughly within [-1, 1]."""
    texts: CellTexts


def cell_features(table: Table) -> CellFeatures | None:
    """`None` for a table without any text."""
    outline = outline_of(table)
    if not outline.texts:
        return None
    texts = read_texts(outline.texts)
    looks = read_looks(outline.cells, leaf=table.leaf)

    numbers: dict[object, int] = {}
    keys = np.empty((len(looks), len(_LIKENESSES)), np.int64)
    keys[:, 0] = outline.anchors.ravel()
    keys[:, 1] = [numbers.setdefault(text, len(numbers)) for text in outline.texts]
    distinct = {look: place for place, look in enumerate(dict.fromkeys(looks))}
    look_places = np.fromiter(map(distinct.__getitem__, looks), np.intp, len(looks))
    summaries = [numbers.setdefault(look.summary, len(numbers)) for look in distinct]
    keys[:, 2] = np.array(summaries)[look_places]
    keys[:, 3:] = texts.patterns

    flat = np.zeros((len(looks), len(FEATURES)), np.float32)
    flat[:, : len(TEXT_FEATURES)] = texts.features
    flat[:, _TH : _TH + len(LOOK_FEATURES)] = np.array([look.features for look in distinct])[
        look_places
    ]
    frequencies = np.bincount(keys[:, 1:3].ravel())
    flat[:, _ROW.start - 3] = 1 - 1 / frequencies[keys[:, 1]]
    flat[:, _ROW.start - 2] = frequencies[keys[:, 2]] / len(looks)
    flat[:, _ROW.start - 1] = any(look.features[0] for look in distinct)

    slots = flat.reshape(*outline.shape, -1)
    marks, values = keys.reshape(*outline.shape, -1), texts.numbers.reshape(outline.shape)
    turned = slots.swapaxes(0, 1)
    _against_lines(turned, marks.swapaxes(0, 1), values.T, out=turned[..., _ROW])
    _against_lines(slots, marks, values, out=slots[..., _COLUMN])
    return CellFeatures(outline, slots, texts)


def _against_lines(
    own: NDArray[np.float32],
    keys: NDArray[np.int64],
    numbers: NDArray[np.float64],
    *,
    out: NDArray[np.float32],
) -> None:
    """Fill in LINE_FEATURES, comparing slots along the first axis."""
    size, count = len(own), len(_LIKENESSES)
    out[1:, :, :count] = out[:-1, :, count : 2 * count] = keys[1:] == keys[:-1]
    matches = (keys[:, None] == keys).sum(axis=0, dtype=np.float32)
    out[..., 2 * count : 3 * count] = (matches - 1) / max(size - 1, 1)
    out[..., 3 * count : -4] = _places(size)

    steps = numbers[1:] - numbers[:-1]
    out[1:, :, -4] = np.abs(steps) == 1
    out[1:, :, -3] = steps > 0
    shares, lengths = own[..., : len(CLASSES)], own[..., _LENGTH]
    out[..., -2] = lengths - lengths.sum(axis=0) / size
    out[..., -1] = np.abs(shares - shares.sum(axis=0) / size).sum(axis=-1)


@cache
def _places(size: int) -> NDArray[np.float32]:
    features = [
        (
            place == 0,
            place == 1,
            place == size - 1,
            place / size,
            1 / (1 + place),
            place % 2,
            np.log(size) / 3,
            size % 2 == 0,
        )
        for place in range(size)
    ]
    return np.array(features, np.float32)[:, None]
