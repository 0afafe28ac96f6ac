"""Answers to one question, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

NO_CLASS = -1


@dataclass(frozen=True)
class Ratings:
    """Rating `i` says that `judge[i]` put `unit[i]` in `classes[value[i]]`.

    A judge rates a unit at most once, and a missing answer is simply not there. A unit is a table,
    or the `weight[u]` cells of a table that all got the same answers. `table[u]` numbers the table
    of unit `u`, from 0 to below `tables`.
    """

    unit: Integers
    judge: Integers
    value: Integers
    classes: Sequence[str]
    table: Integers
    tables: int
    weight: Integers

    @cached_property
    def counts(self) -> Integers:
        """Units by classes: how many judges chose each."""
        shape = len(self.table), len(self.classes)
        flat = np.bincount(self.unit * shape[1] + self.value, minlength=shape[0] * shape[1])
        return flat.reshape(shape)

    @cached_property
    def sizes(self) -> Integers:
        """How many judges rated each unit."""
        return np.bincount(self.unit, minlength=len(self.table))

    def only(self, kept: Mask) -> Ratings:
        if kept.all():
            return self
        return replace(self, unit=self.unit[kept], judge=self.judge[kept], value=self.value[kept])


def table_ratings(
    table: Integers, judge: Integers, value: Integers, classes: Sequence[str], tables: int
) -> Ratings:
    """Ratings whose units are the tables themselves."""
    return Ratings(
        table, judge, value, classes, np.arange(tables), tables, np.ones(tables, np.int64)
    )


def ratio(part: NDArray[Any] | float, whole: NDArray[Any] | float) -> Floats:
    """NaN where the whole is 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.where(whole != 0, np.divide(part, whole), np.nan))


def number(value: float | Floats) -> float | None:
    """As JSON has it: an undefined figure is null."""
    return None if np.isnan(value) else float(value)
