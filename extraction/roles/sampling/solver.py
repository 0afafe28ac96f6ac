"""From an Ising problem to its best spins, through any dimod sampler."""

from contextlib import nullcontext
from pkgutil import resolve_name
from typing import Any

import numpy as np

from extraction.roles.estimator import Ints
from extraction.roles.sampling.decomposition import solve_in_parts
from extraction.roles.sampling.job import current_job
from extraction.roles.sampling.problem import Ising
from extraction.roles.sampling.remote import connection, plain_errors
from extraction.roles.sampling.samplers import operators_choice, sampler_kind


class Solver:
    """`sampler` is a name in SAMPLERS, a dimod sampler, or `None` for the operator's choice."""

    def __init__(self, sampler: Any = None, seed: int = 0) -> None:
        if sampler is None or isinstance(sampler, str):
            kind = sampler_kind(sampler or operators_choice())
            self.sampler = connection(kind) if kind.remote else resolve_name(kind.path)()
            self.remote, self.parameters = kind.remote, dict(kind.parameters)
            self.title = (
                f"{kind.title} ({_solver_name(self.sampler)})" if kind.remote else kind.title
            )
        else:
            self.sampler, self.title = _embedded(sampler), type(sampler).__name__
            self.remote = False
            self.parameters = {"num_reads": 10} if "num_reads" in sampler.parameters else {}
        if "seed" in self.sampler.parameters:
            self.parameters["seed"] = seed
        self.capacity: int | None = getattr(self.sampler, "largest_clique_size", None)

    def solve(self, problem: Ising) -> Ints:
        if not (problem.fields.any() or problem.couplings.any()):
            return np.full(len(problem.fields), -1, np.int8)
        if self.capacity and len(problem.fields) > self.capacity:
            return solve_in_parts(problem, self.capacity, self.solve)

        job = current_job()
        if self.remote:
            job.send()
        with plain_errors() if self.remote else nullcontext():
            samples = self.sampler.sample(problem.to_bqm(), **self.parameters)
            # A remote answer arrives, or fails, only when it is read.
            record = samples.record
        job.problems[self.title] += 1

        spins = np.empty(len(problem.fields), np.int8)
        spins[list(samples.variables)] = record["sample"][record["energy"].argmin()]
        return spins


def _solver_name(sampler: Any) -> str:
    properties = sampler.properties
    if "qpu_properties" in properties:
        return str(properties["qpu_properties"]["chip_id"])
    return str(sampler.solver.name)


def _embedded(sampler: Any) -> Any:
    """A sampler with a fixed graph of qubits needs each problem embedded in that graph."""
    if not hasattr(sampler, "edgelist"):
        return sampler
    from extraction.roles.sampling.embedding import CliqueEmbedding

    return CliqueEmbedding(sampler)
