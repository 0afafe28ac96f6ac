"""The local samplers side by side, in energy and time, on the problems of real tables."""

from statistics import median
from time import process_time

import dimod
import numpy as np

from extraction.roles.methods import make_estimator
from extraction.roles.sampling.samplers import SAMPLERS
from extraction.roles.sampling.solver import Solver
from tests.benchmarks.role_weights.recipe import SETS, TRAINING_FOLDS, read_set

TABLES_A_SET = 40
EXACT_SPINS = 14


def run() -> dict:
    random, tables = np.random.default_rng(0), []
    for name in SETS:
        unseen = [item.table for item in read_set(name) if item.fold >= TRAINING_FOLDS]
        tables += [unseen[place] for place in random.permutation(len(unseen))[:TABLES_A_SET]]
    return {method: compare(make_estimator(method), tables) for method in ("quantum", "luperq")}


def compare(clusterer, tables):
    problems = [posed.problem for posed in map(clusterer.pose, tables) if posed]
    names = [name for name, kind in SAMPLERS.items() if not kind.remote]
    solved = {name: [timed(Solver(name), problem) for problem in problems] for name in names}
    energies = {name: np.array([energy for energy, _ in solved[name]]) for name in names}

    exact = Solver(dimod.ExactSolver())
    small = [len(problem.fields) <= EXACT_SPINS for problem in problems]
    proven = [timed(exact, p)[0] if s else np.inf for p, s in zip(problems, small, strict=True)]
    best = np.min([proven, *energies.values()], axis=0)
    return {
        "problems": len(problems),
        "solved_exactly": sum(small),
        "median_spins": median(len(problem.fields) for problem in problems),
        **{
            name: {
                "best_energy_share": round(float(np.isclose(energies[name], best).mean()), 3),
                "worst_gap": round(float(np.max((energies[name] - best) / np.abs(best))), 4),
                "median_ms": round(1000 * median(seconds for _, seconds in solved[name]), 2),
            }
            for name in names
        },
    }


def timed(solver, problem):
    start = process_time()
    spins = solver.solve(problem)
    return float(problem.energy(spins)), process_time() - start
