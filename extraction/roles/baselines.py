"""The rules that people use when they have no model."""

import numpy as np

from extraction.roles.estimator import Flags, Floats, RoleEstimator
from extraction.tables.table import Table


class Th(RoleEstimator):
    """Labels are the `th` cells."""

    def _probabilities(self, tables: list[Table]) -> list[Floats]:
        return [
            np.array(
                [cell is not None and cell.tag == "th" for cell in table.cells], float
            ).reshape(table.grid.shape)
            for table in tables
        ]


class FirstRow(RoleEstimator):
    """Labels are the first row that is not blank."""

    def _probabilities(self, tables: list[Table]) -> list[Floats]:
        return [_first_row(_filled(table)).astype(float) for table in tables]


class FirstRowAndColumn(RoleEstimator):
    """Labels are the first row and the first column that are not blank."""

    def _probabilities(self, tables: list[Table]) -> list[Floats]:
        return [
            (_first_row(filled) | _first_row(filled.T).T).astype(float)
            for filled in map(_filled, tables)
        ]


def _filled(table: Table) -> Flags:
    return np.array([list(map(bool, row)) for row in table.grid.rows])


def _first_row(filled: Flags) -> Flags:
    labels = np.zeros_like(filled)
    labels[np.flatnonzero(filled.any(axis=1))[:1]] = True
    return labels
