"""From Ising problems to their best spins, through any dimod sampler."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any, Final

import numpy as np

from extraction.roles.estimator import Ints
from extraction.roles.sampling.decomposition import solve_in_parts
from extraction.roles.sampling.job import current_job
from extraction.roles.sampling.problem import Ising, side_by_side
from extraction.roles.sampling.remote import connection, plain_errors
from extraction.roles.sampling.samplers import operators_choice, sampler_kind

_READS: Final = 10


class Solver:
    """`sampler` is a name in SAMPLERS, a dimod sampler, or `None` for the operator's choice."""

    def __init__(self, sampler: Any = None, seed: int = 0) -> None:
        self.seed = seed
        if sampler is None or isinstance(sampler, str):
            kind = sampler_kind(sampler or operators_choice())
            self.sampler = connection(kind) if kind.remote else resolve_name(kind.path)()
            self.title = kind.title + (f" ({_machine(self.sampler)})" if kind.remote else "")
            self.remote, self.descends, self.packs = kind.remote, kind.descends, kind.packs
            self.parameters = dict(kind.parameters)
        else:
            self.sampler, self.title = _embedded(sampler), type(sampler).__name__
            self.remote, self.descends, self.packs = False, False, 0
            self.parameters = {"num_reads": _READS} if "num_reads" in sampler.parameters else {}
        if "seed" in self.sampler.parameters and not self.descends:
            self.parameters["seed"] = seed
        self.capacity: float = getattr(self.sampler, "largest_clique_size", np.inf)

    def solve(self, problem: Ising) -> Ints:
        return self.solve_all([problem])[0]

    def solve_all(self, problems: Iterable[Ising]) -> list[Ints]:
        """Small problems share a call where the sampler allows, which saves time and quota."""
        answers = []
        for pack in self._packs(problems):
            if len(pack[0].fields) > self.capacity:
                answers.append(solve_in_parts(pack[0], int(self.capacity), self.solve))
            else:
                answers += self._sample(pack)
        return answers

    def _packs(self, problems: Iterable[Ising]) -> Iterator[list[Ising]]:
        pack: list[Ising] = []
        spins = 0
        for problem in problems:
            if pack and spins + len(problem.fields) > min(self.packs, self.capacity):
                yield pack
                pack, spins = [], 0
            pack.append(problem)
            spins += len(problem.fields)
        if pack:
            yield pack

    def _sample(self, pack: list[Ising]) -> list[Ints]:
        whole = side_by_side(pack)
        if not (whole.fields.any() or whole.couplings.any()):
            return [np.full(len(problem.fields), -1, np.int8) for problem in pack]
        parameters = self.parameters
        if self.descends:
            starts = np.concatenate([self._starts(problem) for problem in pack], axis=1)
            parameters = {"initial_states": starts, "initial_states_generator": "none"}

        job = current_job()
        if self.remote:
            job.send()
        with plain_errors() if self.remote else nullcontext():
            samples = self.sampler.sample(whole.to_bqm(), **parameters)
            # A remote answer arrives, or fails, only when it is read.
            found = samples.record["sample"]
        job.problems[self.title] += len(pack)

        reads = np.empty_like(found)
        reads[:, list(samples.variables)] = found
        answers, start = [], 0
        for problem in pack:
            own = reads[:, start : (start := start + len(problem.fields))]
            answers.append(own[problem.energy(own).argmin()])
        return answers

    def _starts(self, problem: Ising) -> Ints:
        """Where the fields point, and random states. They depend on nothing else in the pack."""
        starts = _random_starts(len(problem.fields), self.seed).copy()
        starts[0] = np.where(problem.fields < 0, 1, -1)
        return starts


@lru_cache(maxsize=256)
def _random_starts(spins: int, seed: int) -> Ints:
    return np.random.default_rng(seed).choice(np.array([-1, 1], np.int8), (_READS, spins))


def _machine(sampler: Any) -> str:
    qpu = sampler.properties.get("qpu_properties")
    return str(qpu["chip_id"] if qpu else sampler.solver.name)


def _embedded(sampler: Any) -> Any:
    """A sampler with a fixed graph of qubits needs each problem embedded in that graph."""
    if not hasattr(sampler, "edgelist"):
        return sampler
    from extraction.roles.sampling.embedding import CliqueEmbedding

    return CliqueEmbedding(sampler)
