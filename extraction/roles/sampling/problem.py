"""An Ising problem: a QUBO whose variables are -1 or +1."""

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

    def energy(self, spins: Ints) -> float:
        return float(self.fields @ spins + self.couplings @ (spins[self.heads] * spins[self.tails]))

    def matrix(self) -> Floats:
        """Symmetric, with the fields on the diagonal."""
        matrix = np.diag(self.fields).astype(float)
        matrix[self.heads, self.tails] = matrix[self.tails, self.heads] = self.couplings
        return matrix

    def to_bqm(self) -> Any:
        import dimod

        quadratic = (self.heads, self.tails, self.couplings)
        return dimod.BQM.from_numpy_vectors(self.fields, quadratic, 0.0, dimod.SPIN)
