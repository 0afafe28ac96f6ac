"""The weights that `quantum` runs on when it has no gold."""

from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from extraction.roles.quantum.network import Weights

PATH: Final = Path(__file__).with_name("built_in.npz")


@cache
def built_in_weights() -> Weights:
    with np.load(PATH) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def save_weights(weights: Weights, path: Path = PATH) -> None:
    halved = {name: values.astype(np.float16) for name, values in weights.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)
