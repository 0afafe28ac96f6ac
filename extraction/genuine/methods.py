"""The genuine-or-layout methods, by the names that commands and pages use."""

from importlib.util import find_spec
from itertools import product
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Final

from extraction.errors import TablegoldError

if TYPE_CHECKING:
    from extraction.genuine.estimator import VerdictEstimator

_HURST = product(["dom", "geometry", "both"], ["bayes", "maxent", "tree", "winnow"])
_VISUAL = product(["resnet50", "vgg16"], ["frozen", "tuned"], ["top", "all"], ["alone", "joint"])

# Classes are named and not imported, so that listing the methods loads none of their libraries.
METHODS: Final[dict[str, tuple[str, dict[str, Any]]]] = {
    "default": ("extraction.genuine.default:Default", {}),
    "two-by-two": ("extraction.genuine.baseline:TwoByTwo", {}),
    "wdc": ("extraction.genuine.wdc:Wdc", {}),
    "wang-hu": ("extraction.genuine.wang_hu:WangHu", {}),
    **{
        f"hurst-{features}-{learner}": (
            "extraction.genuine.hurst:Hurst",
            {"feature_set": features, "learner": learner},
        )
        for features, learner in _HURST
    },
    **{
        f"{network}-{weights}-{levels}-{use}": (
            "extraction.genuine.visual.method:Visual",
            {
                "network": network,
                "tuned": weights == "tuned",
                "levels": levels,
                "joint": use == "joint",
            },
        )
        for network, weights, levels, use in _VISUAL
    },
}
DEFAULT: Final = "default"
VISUAL: Final = tuple(name for name, (path, _) in METHODS.items() if path.endswith(":Visual"))
"""The methods that need screenshots and PyTorch."""

STORED_TYPES: Final = (
    "extraction.genuine.blend.Blend",
    "extraction.genuine.trees.Trees",
    "extraction.genuine.types.TypeClassifier",
    "extraction.genuine.winnow.Winnow",
)
"""What fitted estimators hold that a model file would otherwise refuse."""


def make_estimator(name: str = DEFAULT, **settings: Any) -> VerdictEstimator:
    """An unfitted estimator. Those whose `needs_gold` is false can predict at once."""
    if name not in METHODS:
        raise TablegoldError(
            f"{name!r} is no method for genuine or layout. Choose from {', '.join(METHODS)}."
        )
    path, presets = METHODS[name]
    estimator: VerdictEstimator = resolve_name(path)(**presets)
    if unknown := sorted(settings.keys() - estimator.get_params().keys()):
        raise TablegoldError(f"The method {name} has no setting named {', '.join(unknown)}.")
    estimator.set_params(**settings)
    return estimator


def missing_for_pixels() -> str | None:
    """What to install before the visual methods can run, or `None` if nothing."""
    if all(map(find_spec, ["torch", "timm", "diskcache"])):
        return None
    return (
        "The visual methods need PyTorch. In Tablegold's source folder, run: "
        'pip install ".[visual]"'
    )
