"""How unsure a model of the gold so far is about unjudged tables.

These models are fitted anew every few labels and never kept, so they are the quick kind.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from annotator.training.inputs import feature_rows, tables_of
from annotator.training.outcomes import Column
from annotator.training.snapshots import Example
from extraction.features.cells import FEATURES, cell_features
from extraction.genuine.blend import compress
from extraction.genuine.methods import make_estimator
from extraction.roles.estimator import gold_signs
from extraction.tables.table import Table

MOST_SLOTS: Final = 30_000


class Doubts(NamedTuple):
    doubt: Column
    vectors: Column
    """A row for each table. Tables with like vectors would teach the same thing."""
    known: Column
    """The vectors of the gold."""


def verdict_doubts(gold: Sequence[Example], table_ids: Sequence[int]) -> tuple[Doubts, Column]:
    """With P(genuine). Until the gold has both verdicts, every table is in doubt."""
    rows, known = feature_rows(table_ids), feature_rows([example.table for example in gold])
    verdicts, chances = [example.target for example in gold], np.full(len(rows), 0.5)
    if len(set(verdicts)) == 2:
        model = make_estimator(calibrate=False).fit(known, verdicts, [e.sites[0] for e in gold])
        chances = model.predict_proba(rows)[:, 1]
    return Doubts(1 - np.abs(2 * chances - 1), compress(rows), compress(known)), chances


def role_doubts(gold: Sequence[Example], table_ids: Sequence[int]) -> Doubts:
    """A table's doubt is the label F1 that it is expected to lose."""
    from sklearn.ensemble import ExtraTreesClassifier

    unjudged = [_slots(table)[0] for table in tables_of(table_ids, {})]
    gold_tables = tables_of([example.table for example in gold], {})
    judged = [_slots(table, e.target) for table, e in zip(gold_tables, gold, strict=True)]
    doubt = np.array([float(slots.any()) for slots in unjudged])

    signs = np.concatenate([[0], *(signs for _, signs in judged)], axis=None)[1:]
    kept = np.random.default_rng(0).permutation(np.flatnonzero(signs))[:MOST_SLOTS]
    if len(set(signs[kept])) == 2:
        rows = np.concatenate([_in_context(slots) for slots, _ in judged])
        forest = ExtraTreesClassifier(30, min_samples_leaf=2, random_state=0)
        forest.fit(rows[kept], signs[kept] > 0)
        inputs = [_in_context(slots) for slots in unjudged]
        chances = forest.predict_proba(np.concatenate(inputs))[:, 1]
        starts = np.cumsum([0, *map(len, inputs[:-1])])
        wrong = np.add.reduceat(np.minimum(chances, 1 - chances), starts)
        doubt *= wrong / (np.add.reduceat(chances, starts) + wrong + 1)
    return Doubts(doubt, _sketches(unjudged), _sketches([slots for slots, _ in judged]))


def _slots(table: Table, roles: str = "") -> tuple[Column, Column]:
    """The features and the gold signs of its slots. A table without text is one blank slot."""
    features = cell_features(table)
    if features is None:
        return np.zeros((1, 1, len(FEATURES)), np.float32), np.zeros(1)
    signs = features.outline.select(gold_signs(roles, table.grid.shape)) if roles else np.zeros(0)
    return features.slots, signs


def _sketches(tables: list[Column]) -> Column:
    """The mean features of each table's first row, of its first column, and of all of it."""
    means = [[slots[0].mean(0), slots[:, 0].mean(0), slots.mean((0, 1))] for slots in tables]
    return np.reshape(means, (len(tables), 3 * len(FEATURES)))


def _in_context(slots: Column) -> Column:
    """Each slot's features, and their means over its row and over its column."""
    means = (np.broadcast_to(slots.mean(axis, keepdims=True), slots.shape) for axis in (1, 0))
    return np.concatenate([slots, *means], axis=-1).reshape(-1, 3 * len(FEATURES))
