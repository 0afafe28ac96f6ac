"""Sums for each table, from which the figures for any set of tables follow by adding up."""

from dataclasses import dataclass, fields

import numpy as np

from annotator.agreement.ratings import Floats, Integers, Mask, Ratings, ratio


@dataclass(frozen=True)
class Tally:
    """A row for each table. Only units with two or more ratings count."""

    chosen: Floats
    """By class: the ratings."""
    matched: Floats
    """By class: the diagonal of Krippendorff's coincidence matrix."""
    shares: Floats
    """By class: the sum, over the units, of the share of their judges who chose it."""
    units: Floats
    agreement: Floats
    """The sum, over the units, of the share of their pairs of judges who agree."""
    disputed: Floats
    """The units on which any two judges differ."""

    def only(self, tables: Mask | Integers) -> Tally:
        return Tally(*[getattr(self, column.name)[tables] for column in fields(self)])

    def disagreement(self) -> Floats:
        """For each table, the share of its pairs of answers that differ; NaN without overlap."""
        return 1 - ratio(self.agreement, self.units)


def tally(ratings: Ratings) -> Tally:
    pairable = np.flatnonzero(ratings.sizes >= 2)
    counts, sizes = ratings.counts[pairable].T, ratings.sizes[pairable]
    table, weight = ratings.table[pairable], ratings.weight[pairable]

    def by_table(terms: Floats | Mask | float) -> Floats:
        return np.bincount(table, terms * weight, ratings.tables).astype(float)

    def by_class(rows: Floats) -> Floats:
        return np.column_stack([by_table(row) for row in rows])

    matched = counts * (counts - 1) / (sizes - 1)
    matched_a_unit = matched.sum(axis=0)
    return Tally(
        chosen=by_class(counts.astype(float)),
        matched=by_class(matched),
        shares=by_class(counts / sizes),
        units=by_table(1.0),
        agreement=by_table(matched_a_unit / sizes),
        disputed=by_table(matched_a_unit < sizes),
    )


def nominal_alpha(chosen: Floats, matched: Floats | float) -> Floats:
    """Alpha from the coincidence matrix's margins (last axis: the classes) and its trace.

    NaN where fewer than two classes occur.
    """
    total = chosen.sum(axis=-1)
    return 1 - ratio((total - 1) * (total - matched), total**2 - (chosen**2).sum(axis=-1))
