"""How unsure a model of the gold so far is about unjudged tables.

These models are fitted anew every few labels and never kept, so they are the quick kind.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from annotator.training.inputs import feature_rows, tables_of
from annotator.training.outcomes import Column
from annotator.training.snapshots import Example
from extraction.features.cells import cell_features
from extraction.genuine.blend import compress
from extraction.genuine.methods import make_estimator
from extraction.roles.estimator import gold_signs

MOST_SLOTS: Final = 30_000


class Doubts(NamedTuple):
    """A row for each table."""

    doubt: Column
    vectors: Column
    """Tables with like vectors would teach the same thing."""


def verdict_chances(gold: Sequence[Example], rows: Column) -> Column:
    """P(genuine). Until the gold has both verdicts, every table is in doubt."""
    verdicts = [example.target for example in gold]
    if len(set(verdicts)) < 2:
        return np.full(len(rows), 0.5)
    known = feature_rows([example.table for example in gold])
    model = make_estimator(calibrate=False).fit(known, verdicts, [e.sites[0] for e in gold])
    return model.predict_proba(rows)[:, 1]


def verdict_doubts(rows: Column, chances: Column) -> Doubts:
    return Doubts(1 - np.abs(2 * chances - 1), compress(rows))


def role_doubts(gold: Sequence[Example], table_ids: Sequence[int]) -> Doubts:
    """A table's doubt is the label F1 that it is expected to lose."""
    from sklearn.ensemble import ExtraTreesClassifier

    found = [cell_features(table) for table in tables_of(table_ids, {})]
    slots = [features.slots for features in found if features]
    has_text = np.array([features is not None for features in found])
    if not slots:
        return Doubts(np.zeros(len(found)), np.zeros((len(found), 1)))
    sketches = np.array([np.r_[s[0].mean(0), s[:, 0].mean(0), s.mean((0, 1))] for s in slots])
    doubts = Doubts(has_text.astype(float), np.zeros((len(found), sketches.shape[1])))
    doubts.vectors[has_text] = sketches

    rows, labels = _judged_slots(gold)
    if len(np.unique(labels)) == 2:
        forest = ExtraTreesClassifier(30, min_samples_leaf=2, random_state=0).fit(rows, labels)
        unjudged = [_in_context(each) for each in slots]
        chances = forest.predict_proba(np.concatenate(unjudged))[:, 1]
        starts = np.cumsum([0, *map(len, unjudged[:-1])])
        wrong = np.add.reduceat(np.minimum(chances, 1 - chances), starts)
        doubts.doubt[has_text] = wrong / (np.add.reduceat(chances, starts) + wrong + 1)
    return doubts


def _judged_slots(gold: Sequence[Example]) -> tuple[Column, Column]:
    rows, signs = [], []
    for example, table in zip(gold, tables_of([e.table for e in gold], {}), strict=True):
        if features := cell_features(table):
            rows.append(_in_context(features.slots))
            signs.append(features.outline.select(gold_signs(example.target, table.grid.shape)))
    if not rows:
        return np.zeros(0), np.zeros(0)
    flat = np.concatenate(signs, axis=None)
    kept = np.random.default_rng(0).permutation(np.flatnonzero(flat))[:MOST_SLOTS]
    return np.concatenate(rows)[kept], flat[kept] > 0


def _in_context(slots: Column) -> Column:
    """Each slot's features, and their means over its row and over its column."""
    means = (np.broadcast_to(slots.mean(axis, keepdims=True), slots.shape) for axis in (1, 0))
    return np.concatenate([slots, *means], axis=-1).reshape(-1, 3 * slots.shape[-1])
