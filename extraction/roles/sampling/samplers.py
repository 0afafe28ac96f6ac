"""The samplers on offer, and which of them the operator allows."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from extraction.roles.sampling.job import SamplerError

CHOICE_VARIABLE: Final = "TABLEGOLD_SAMPLER"


@dataclass(frozen=True, slots=True)
class SamplerKind:
    title: str
    path: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    remote: bool = False
    descends: bool = False
    """It only goes downhill from the states that it is given."""
    packs: int = 0
    """How many spins of separate problems may share a call.

    Under a random search, sharing would make one table's answer depend on the others.
    """


SAMPLERS: Final = {
    "steepest": SamplerKind(
        "steepest descent (classical)",
        "dwave.samplers:SteepestDescentSolver",
        descends=True,
        packs=200,
    ),
    "annealing": SamplerKind(
        "simulated annealing (classical)",
        "dwave.samplers:SimulatedAnnealingSampler",
        {"num_reads": 10, "num_sweeps": 200},
    ),
    # Left to itself, tabu search stops on a clock, which no seed makes repeatable.
    "tabu": SamplerKind(
        "tabu search (classical)",
        "dwave.samplers:TabuSampler",
        {"num_reads": 2, "timeout": None, "num_restarts": 0, "lower_bound_z": 20_000},
    ),
    # This one takes a seed, but Ocean's answers still vary from call to call.
    "path-integral": SamplerKind(
        "path-integral annealing (classical simulation)",
        "dwave.samplers:PathIntegralAnnealingSampler",
        {"num_reads": 10, "num_sweeps": 100},
    ),
    "qpu": SamplerKind(
        "D-Wave QPU",
        "dwave.system:DWaveCliqueSampler",
        {"num_reads": 100},
        remote=True,
        packs=10_000,
    ),
    "hybrid": SamplerKind(
        "Leap hybrid solver", "dwave.system:LeapHybridSampler", remote=True, packs=10_000
    ),
}
LOCAL_DEFAULT: Final = "steepest"


def operators_choice() -> str:
    return os.environ.get(CHOICE_VARIABLE) or LOCAL_DEFAULT


def allowed_samplers() -> list[str]:
    """The local samplers, and a remote one only if the operator has chosen it."""
    chosen = operators_choice()
    return [name for name, kind in SAMPLERS.items() if not kind.remote or name == chosen]


def sampler_kind(name: str) -> SamplerKind:
    if name not in SAMPLERS:
        raise SamplerError(f"{name!r} is no sampler. Choose from {', '.join(SAMPLERS)}.")
    # A model file or a project's settings must not be able to spend the operator's quota.
    if name not in allowed_samplers():
        raise SamplerError(
            f"The sampler {name!r} sends problems to D-Wave, so it runs only where "
            f"{CHOICE_VARIABLE}={name} is set."
        )
    return SAMPLERS[name]
