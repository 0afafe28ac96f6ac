"""What the words say, by logistic regression on hashed character n-grams.

One model asks whether a text sounds like a label. A second asks whether the top of a column
announces labels below it, as "Unit" or "Code" do under some guidelines.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from extraction.evaluation.folds import site_folds, splits
from extraction.features.cell_text import GRAM_BITS
from extraction.features.cells import CellFeatures
from extraction.roles.estimator import Floats, Ints

WORDING_FEATURES: Final = ("sounds like a label", "familiar wording", "heading announces labels")
_HEADING_ROWS: Final = 4
_FOLDS: Final = 5


class _Bags(NamedTuple):
    """The n-grams of some texts, each with the place of its text."""

    grams: Ints
    owners: Ints


def wording_features(weights: Floats, features: CellFeatures) -> Floats:
    """(rows, columns, WORDING_FEATURES). `weights` has a row for each of the two models."""
    shape = features.outline.shape
    found = np.empty((*shape, len(WORDING_FEATURES)), np.float32)
    grams, owners = _slots(features)
    values, counts = weights[0].take(grams), np.bincount(owners)
    found[..., 0] = (np.bincount(owners, values) / np.sqrt(counts)).reshape(shape) / 4
    found[..., 1] = (np.bincount(owners, values != 0) / counts).reshape(shape)
    grams, owners = _headings(features)
    found[..., 2] = np.bincount(owners, weights[1].take(grams)) / np.sqrt(np.bincount(owners)) / 2
    return found


def fit_wording(
    tables: Sequence[CellFeatures], signs: Sequence[Ints], sites: Sequence[str]
) -> tuple[Floats, list[Floats]]:
    """The weights, and each table's features from weights that never saw its site.

    A model that is trained on those features learns how far wording holds on a new site.
    """
    texts, headings = _Evidence(), _Evidence()
    for place, (table, gold, site) in enumerate(zip(tables, signs, sites, strict=True)):
        words, (height, width) = table.outline.texts, table.outline.shape
        texts.add(place, site, _slots(table), words, gold.ravel())
        tops = [tuple(words[column::width][:_HEADING_ROWS]) for column in range(width)]
        headings.add(place, site, _headings(table), tops, np.sign(gold[height // 2 :].sum(axis=0)))

    def weights_of(places: Ints) -> Floats:
        return np.stack([texts.weights(places), headings.weights(places)])

    held_out: dict[int, Floats] = {}
    groups = sites if len(set(sites)) >= _FOLDS else range(len(sites))
    for train, test in splits(site_folds(groups, _FOLDS)):
        weights = weights_of(train)
        held_out |= {place: wording_features(weights, tables[place]) for place in test.tolist()}
    return weights_of(np.arange(len(tables))), [held_out[place] for place in range(len(tables))]


def _slots(features: CellFeatures) -> _Bags:
    return _Bags(features.texts.grams, features.texts.gram_owners)


def _headings(features: CellFeatures) -> _Bags:
    grams, owners = _slots(features)
    width = features.outline.shape[1]
    leading = np.flatnonzero(owners < _HEADING_ROWS * width)
    return _Bags(grams[leading], owners[leading] % width)


class _Evidence:
    """Texts with their answers. A site that repeats a text gives no further evidence."""

    def __init__(self) -> None:
        self.rows: dict[tuple[Hashable, int, str], int] = {}
        self.tables: list[int] = []
        self.bags: list[_Bags] = []
        self.matrix: Any = None

    def add(
        self, table: int, site: str, bags: _Bags, texts: Sequence[Hashable], signs: Ints
    ) -> None:
        rows = np.full(len(texts), -1)
        for place, (text, sign) in enumerate(zip(texts, signs.tolist(), strict=True)):
            if sign and (text, sign, site) not in self.rows:
                rows[place] = self.rows[text, sign, site] = len(self.rows)
                self.tables.append(table)
        new = rows[bags.owners] >= 0
        self.bags.append(_Bags(bags.grams[new], rows[bags.owners[new]]))

    def weights(self, tables: Ints) -> Floats:
        from scipy.sparse import csr_matrix
        from sklearn.linear_model import LogisticRegression

        chosen = np.isin(self.tables, tables)
        answers = np.array([sign for _, sign, _ in self.rows])[chosen]
        if len(set(answers)) < 2:
            return np.zeros(1 << GRAM_BITS, np.float32)
        if self.matrix is None:
            grams, owners = map(np.concatenate, zip(*self.bags, strict=True))
            values = 1 / np.sqrt(np.bincount(owners))[owners]
            self.matrix = csr_matrix((values, (owners, grams)), (len(self.rows), 1 << GRAM_BITS))

        model = LogisticRegression(alpha=0.25, solver="newton-cg", fit_intercept=False, tol=1e-5)
        weights: Floats = model.fit(self.matrix[chosen], answers).coef_[0].astype(np.float32)
        return weights
