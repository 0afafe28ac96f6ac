"""From the odds of slots to a small Ising problem, with one spin for each block of slots.

Neighbouring rows that all but surely agree in every column form a band, and so do columns. A
block is where two bands cross. A plain matrix has four blocks however large it is, while a form
or a doubtful table keeps as many as it needs.
"""

from typing import Final

import numpy as np

from extraction.roles.estimator import Flags, Floats, Ints
from extraction.roles.sampling.problem import Ising

SURE: Final = 3.0
"""Log odds of agreement, about 95%, above which neighbours share a spin."""
COUPLING: Final = 0.5
"""The weight of the odds that neighbours agree, beside the odds of each slot's own role."""
_WITHIN_CELL: Final = 30.0


def block_problem(odds: Floats, anchors: Ints) -> tuple[Ising, Ints]:
    """The problem, in which +1 is a label, and the place of each slot's spin.

    `odds` is (rows, columns, OUTPUTS); `anchors` is equal within a spanning cell.
    """
    across = np.where(anchors[:, 1:] == anchors[:, :-1], _WITHIN_CELL, odds[:, :-1, 1])
    down = np.where(anchors[1:] == anchors[:-1], _WITHIN_CELL, odds[:-1, :, 2])
    row_cuts, column_cuts = down.min(axis=1) < SURE, across.min(axis=0) < SURE
    row_bands, column_bands = _bands(row_cuts), _bands(column_cuts)
    height, width = row_bands[-1] + 1, column_bands[-1] + 1
    spin_of = row_bands[:, None] * width + column_bands

    def summed(spins: Ints, values: Floats) -> Floats:
        sums = np.bincount(spins.ravel(), values.ravel(), height * width)
        return sums.reshape(height, width).astype(float)

    fields = summed(spin_of, odds[..., 0])
    rightward = summed(spin_of[:, :-1], across * column_cuts)[:, :-1]
    downward = summed(spin_of[:-1], down * row_cuts[:, None])[:-1]

    spins = np.arange(height * width).reshape(height, width)
    problem = Ising(
        fields=-fields.ravel(),
        heads=np.concatenate([spins[:, :-1], spins[:-1]], axis=None),
        tails=np.concatenate([spins[:, 1:], spins[1:]], axis=None),
        couplings=-COUPLING * np.concatenate([rightward, downward], axis=None),
    )
    return problem, spin_of


def _bands(cuts: Flags) -> Ints:
    bands = np.zeros(len(cuts) + 1, np.intp)
    np.cumsum(cuts, out=bands[1:])
    return bands
