"""Bootstrap intervals that resample whole sites, as a site's tables are not independent."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from extraction.evaluation.folds import site_numbers

Floats = NDArray[np.float64]

RESAMPLES = 1000


def bootstrap_interval(
    terms: Floats,
    statistic: Callable[[Floats], Floats],
    sites: Sequence[Hashable] | None = None,
    *,
    seed: int = 0,
) -> tuple[float, float] | None:
    """The 95% percentile interval of a statistic of sums; `None` with fewer than two sites.

    `terms` has a row for each table. `statistic` maps column sums, a row for each resample, to
    one number a row. Without `sites`, tables are resampled singly.
    """
    if sites is not None and len(terms):
        numbers = site_numbers(sites)
        terms = np.column_stack([np.bincount(numbers, column) for column in terms.T])
    if len(terms) < 2:
        return None

    # Units with equal terms are interchangeable. Drawing how often each kind occurs is the same
    # resampling, and its cost does not grow with the number of units.
    kinds, counts = np.unique(terms, axis=0, return_counts=True)
    draws = np.random.default_rng(seed).multinomial(len(terms), counts / len(terms), RESAMPLES)
    low, high = np.percentile(statistic(draws @ kinds), [2.5, 97.5])
    return float(low), float(high)
