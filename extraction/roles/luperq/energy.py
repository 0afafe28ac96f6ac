"""From the distances between cells to the couplings between their spins."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np
from scipy.spatial.distance import pdist

from extraction.errors import TablegoldError
from extraction.roles.estimator import Floats
from extraction.roles.sampling.problem import Ising

# The paper's eleven, with SciPy's names for them. Three are other names for the same distance.
DISTANCES: Final = {
    "euclidean": "euclidean",
    "l2": "euclidean",
    "standardized-euclidean": "seuclidean",
    "squared-euclidean": "sqeuclidean",
    "correlation": "correlation",
    "cosine": "cosine",
    "manhattan": "cityblock",
    "l1": "cityblock",
    "bray-curtis": "braycurtis",
    "chebyshev": "chebyshev",
    "canberra": "canberra",
}


class Family(NamedTuple):
    function: Callable[[Floats, float], Floats]
    taus: tuple[float, ...]
    """The values that the paper's grid search tries."""


_ONE_TO_TEN: Final = tuple(map(float, range(1, 11)))
FAMILIES: Final = {
    "linear": Family(lambda d, tau: 1 - 2 * d, (1.0,)),
    "sinusoid": Family(lambda d, tau: np.cos(tau * np.pi * d), tuple(t / 10 for t in _ONE_TO_TEN)),
    "tangent": Family(lambda d, tau: 1 - np.tanh(tau * np.sqrt(d)), _ONE_TO_TEN),
    "exponential": Family(lambda d, tau: 2 - np.cosh(tau * np.sqrt(d)), _ONE_TO_TEN),
}


class Energy(NamedTuple):
    family: str
    reflected: bool
    tau: float

    def of(self, distances: Floats) -> Floats:
        """-1 at distance 0 and +1 at distance 1. Reflection turns the curve about its middle."""
        if self.family not in FAMILIES:
            raise TablegoldError(
                f"{self.family!r} is no energy family. Choose from {', '.join(FAMILIES)}."
            )
        function, taus = FAMILIES[self.family]
        if self.family != "linear" and not 0 < self.tau <= taus[-1]:
            raise TablegoldError(
                f"For the {self.family} family, tau must be above 0 and at most {taus[-1]:g}."
            )
        near, far = function(np.array([0.0, 1.0]), self.tau)
        values = function(1 - distances if self.reflected else distances, self.tau)
        rising: Floats = 1 - 2 * (values - far) / (near - far)
        return -rising if self.reflected else rising


def scaled_distances(vectors: Floats, distance: str) -> Floats:
    """For each pair of cells, in `pdist` order: 0 for the closest pair, 1 for the farthest."""
    if distance not in DISTANCES:
        raise TablegoldError(f"{distance!r} is no distance. Choose from {', '.join(DISTANCES)}.")
    if len(vectors) < 2:
        return np.zeros(0)
    # Some distances are undefined for a constant feature or vector, which tells no cells apart.
    varying = vectors[:, np.ptp(vectors, axis=0) > 1e-9]
    with np.errstate(all="ignore"):
        distances: Floats = np.nan_to_num(pdist(varying, DISTANCES[distance]))
    distances -= distances.min()
    return distances / (distances.max() or 1)


def cluster_problem(distances: Floats, cells: int, energy: Energy) -> Ising:
    """One spin a cell. Close cells gain by sharing a cluster, and distant ones by parting."""
    heads, tails = np.triu_indices(cells, 1)
    return Ising(np.zeros(cells), heads, tails, energy.of(distances))
