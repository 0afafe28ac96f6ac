"""What the networks compute, kept on disk under a digest of all that it depends on."""

import hashlib
import os
from collections.abc import Callable, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import diskcache
import numpy as np
from platformdirs import user_cache_path

from extraction.features.table.groups import Array

MAX_BYTES = 4 * 1024**3

Arrays = dict[str, Array]


def digest(*parts: object) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        content = part if isinstance(part, bytes) else repr(part).encode()
        hashed.update(len(content).to_bytes(8) + content)
    return hashed.hexdigest()


def cached(keys: Sequence[str], compute: Callable[[list[int]], list[Arrays]]) -> list[Arrays]:
    """The arrays for each key. `compute` is given the places of the keys that are not there."""
    home = os.environ.get("TABLEGOLD_HOME")
    store = _store((Path(home) / "cache" if home else user_cache_path("tablegold")) / "visual")
    found = {
        n: dict(np.load(BytesIO(hit))) for n, key in enumerate(keys) if (hit := store.get(key))
    }

    if missing := [place for place in range(len(keys)) if place not in found]:
        for place, arrays in zip(missing, compute(missing), strict=True):
            found[place], buffer = arrays, BytesIO()
            np.savez(buffer, allow_pickle=False, **arrays)
            store[keys[place]] = buffer.getvalue()
    return [found[place] for place in range(len(keys))]


@cache
def _store(folder: Path) -> Any:
    return diskcache.Cache(folder, size_limit=MAX_BYTES)
