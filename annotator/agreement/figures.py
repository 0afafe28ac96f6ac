"""The agreement figures for one question over one set of tables."""

from dataclasses import dataclass, replace

import krippendorff
import numpy as np

from annotator.agreement.ratings import Floats, Ratings, number, ratio
from annotator.agreement.tallies import Tally, nominal_alpha
from extraction.evaluation.intervals import RESAMPLES, bootstrap_interval

MOST_PACKAGE_CELLS = 5_000_000
"""The `krippendorff` package holds units x classes x classes numbers, several times over."""


@dataclass(frozen=True)
class Figures:
    """`None` is undefined. Counts are of what two or more judges answered."""

    alpha: float | None
    alpha_ci: tuple[float, float] | None
    fleiss_kappa: float | None
    raw_agreement: float | None
    agreed_in_full: float | None
    """The share of the tables on which no two judges differ."""
    tables: int
    disputed_tables: int
    units: int
    ratings: int


def figures_of(tally: Tally, *, resamples: int = RESAMPLES) -> Figures:
    """Without resamples there is no interval."""
    chosen, units = tally.chosen.sum(axis=0), tally.units.sum()
    alpha = number(nominal_alpha(chosen, tally.matched.sum()))
    raw = ratio(tally.agreement.sum(), units)
    chance = (ratio(tally.shares.sum(axis=0), units) ** 2).sum()
    tables, disputed = np.count_nonzero(tally.units), np.count_nonzero(tally.disputed)
    return Figures(
        alpha=alpha,
        alpha_ci=_interval(tally, resamples) if resamples and alpha is not None else None,
        fleiss_kappa=None if alpha is None else number(ratio(raw - chance, 1 - chance)),
        raw_agreement=number(raw),
        agreed_in_full=float(1 - disputed / tables) if tables else None,
        tables=int(tables),
        disputed_tables=int(disputed),
        units=int(units),
        ratings=int(chosen.sum()),
    )


def headline_figures(ratings: Ratings, tally: Tally) -> Figures:
    """With alpha from the reference implementation, wherever that fits in memory."""
    figures = figures_of(tally)
    if figures.alpha is None or figures.units * len(ratings.classes) ** 2 > MOST_PACKAGE_CELLS:
        return figures
    counts = np.repeat(ratings.counts, ratings.weight * (ratings.sizes >= 2), axis=0)
    alpha = krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")
    return replace(figures, alpha=float(alpha))


def specific_agreement(tally: Tally) -> Floats:
    """By class: given that one judge chose it, the chance that another did too."""
    return ratio(tally.matched.sum(axis=0), tally.chosen.sum(axis=0))


def _interval(tally: Tally, resamples: int) -> tuple[float, float] | None:
    """Whole tables are resampled, as the cells of one table are not independent."""

    def alphas(sums: Floats) -> Floats:
        resampled = nominal_alpha(sums[:, :-1], sums[:, -1])
        return resampled[~np.isnan(resampled)]  # A resample may hold one class only.

    terms = np.column_stack([tally.chosen, tally.matched.sum(axis=1)])
    return bootstrap_interval(terms[tally.units > 0], alphas, resamples=resamples)
