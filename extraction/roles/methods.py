"""The label-or-value methods, by the names that commands and pages use."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Final

from extraction.errors import TablegoldError

if TYPE_CHECKING:
    from extraction.roles.estimator import RoleEstimator

# Classes are named and not imported, so that listing the methods loads none of their libraries.
METHODS: Final = {
    "th": "extraction.roles.baselines:Th",
    "first-row": "extraction.roles.baselines:FirstRow",
    "first-row-and-column": "extraction.roles.baselines:FirstRowAndColumn",
    "luperq": "extraction.roles.luperq.method:LuperQ",
    "quantum": "extraction.roles.quantum.method:Quantum",
    "classifier": "extraction.roles.classifier:Classifier",
}
DEFAULT: Final = "quantum"

STORED_TYPES: Final = (
    *(path.replace(":", ".") for path in METHODS.values()),
    "extraction.genuine.trees.Trees",
)
"""The classes that a model file may hold, beside arrays and built-in types."""


def make_estimator(name: str = DEFAULT, **settings: Any) -> RoleEstimator:
    """An unfitted estimator. Those whose `needs_gold` is false can predict at once."""
    if name not in METHODS:
        raise TablegoldError(f"{name!r} is no method for roles. Choose from {', '.join(METHODS)}.")
    estimator: RoleEstimator = resolve_name(METHODS[name])()
    return estimator.set_params(**settings)
