"""The contract that every label-or-value method keeps."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from extraction.errors import TablegoldError
from extraction.grid import Grid
from extraction.labels import LABEL, VALUE
from extraction.tables.table import Table

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


@dataclass
class RoleEstimator:
    """A subclass declares its settings as fields, and provides `_probabilities` and `_fit`.

    This follows scikit-learn's conventions, so `clone` works, but does not inherit from it:
    importing scikit-learn takes longer than extracting a page.
    """

    needs_gold: ClassVar[bool] = False
    """Whether `fit` must come before `predict`."""

    def fit(
        self, tables: Sequence[Table], roles: Sequence[str], sites: Sequence[str] | None = None
    ) -> Self:
        """Learn from the slots whose gold is label or value. Inner folds keep a site together."""
        from threadpoolctl import threadpool_limits

        for table, gold in zip(tables, roles, strict=True):
            height, width = table.grid.shape
            if len(gold) != height * width:
                raise TablegoldError(
                    f"{table.page.name}: {len(gold)} roles do not fit a {height} x {width} grid."
                )
        judged = [place for place, gold in enumerate(roles) if LABEL in gold or VALUE in gold]
        # The arrays are small, so threads gain little, and on a busy machine they spin.
        with threadpool_limits(1):
            self._fit(
                [tables[place] for place in judged],
                [roles[place] for place in judged],
                [str(place) if sites is None else sites[place] for place in judged],
            )
        return self

    def predict_proba(self, tables: Sequence[Table]) -> list[Floats]:
        """For each table, P(label) in the grid's shape. A spanning cell has one probability."""
        filled = [table for table in tables if all(table.grid.shape)]
        found = iter(self._probabilities(filled) if filled else ())
        return [
            by_cell(next(found), table.grid)
            if all(table.grid.shape)
            else np.zeros(table.grid.shape)
            for table in tables
        ]

    def predict(self, tables: Sequence[Table]) -> list[str]:
        """For each table, label where `predict_proba` is above one half, and value elsewhere."""
        return [likeliest_roles(probabilities) for probabilities in self.predict_proba(tables)]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        if unknown := sorted(settings.keys() - self.get_params().keys()):
            raise TablegoldError(f"This method has no setting named {', '.join(unknown)}.")
        vars(self).update(settings)
        return self

    def _fit(self, tables: list[Table], roles: list[str], sites: list[str]) -> None:
        """Rules have nothing to learn."""

    def _probabilities(self, tables: list[Table]) -> list[Floats]:
        raise NotImplementedError


def likeliest_roles(probabilities: Floats) -> str:
    codes = np.where(probabilities > 0.5, np.uint8(ord(LABEL)), np.uint8(ord(VALUE)))
    return codes.tobytes().decode()


def gold_signs(roles: str, shape: tuple[int, int]) -> Ints:
    """+1 for label, -1 for value and 0 for the slots that say nothing about either."""
    codes = np.frombuffer(roles.encode(), np.uint8).reshape(shape)
    signs: Ints = (codes == ord(LABEL)).astype(np.int8) - (codes == ord(VALUE))
    return signs


def by_cell(slots: Floats, grid: Grid) -> Floats:
    """Give each slot of a spanning cell what its top left slot has."""
    return slots.ravel()[grid.anchors()].reshape(slots.shape) if grid.spans else slots


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
