"""Fitted models on disk. A file holds data and the names of known classes, and never code."""

import warnings
import zipfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from extraction.errors import InputError
from extraction.genuine import methods as genuine
from extraction.pipeline.tasks import TASKS
from extraction.roles import methods as roles

if TYPE_CHECKING:
    from extraction.genuine.types import TypeClassifier

FORMAT = 1
"""Raise this when features or estimators change, so that older files are refused, not misread."""
MAX_UNPACKED_BYTES = 1024**3


class ModelError(InputError):
    """A model file is damaged, foreign or out of date. Fitting again puts that right."""


@dataclass(frozen=True)
class Model:
    task: str
    method: str
    estimator: Any
    types: TypeClassifier | None = None
    """Present if the gold had enough types to learn from."""


def allowed_types() -> list[str]:
    """What a file may hold, besides the scikit-learn and NumPy types that skops itself trusts."""
    estimators = [path for path, _ in genuine.METHODS.values()] + list(roles.METHODS.values())
    stored = [*genuine.STORED_TYPES, *getattr(roles, "STORED_TYPES", ())]
    return [path.replace(":", ".") for path in estimators] + stored


def model_bytes(model: Model) -> bytes:

    from skops import io

    content: bytes = io.dumps({"format": FORMAT, **vars(model)}, compression=zipfile.ZIP_DEFLATED)
    return content


def save_model(model: Model, path: str | Path) -> None:
    """A failure leaves any earlier file at `path` as it was."""
    partial = Path(f"{path}.partial")
    try:
        partial.write_bytes(model_bytes(model))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def load_model(path: str | Path) -> Model:
    return model_from_bytes(Path(path).read_bytes(), str(path))


def model_from_bytes(content: bytes, name: str = "The model") -> Model:
    """Raises `ModelError`, with `name` in its message, for a file that cannot be used."""
    from sklearn.exceptions import InconsistentVersionWarning
    from skops import io
    from skops.io.exceptions import UntrustedTypesFoundException

    try:
        _check_size(content)
        with warnings.catch_warnings():
            warnings.simplefilter("error", InconsistentVersionWarning)
            fields = io.loads(content, trusted=allowed_types())
        current = fields.pop("format") == FORMAT
        model = Model(**fields)
        current = current and model.method in TASKS[model.task].methods
    except UntrustedTypesFoundException as error:
        raise ModelError(f"{name} is refused, as no Tablegold model holds this. {error}") from error
    except InconsistentVersionWarning as warning:
        raise ModelError(
            f"{name} was fitted with scikit-learn {warning.original_sklearn_version}, and this is "
            f"{warning.current_sklearn_version}. Fit it again."
        ) from warning
    except Exception as error:  # A damaged file can fail in any way.
        raise ModelError(f"{name} is not a Tablegold model, or is damaged: {error}") from error

    if not current:
        raise ModelError(f"{name} comes from another version of Tablegold. Fit it again.")
    return model


def _check_size(content: bytes) -> None:

    with zipfile.ZipFile(BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError("it unpacks to more than 1 GiB")
