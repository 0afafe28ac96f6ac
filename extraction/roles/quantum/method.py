"""The `quantum` estimator."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from extraction.features.cells import cell_features
from extraction.roles.clusterer import Clusterer, Steps
from extraction.roles.estimator import sigmoid
from extraction.roles.examples import inputs_of, make_examples
from extraction.roles.quantum.blocks import block_problem
from extraction.roles.quantum.built_in import built_in_weights
from extraction.roles.quantum.learning import Schedule, learn
from extraction.roles.quantum.network import Pass
from extraction.roles.sampling.solver import Solver
from extraction.tables.table import Table

_BARELY: Final = 0.01


@dataclass
class Quantum(Clusterer):
    """Until it is fitted, it runs on the built-in weights. Fitting does not start from them."""

    def steps(self, table: Table, solver: Solver) -> Steps | None:
        features = cell_features(table)
        if features is None:
            return None
        weights = getattr(self, "weights_", None) or built_in_weights()
        inputs = inputs_of(features, weights["wording"])[None]
        (odds,) = Pass(weights, inputs, np.ones((*inputs.shape[:3], 1), np.float32)).forward()

        blocks = block_problem(odds, features.outline.anchors)
        labels = solver.solve(blocks.problem)[blocks.spin_of] > 0

        # Where the couplings overrule a slot's own odds, the slot is marked as doubtful.
        alone = sigmoid(odds[..., 0])
        kept = np.where(labels, np.maximum(alone, 0.5 + _BARELY), np.minimum(alone, 0.5 - _BARELY))
        outline = features.outline
        return Steps(outline, blocks.problem, alone > 0.5, labels, outline.spread(kept))

    def _fit(self, tables: list[Table], roles: list[str], sites: list[str]) -> None:
        examples, wording = make_examples(tables, roles, sites)
        self.weights_ = {**learn(examples, Schedule(), self.seed), "wording": wording}
