"""Gold tables as the arrays that `quantum` and `classifier` learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from extraction.errors import TablegoldError
from extraction.features.cells import FEATURES, TRANSPOSED_ORDER, CellFeatures, cell_features
from extraction.roles.estimator import Floats, Ints, gold_signs
from extraction.roles.wording import WORDING_FEATURES, fit_wording, wording_features
from extraction.tables.table import Table

INPUTS: Final = (*FEATURES, *WORDING_FEATURES, "transposed")
_TRANSPOSED_ORDER: Final = np.r_[TRANSPOSED_ORDER, len(FEATURES) : len(INPUTS)]


@dataclass(frozen=True, slots=True)
class Example:
    inputs: Floats
    """(rows, columns, INPUTS), in the shape of the table's outline."""
    signs: Ints
    """(rows, columns): +1 for label, -1 for value, 0 for neither or not judged."""
    site: str

    def transposed(self) -> Example:
        return Example(transposed(self.inputs), self.signs.T, self.site)


def make_examples(
    tables: Sequence[Table], roles: Sequence[str], sites: Sequence[str]
) -> tuple[list[Example], Floats]:
    """The examples, and the weights of n-grams that `inputs_of` needs for new tables."""
    judged = []
    for table, gold, site in zip(tables, roles, sites, strict=True):
        if features := cell_features(table):
            signs = features.outline.select(gold_signs(gold, table.grid.shape))
            judged.append((features, signs, site))
    for sign, name in ((1, "label"), (-1, "value")):
        if not any(sign in signs for _, signs, _ in judged):
            raise TablegoldError(
                f"No cell of the gold is a {name}. Learning needs both labels and values."
            )

    all_features, all_signs, kept_sites = zip(*judged, strict=True)
    wording, held_out = fit_wording(all_features, all_signs, kept_sites)
    inputs = map(_join, all_features, held_out, strict=True)
    return list(map(Example, inputs, all_signs, kept_sites, strict=True)), wording


def inputs_of(features: CellFeatures, wording: Floats) -> Floats:
    return _join(features, wording_features(wording, features))


def transposed(inputs: Floats) -> Floats:
    """The inputs of the same table with rows for columns, marked as such."""
    turned = inputs.swapaxes(0, 1)[..., _TRANSPOSED_ORDER]
    turned[..., -1] = 1
    return turned


def _join(features: CellFeatures, wording: Floats) -> Floats:
    inputs = np.zeros((*features.outline.shape, len(INPUTS)), np.float32)
    inputs[..., : len(FEATURES)] = features.slots
    inputs[..., len(FEATURES) : -1] = wording
    return inputs
