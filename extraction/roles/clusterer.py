"""What the two methods that solve an Ising problem have in common."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from extraction.features.outline import Outline
from extraction.roles.estimator import Flags, Floats, RoleEstimator
from extraction.roles.sampling.problem import Ising
from extraction.roles.sampling.solver import Solver
from extraction.tables.table import Table


@dataclass(frozen=True, slots=True)
class Steps:
    """How one table came by its roles. The clusters have the outline's shape."""

    outline: Outline
    problem: Ising
    raw: Flags
    denoised: Flags
    probabilities: Floats
    """P(label), in the grid's shape."""


@dataclass
class Clusterer(RoleEstimator):
    sampler: Any = None
    """A name in SAMPLERS, a dimod sampler, or `None` for the operator's choice."""
    seed: int = 0

    def steps(self, table: Table, solver: Solver) -> Steps | None:
        """`None` for a table without any text to cluster."""
        raise NotImplementedError

    def _probabilities(self, tables: list[Table]) -> list[Floats]:
        solver = Solver(self.sampler, self.seed)
        return [
            steps.probabilities
            if (steps := self.steps(table, solver))
            else np.zeros(table.grid.shape)
            for table in tables
        ]
