"""Tables from web pages: grids, verdicts, cell roles and records."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from extraction.pipeline.extract import extract, iter_extract

__all__ = ["extract", "iter_extract"]


def __getattr__(name: str) -> Any:
    """Loads the pipeline on first use, so that importing one stage stays cheap."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("extraction.pipeline.extract"), name)
