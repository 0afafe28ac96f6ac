"""How much a text sounds like a label: logistic regression on hashed character n-grams."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from extraction.evaluation.folds import site_folds, splits
from extraction.features.cell_text import GRAM_BITS, CellTexts, read_texts
from extraction.roles.estimator import Floats, Ints

WORDING_FEATURES: Final = ("sounds like a label", "familiar wording")
_FOLDS: Final = 5


def wording_features(weights: Floats, texts: CellTexts) -> Floats:
    """(texts, WORDING_FEATURES): the log-odds of a label, scaled, and the share of known n-grams."""
    found = weights[texts.grams]
    counts = np.bincount(texts.gram_owners)
    features = np.empty((len(counts), 2), np.float32)
    features[:, 0] = np.bincount(texts.gram_owners, found) / np.sqrt(counts) / 4
    features[:, 1] = np.bincount(texts.gram_owners, found != 0) / counts
    return features


def fit_wording(
    texts: Sequence[Sequence[str]], signs: Sequence[Ints], sites: Sequence[str]
) -> tuple[Floats, list[Floats]]:
    """The n-grams' weights, and each table's features from weights that never saw its site.

    A model that is trained on those features learns how far wording holds on a new site.
    """
    if len(set(sites)) < _FOLDS:
        sites = [str(place) for place in range(len(texts))]
    held_out: list[Floats] = [np.zeros((len(table), 2), np.float32) for table in texts]
    for train, test in splits(site_folds(sites, _FOLDS)):
        weights = _weights([(texts[place], signs[place], sites[place]) for place in train])
        for place in test:
            held_out[place] = wording_features(weights, read_texts(texts[place]))
    return _weights(list(zip(texts, signs, sites, strict=True))), held_out


def _weights(tables: Sequence[tuple[Sequence[str], Ints, str]]) -> Floats:
    from scipy.sparse import csr_matrix
    from sklearn.linear_model import LogisticRegression

    # A site repeats its labels in table after table, which is no further evidence.
    examples = dict.fromkeys(
        (text, sign, site)
        for texts, signs, site in tables
        for text, sign in zip(texts, signs.ravel().tolist(), strict=True)
        if sign
    )
    answers = [sign for _, sign, _ in examples]
    if len(set(answers)) < 2:
        return np.zeros(1 << GRAM_BITS, np.float32)

    read = read_texts([text for text, _, _ in examples])
    values = 1 / np.sqrt(np.bincount(read.gram_owners))[read.gram_owners]
    matrix = csr_matrix((values, (read.gram_owners, read.grams)), (len(answers), 1 << GRAM_BITS))
    model = LogisticRegression(
        C=4, solver="liblinear", dual=True, fit_intercept=False, tol=0.1, random_state=0
    )
    weights: Floats = model.fit(matrix, answers).coef_[0].astype(np.float32)
    return weights
