"""How unsure a model of the gold so far is about unjudged tables.

These models are fitted anew every few labels and never kept, so they are the quick kind.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from annotator.training.inputs import feature_rows, tables_of
from annotator.training.outcomes import Column
from annotator.training.snapshots import Example
from extraction.errors import TablegoldError
from extraction.features.cells import FEATURES, cell_features
from extraction.genuine.blend import compress
from extraction.genuine.methods import make_estimator
from extraction.roles.quantum.method import Quantum
from extraction.roles.sampling.samplers import LOCAL_DEFAULT
from extraction.tables.table import Table

QUICK_EPOCHS: Final = 10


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
    unjudged = tables_of(table_ids, {})
    judged = tables_of([example.table for example in gold], {})
    model = Quantum(LOCAL_DEFAULT, epochs=QUICK_EPOCHS)
    try:
        model.fit(judged, [e.target for e in gold], [e.sites[0] for e in gold])
    except TablegoldError:  # The gold does not have both labels and values yet.
        doubt = [float(any(map(any, table.grid.rows))) for table in unjudged]
    else:
        doubt = list(map(_expected_loss, model.predict_proba(unjudged)))
    return Doubts(np.array(doubt), _sketches(unjudged), _sketches(judged))


def _expected_loss(chances: Column) -> float:
    wrong = np.minimum(chances, 1 - chances).sum()
    return float(wrong / (chances.sum() + wrong + 1))


def _sketches(tables: Sequence[Table]) -> Column:
    """The mean features of each table's first row, of its first column, and of all of it."""
    sketches = np.zeros((len(tables), 3, len(FEATURES)), np.float32)
    for sketch, features in zip(sketches, map(cell_features, tables), strict=True):
        if features:
            slots = features.slots
            sketch[:] = slots[0].mean(0), slots[:, 0].mean(0), slots.mean((0, 1))
    return sketches.reshape(len(tables), 3 * len(FEATURES))
