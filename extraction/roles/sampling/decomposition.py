"""Solving a problem that is larger than the sampler, a part at a time."""

from collections.abc import Callable
from typing import Final

import numpy as np

from extraction.roles.estimator import Floats, Ints
from extraction.roles.sampling.problem import Ising

_MOST_PASSES: Final = 4


def solve_in_parts(problem: Ising, size: int, solve: Callable[[Ising], Ints]) -> Ints:
    """Solve up to `size` spins with the others held, until a pass over all changes nothing.

    Spins start undecided, at 0, so that the first parts are not bound to a guess. Later passes
    shift the parts' borders, and keep only answers that lower the energy.
    """
    couplings = problem.matrix()
    np.fill_diagonal(couplings, 0)
    count = len(problem.fields)
    spins = np.zeros(count, np.int8)
    for round_ in range(_MOST_PASSES):
        before = spins.copy()
        order = np.roll(np.arange(count), round_ * (size // 2))
        for part in np.array_split(order, -(-count // size)):
            held = spins.copy()
            held[part] = 0
            smaller = _part(problem.fields[part] + couplings[part] @ held, couplings[part][:, part])
            answer = solve(smaller)
            if round_ == 0 or smaller.energy(answer) < smaller.energy(spins[part]):
                spins[part] = answer
        if (spins == before).all():
            break
    return spins


def _part(fields: Floats, couplings: Floats) -> Ising:
    heads, tails = np.nonzero(np.triu(couplings))
    return Ising(fields, heads, tails, couplings[heads, tails])
