"""An Ising problem: a QUBO whose variables are -1 or +1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from extraction.roles.estimator import Floats, Ints


@dataclass(frozen=True, slots=True)
class Ising:
    """Minimise sum(fields * s) + sum(couplings * s[heads] * s[tails]). No pair comes twice."""

    fields: Floats
    heads: Ints
    tails: Ints
    couplings: Floats

    def energy(self, spins: Ints) -> Floats:
        """Of one state, or of each row of an array of states."""
        agreements = spins[..., self.heads] * spins[..., self.tails]
        energy: Floats = spins @ self.fields + agreements @ self.couplings
        return energy

    def matrix(self) -> Floats:
        """Symmetric, with the fields on the diagonal."""
        matrix = np.diag(self.fields).astype(float)
        matrix[self.heads, self.tails] = matrix[self.tails, self.heads] = self.couplings
        return matrix

    def to_bqm(self) -> Any:
        import dimod

        quadratic = (self.heads, self.tails, self.couplings)
        return dimod.BQM.from_numpy_vectors(self.fields, quadratic, 0.0, dimod.SPIN)


def side_by_side(problems: Sequence[Ising]) -> Ising:
    """One problem that holds the given ones, uncoupled.

    Each is scaled to a largest weight of 1, or the noise of a QPU would drown the smaller ones.
    """
    parts, start = [], 0
    for problem in problems:
        largest = np.abs(np.concatenate([problem.fields, problem.couplings])).max() or 1
        heads, tails = problem.heads + start, problem.tails + start
        parts.append((problem.fields / largest, heads, tails, problem.couplings / largest))
        start += len(problem.fields)
    return Ising(*map(np.concatenate, zip(*parts, strict=True)))
