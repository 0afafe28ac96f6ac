"""The `quantum` estimator."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from extraction.features.cells import CellFeatures, cell_features
from extraction.roles.clusterer import Clusterer, Posed, Steps
from extraction.roles.estimator import Floats, Ints, sigmoid
from extraction.roles.examples import inputs_of, make_examples, transposed
from extraction.roles.quantum.blocks import block_problem
from extraction.roles.quantum.built_in import built_in_weights
from extraction.roles.quantum.learning import Schedule, learn
from extraction.roles.quantum.network import odds_of
from extraction.tables.table import Table

_BARELY: Final = 0.01
_SECOND_LOOK_SLOTS: Final = 100


@dataclass
class Quantum(Clusterer):
    """Until it is fitted, it runs on the built-in weights. Fitting does not start from them."""

    epochs: int = 40

    def pose(self, table: Table) -> Posed | None:
        features = cell_features(table)
        if features is None:
            return None
        outline, odds = features.outline, self._odds(features)
        problem, spin_of = block_problem(odds, outline.anchors)
        alone = sigmoid(odds[..., 0])

        def read(spins: Ints) -> Steps:
            labels = spins[spin_of] > 0
            # Where the couplings overrule a slot's own odds, the slot is marked as doubtful.
            settled = np.where(
                labels, np.maximum(alone, 0.5 + _BARELY), np.minimum(alone, 0.5 - _BARELY)
            )
            return Steps(outline, alone > 0.5, labels, outline.spread(settled))

        return Posed(problem, spin_of, read)

    def _odds(self, features: CellFeatures) -> Floats:
        if not hasattr(self, "weights_"):
            weights = built_in_weights()
            return odds_of(weights, inputs_of(features, weights["wording"]))

        inputs = inputs_of(features, self.weights_["wording"])
        odds = odds_of(self.weights_, inputs)
        # Learned from little gold, the network errs less as the mean of two views of a table.
        if odds[..., 0].size <= _SECOND_LOOK_SLOTS:
            odds += odds_of(self.weights_, transposed(inputs)).swapaxes(0, 1)[..., (0, 2, 1)]
            odds /= 2
        return odds

    def _fit(self, tables: list[Table], roles: list[str], sites: list[str]) -> None:
        examples, wording = make_examples(tables, roles, sites)
        self.weights_ = {**learn(examples, Schedule(self.epochs), self.seed), "wording": wording}
