"""Wang and Hu's method: layout, content type and word group features, under an RBF SVM."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from scipy.special import expit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from extraction.evaluation.folds import site_folds, splits
from extraction.features.published.contents import global_features, read_contents
from extraction.features.table.groups import Array, Groups, ratio
from extraction.genuine.estimator import VerdictEstimator
from extraction.tables.table import Table

ROW = np.dtype([("measures", float, 15), ("words", object)])
WORD = re.compile(r"[^\W\d_]{2,}")
STEM = 6
"""Words are grouped by so many first letters."""
GROUPS = 2**16


class WangHu(VerdictEstimator):
    def __init__(self, cost: float = 10.0, seed: int = 0) -> None:
        self.cost = cost
        self.seed = seed

    def features(self, tables: Sequence[Table]) -> Array:
        rows = np.empty(len(tables), ROW)
        for row, contents in zip(rows, map(read_contents, tables), strict=True):
            text = " ".join(text for line in contents.texts for text in line).casefold()
            groups = [zlib.crc32(word[:STEM].encode()) % GROUPS for word in WORD.findall(text)]
            row["measures"], row["words"] = global_features(contents), np.array(groups, np.intp)
        return rows

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        # Weights that have seen a table's own words would make that feature look infallible.
        leaning = np.zeros(len(rows))
        for train, test in splits(site_folds(list(sites), verdicts=genuine, seed=self.seed)):
            leaning[test] = _leaning(rows[test], _word_weights(rows[train], genuine[train]))
        self.word_weights_ = _word_weights(rows, genuine)
        self.svm_ = make_pipeline(StandardScaler(), SVC(C=self.cost))
        self.svm_.fit(_matrix(rows, leaning), genuine)

    def _probability(self, rows: Array) -> Array:
        """The margin, squashed. It ranks tables but is not calibrated."""
        matrix = _matrix(rows, _leaning(rows, self.word_weights_))
        return np.asarray(expit(2 * self.svm_.decision_function(matrix)))


def _word_weights(rows: Array, genuine: Array) -> Array:
    """Shape (2, groups): how typical each word group is of layout, and of genuine tables."""
    counts, shares = np.zeros((2, GROUPS)), np.ones((2, GROUPS))
    for words, kind in zip(rows["words"], genuine.astype(int), strict=True):
        np.add.at(counts[kind], words, 1)
        shares[kind, words] += 1
    shares /= np.bincount(genuine, minlength=2)[:, None] + 1
    weights = counts * np.log1p(shares / shares[::-1])
    return ratio(weights, np.linalg.norm(weights, axis=1, keepdims=True))


def _leaning(rows: Array, weights: Array) -> Array:
    """From -1 to 1: how much nearer each table's words are to genuine tables' than to layout's."""
    tables = Groups.of_sizes(np.array([len(words) for words in rows["words"]]))
    layout, genuine = map(tables.sum, weights[:, np.concatenate(rows["words"])])
    return ratio(genuine - layout, genuine + layout)


def _matrix(rows: Array, leaning: Array) -> Array:
    # Counts and lengths have long tails, which would leave the kernel blind to small tables.
    measures = rows["measures"]
    return np.column_stack([np.sign(measures) * np.log1p(abs(measures)), leaning])
