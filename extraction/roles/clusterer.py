"""What the two methods that solve an Ising problem have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np

from extraction.features.outline import Outline
from extraction.roles.estimator import Flags, Floats, Ints, RoleEstimator, by_cell, likeliest_roles
from extraction.roles.sampling.problem import Ising
from extraction.roles.sampling.samplers import SAMPLERS
from extraction.roles.sampling.solver import Solver
from extraction.tables.table import Table

_TABLES_AT_ONCE: Final = 32


@dataclass(frozen=True, slots=True)
class Steps:
    """How one table came by its roles. The clusters have the outline's shape."""

    outline: Outline
    raw: Flags
    denoised: Flags
    probabilities: Floats
    """P(label), in the grid's shape."""


class Posed(NamedTuple):
    problem: Ising
    spin_of: Ints
    """In the outline's shape: the place of each slot's spin."""
    read: Callable[[Ints], Steps]
    """Takes the sampler's answer."""


@dataclass(frozen=True, slots=True)
class Explanation:
    problem: Ising
    spin_of: Ints
    sampler: str
    energy: float
    steps: Steps
    roles: str


@dataclass
class Clusterer(RoleEstimator):
    sampler: Any = None
    """A name in SAMPLERS, a dimod sampler, or `None` for the operator's choice."""
    seed: int = 0

    def pose(self, table: Table) -> Posed | None:
        """`None` for a table without any text to cluster."""
        raise NotImplementedError

    def explain(self, table: Table) -> Explanation | None:
        """What `predict` does with one table, step by step."""
        posed = self.pose(table)
        if posed is None:
            return None
        solver = Solver(self.sampler, self.seed)
        spins = solver.solve(posed.problem)
        steps, energy = posed.read(spins), float(posed.problem.energy(spins))
        roles = likeliest_roles(by_cell(steps.probabilities, table.grid))
        return Explanation(posed.problem, posed.spin_of, solver.title, energy, steps, roles)

    def __getstate__(self) -> dict[str, Any]:
        """A saved model names a local sampler or none, so that it runs wherever it is taken."""
        kind = SAMPLERS.get(self.sampler) if isinstance(self.sampler, str) else None
        return {**vars(self), "sampler": self.sampler if kind and not kind.remote else None}

    def _probabilities(self, tables: list[Table]) -> list[Floats]:
        solver = Solver(self.sampler, self.seed)
        found = []
        for start in range(0, len(tables), _TABLES_AT_ONCE):
            batch = [(table, self.pose(table)) for table in tables[start : start + _TABLES_AT_ONCE]]
            answers = iter(solver.solve_all(posed.problem for _, posed in batch if posed))
            found += [
                posed.read(next(answers)).probabilities if posed else np.zeros(table.grid.shape)
                for table, posed in batch
            ]
        return found
