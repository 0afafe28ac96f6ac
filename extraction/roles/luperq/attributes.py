"""The features of the paper's table 1, and each cell's deviation from its surroundings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from extraction.features.cell_styles import cell_styles
from extraction.features.outline import Outline
from extraction.roles.estimator import Floats
from extraction.roles.luperq.words import word_features
from extraction.tables.table import Table

_LONGEST_TEXT: Final = 300
_NUMBER: Final = r"[-+−]?\d[\d.,' ]*"
_AMOUNT: Final = re.compile(rf"{_NUMBER}(?:%|[^\W\d]{{1,3}})?")
_RANGE: Final = re.compile(rf"{_NUMBER}(?:[-–—~〜]|to) ?{_NUMBER}")
_DATE: Final = re.compile(
    r"\b\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b|\d ?[年月년월]|\d,? [^\W\d]{3,9}\.? \d{4}|\d, \d{4}\b"
)
_CURRENCY_WORD: Final = re.compile(r"\b(?:USD|EUR|GBP|JPY|CHF|CNY)\b|[円元]")


def cell_vectors(table: Table, outline: Outline) -> Floats:
    """(slots, features), each in [0, 1]. Features that are the same in all slots are left out."""
    own = np.hstack(
        [
            _style(table, outline),
            _structure(table, outline),
            np.array([_lexical(text[:_LONGEST_TEXT]) for text in outline.texts]),
        ]
    )
    own = _scaled(own)
    grid = own.reshape(*outline.shape, own.shape[1])
    deviations = [
        np.abs(grid - grid.mean(axis=axis, keepdims=True)).reshape(own.shape)
        for axis in (1, 0, (0, 1))
    ]
    return np.hstack([own, *deviations])


def _scaled(features: Floats) -> Floats:
    low, spread = features.min(axis=0), np.ptp(features, axis=0)
    varying = spread > 0
    scaled: Floats = (features[:, varying] - low[varying]) / spread[varying]
    return scaled


def _one_hot(values: Sequence[Hashable]) -> Floats:
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    return np.eye(len(places))[[places[value] for value in values]]


def _style(table: Table, outline: Outline) -> Floats:
    styles = cell_styles(table, outline)
    measures = [
        (
            *(*style.colour, *style.background, *style.border_colour),
            *(*style.padding, *margin, *style.border_width),
            *(style.font_size, style.font_weight, style.italic, style.underlined),
        )
        for style, margin in styles
    ]
    categories = [
        _one_hot([getattr(style, name) for style, _ in styles])
        for name in ("text_align", "vertical_align", "font_family", "text_transform")
    ]
    return np.hstack([np.array(measures, float), *categories])


def _structure(table: Table, outline: Outline) -> Floats:
    width = table.grid.shape[1]
    spans = {span.row * width + span.column: span[2:] for span in table.grid.spans}
    anchors = outline.anchors.ravel().tolist()
    repeats = Counter(anchors)
    measures = [
        (
            *divmod(place, outline.shape[1]),
            *divmod(anchor, width),
            *spans.get(anchor, (1, 1)),
            0 if cell is None else len(cell.select(":scope > *")),
            repeats[anchor] > 1,
        )
        for place, (anchor, cell) in enumerate(zip(anchors, outline.cells, strict=True))
    ]
    tags = _one_hot([None if cell is None else cell.tag for cell in outline.cells])
    return np.hstack([np.array(measures, float), tags])


def _lexical(text: str) -> list[float]:
    kinds = [_character_kinds(character) for character in text] or [(False,) * 6]
    has_digit = any(kind[1] for kind in kinds)
    priced = _CURRENCY_WORD.search(text) or "Sc" in map(unicodedata.category, text)
    return [
        *map(sum, zip(*kinds, strict=True)),
        *kinds[0],
        *kinds[-1],
        text.istitle(),
        text.isupper(),
        bool(_AMOUNT.fullmatch(text)),
        bool(_RANGE.fullmatch(text)),
        bool(_DATE.search(text)),
        bool(priced) and has_digit,
        not text,
        *word_features(text),
    ]


@lru_cache(maxsize=4096)
def _character_kinds(character: str) -> tuple[bool, ...]:
    """Alphanumeric, digit, lower case, upper case, symbol, white space."""
    alphanumeric, space = character.isalnum(), character.isspace()
    cases = (character.islower(), character.isupper())
    return (alphanumeric, character.isdigit(), *cases, not (alphanumeric or space), space)
