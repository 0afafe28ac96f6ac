"""What a model says about a table, in one form for both tasks."""

from typing import Any, NamedTuple

import numpy as np

from annotator.models import Run
from extraction.roles.estimator import likeliest_roles


class Answer(NamedTuple):
    """Named as the columns of a prediction are."""

    genuine: bool | None = None
    genuine_probability: float | None = None
    roles: str = ""
    label_probabilities: bytes = b""


def ask(task: str, estimator: Any, inputs: Any) -> list[Answer]:
    if not len(inputs):
        return []
    if task == Run.Task.GENUINE:
        return [Answer(p > 0.5, p) for p in estimator.predict_proba(inputs)[:, 1].tolist()]
    return [
        Answer(None, None, likeliest_roles(slots), np.rint(slots * 255).astype(np.uint8).tobytes())
        for slots in estimator.predict_proba(inputs)
    ]
