"""What one job has asked of its samplers, and the cap on what it may send to D-Wave."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Final

from extraction.errors import TablegoldError

CAP_VARIABLE: Final = "TABLEGOLD_DWAVE_MAX_PROBLEMS"
DEFAULT_CAP: Final = 100


class SamplerError(TablegoldError):
    """A sampler cannot be used, or gave no answer."""


@dataclass
class SamplingJob:
    problems: Counter[str] = field(default_factory=Counter)
    """How many problems each sampler really solved, by its description."""
    sent: int = 0
    connections: dict[str, Any] = field(default_factory=dict)

    def send(self) -> None:
        """Count a problem that is about to leave for D-Wave."""
        cap = whole_number(CAP_VARIABLE, DEFAULT_CAP)
        if self.sent >= cap:
            raise SamplerError(
                f"This job has sent its limit of {cap} problems to D-Wave. "
                f"Raise {CAP_VARIABLE}, or use a local sampler."
            )
        self.sent += 1


# Outside any `sampling_job`, as in a command, the whole process is one job.
_process = SamplingJob()
_current: ContextVar[SamplingJob] = ContextVar("sampling_job")


def current_job() -> SamplingJob:
    return _current.get(_process)


@contextmanager
def sampling_job() -> Iterator[SamplingJob]:
    """All estimators used within the block share one record and one cap."""
    job = SamplingJob()
    token = _current.set(job)
    try:
        yield job
    finally:
        _current.reset(token)
        for sampler in job.connections.values():
            sampler.close()


def whole_number(variable: str, default: int) -> int:
    value = os.environ.get(variable) or str(default)
    if not value.isdecimal():
        raise SamplerError(f"{variable} must be a whole number, not {value!r}.")
    return int(value)
