"""The weights that `quantum` runs on when it has no gold."""

import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from extraction.roles.quantum.network import Weights

PATH: Final = Path(__file__).with_name("built_in.npz")


@cache
def built_in_weights() -> Weights:
    with np.load(PATH) as stored:
        return {name: stored[name].astype(np.float32) for name in stored if name != "sites"}


def saw(site: str) -> bool:
    """Whether the weights were learned on the site. If so, they may not be scored there."""
    return _checksum(site) in _sites()


def save_built_in(weights: Weights, sites: Iterable[str]) -> None:
    halved = {name: values.astype(np.float16) for name, values in weights.items()}
    np.savez(PATH, allow_pickle=False, sites=sorted(map(_checksum, sites)), **halved)


@cache
def _sites() -> frozenset[int]:
    with np.load(PATH) as stored:
        return frozenset(stored["sites"].tolist())


def _checksum(site: str) -> int:
    return zlib.crc32(site.encode(errors="replace"))
