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
    resamples: int = RESAMPLES,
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

    random = np.random.default_rng(seed)
    low, high = np.percentile(statistic(_resampled_sums(terms, resamples, random)), [2.5, 97.5])
    return float(low), float(high)


def _resampled_sums(terms: Floats, resamples: int, random: np.random.Generator) -> Floats:
    size = len(terms)
    as_bytes = np.ascontiguousarray(terms).view(f"V{terms[0].nbytes}").ravel()
    _, first, counts = np.unique(as_bytes, return_index=True, return_counts=True)
    # Units with equal terms are interchangeable. Where there are few kinds, it is quicker to draw
    # how often each kind occurs. Either way, only one resample is held at a time.
    if len(counts) * 8 < size:
        kinds, chances = terms[first], counts / size
        return np.array([random.multinomial(size, chances) @ kinds for _ in range(resamples)])
    draws = (random.integers(size, size=size) for _ in range(resamples))
    return np.array([np.bincount(draw, minlength=size) @ terms for draw in draws])
