"""Reaching D-Wave's machines, and saying plainly what went wrong."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any, Final

from extraction.roles.sampling.job import SamplerError, current_job, whole_number
from extraction.roles.sampling.samplers import SamplerKind

TOKEN_VARIABLE: Final = "DWAVE_API_TOKEN"
TIMEOUT_VARIABLE: Final = "TABLEGOLD_DWAVE_TIMEOUT"
DEFAULT_TIMEOUT: Final = 120

# Ocean has no exception for a spent quota; it passes on the service's message.
_QUOTA: Final = re.compile(r"quota|insufficient|solver access time", re.IGNORECASE)


def connection(kind: SamplerKind) -> Any:
    """The job's sampler of this kind, connected on first use."""
    connections = current_job().connections
    if kind.path not in connections:
        token = os.environ.get(TOKEN_VARIABLE)
        if not token:
            raise SamplerError(f"The {kind.title} needs a Leap token in {TOKEN_VARIABLE}.")
        seconds = whole_number(TIMEOUT_VARIABLE, DEFAULT_TIMEOUT)
        with plain_errors():
            connections[kind.path] = resolve_name(kind.path)(
                token=token, request_timeout=seconds, polling_timeout=seconds
            )
    return connections[kind.path]


@contextmanager
def plain_errors() -> Iterator[None]:
    from dwave.cloud import exceptions
    from dwave.cloud.api.exceptions import ResourceAuthenticationError

    try:
        yield
    except ResourceAuthenticationError as error:
        raise SamplerError(f"D-Wave refused the token in {TOKEN_VARIABLE}.") from error
    except (exceptions.RequestTimeout, exceptions.PollingTimeout, exceptions.Timeout) as error:
        raise SamplerError(
            f"D-Wave did not answer in time. Try again, or raise {TIMEOUT_VARIABLE}."
        ) from error
    except (exceptions.SAPIError, exceptions.ProblemUploadError, OSError) as error:
        if _QUOTA.search(str(error)):
            raise SamplerError(
                f"The Leap account's quota is spent. D-Wave says: {error}"
            ) from error
        raise SamplerError(f"D-Wave could not solve the problem: {error}") from error
