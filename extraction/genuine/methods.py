"""The genuine-or-layout methods, by the names that commands and pages use."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Final

from extraction.errors import TablegoldError

if TYPE_CHECKING:
    from extraction.genuine.estimator import VerdictEstimator

# Classes are named and not imported, so that listing the methods loads none of their libraries.
METHODS: Final[dict[str, tuple[str, dict[str, Any]]]] = {
    "default": ("extraction.genuine.default:Default", {}),
    "two-by-two": ("extraction.genuine.baseline:TwoByTwo", {}),
}
DEFAULT: Final = "default"

STORED_TYPES: Final = ("extraction.genuine.trees.Trees", "extraction.genuine.types.TypeClassifier")
"""What fitted estimators hold that a model file would otherwise refuse."""


def make_estimator(name: str = DEFAULT, **settings: Any) -> "VerdictEstimator":
    """An unfitted estimator. Those whose `needs_gold` is false can predict at once."""
    if name not in METHODS:
        raise TablegoldError(
            f"{name!r} is no method for genuine or layout. Choose from {', '.join(METHODS)}."
        )
    path, presets = METHODS[name]
    estimator: VerdictEstimator = resolve_name(path)(**presets)
    estimator.set_params(**settings)
    return estimator
