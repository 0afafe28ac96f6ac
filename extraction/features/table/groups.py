"""Statistics of many small groups at once, such as the cells of each row of each table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Columns = dict[str, Array]
"""Features by name, each with a number for every table."""


@dataclass(frozen=True)
class Groups:
    """Items by group. Each statistic has a number a group, which is 0 for an empty one."""

    ids: Array
    """Each item's group."""
    count: int

    @classmethod
    def of_sizes(cls, sizes: Array) -> Groups:
        """Consecutive items, so many to each group."""
        return cls(np.repeat(np.arange(len(sizes)), sizes), len(sizes))

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.ids, minlength=self.count)

    @cached_property
    def places(self) -> Array:
        """Each item's place within its group. The items must be in the order of their groups."""
        return np.asarray(np.arange(len(self.ids)) - starts(self.sizes)[self.ids])

    def where(self, chosen: Array) -> Groups:
        return Groups(self.ids[chosen], self.count)

    def sum(self, values: Array) -> Array:
        return np.bincount(self.ids, values, self.count)

    def mean(self, values: Array, weights: Array | None = None) -> Array:
        if weights is None:
            return ratio(self.sum(values), self.sizes)
        return ratio(self.sum(values * weights), self.sum(weights))

    def spread(self, values: Array) -> Array:
        """The standard deviation."""
        return np.sqrt(self.mean((values - self.mean(values)[self.ids]) ** 2))

    def max(self, values: Array) -> Array:
        """Of values that are not negative."""
        largest = np.zeros(self.count)
        np.maximum.at(largest, self.ids, values.astype(float, copy=False))
        return largest

    def tally(self, kinds: Array, count: int) -> Array:
        """How often each of `count` kinds occurs: a row for each kind, a column for each group."""
        flat = np.bincount(self.ids * count + kinds, minlength=self.count * count)
        return flat.reshape(self.count, count).T


def starts(sizes: Array) -> Array:
    """Where each of a run of consecutive groups begins."""
    return np.asarray(np.cumsum(sizes) - sizes)


def ratio(part: Array, whole: Array) -> Array:
    """0 where the whole is 0."""
    return np.asarray(part / np.where(whole == 0, 1, whole))
