"""A genuine table's type, learned from gold."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from extraction.features.table.groups import Array
from extraction.features.table.rows import table_rows
from extraction.genuine.predictor import Tables
from extraction.genuine.trees import Trees
from extraction.labels import TYPES

MIN_TABLES = 100
MIN_OF_A_TYPE = 10
HEAD_START = 0.75


class TypeClassifier:
    """One small forest for each type, against the rest, on the default method's features."""

    def __init__(self, forests: dict[str, Trees]) -> None:
        self.forests = forests

    def predict(self, tables: Tables, derived: Sequence[str] | None = None) -> list[str]:
        """`derived` are the types that the tables' roles give. Those are mostly right, so each
        stands unless the gold speaks clearly for another.
        """
        rows, votes = _rows(tables), np.zeros((len(TYPES), len(tables)))
        for kind, forest in self.forests.items():
            votes[TYPES.index(kind)] = forest.predict(rows)
        for place, kind in enumerate(derived or ()):
            votes[TYPES.index(kind), place] += HEAD_START
        return [TYPES[best] for best in votes.argmax(axis=0)]


def learn_types(tables: Tables, types: Sequence[str | None]) -> TypeClassifier | None:
    """`None` if too few tables have a type. It is then better derived from their roles."""
    counts = Counter(kind for kind in types if kind)
    if counts.total() < MIN_TABLES or sum(n >= MIN_OF_A_TYPE for n in counts.values()) < 2:
        return None

    from sklearn.ensemble import ExtraTreesClassifier

    rows = _rows(tables)[[bool(kind) for kind in types]]
    known = np.array([kind for kind in types if kind])
    forest = ExtraTreesClassifier(60, max_features=0.3, min_samples_leaf=2, random_state=0)
    return TypeClassifier(
        {
            kind: Trees.from_forest(forest.fit(rows, known == kind).estimators_)
            for kind in sorted(counts)
        }
    )


def _rows(tables: Tables) -> Array:
    return tables if isinstance(tables, np.ndarray) else table_rows(tables)
