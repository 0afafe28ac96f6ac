"""The model that ships with Tablegold, for use before there is any gold.

Its file holds only arrays of numbers, so it loads without scikit-learn and outlives its upgrades.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Final

import numpy as np

from extraction.features.table.groups import Array
from extraction.features.table.rows import feature_names, table_rows
from extraction.genuine.blend import Blend
from extraction.genuine.predictor import Predictor
from extraction.genuine.trees import Trees
from extraction.tables.table import Table

FILE: Final = files("fixtures").joinpath("starter.npz")


@dataclass(frozen=True, eq=False)
class Starter(Predictor):
    blend: Blend
    sites: frozenset[int]
    """Checksums of the sites that it was trained on."""
    feature_checksum: int

    @classmethod
    def of(cls, blend: Blend, sites: Iterable[str]) -> Starter:
        return cls(blend, frozenset(map(_checksum, sites)), current_features())

    def features(self, tables: Sequence[Table]) -> Array:
        return table_rows(tables)

    def saw(self, site: str) -> bool:
        """Whether it was trained on the site. If so, its predictions there may not be scored."""
        return _checksum(site) in self.sites

    def save(self, path: Path) -> None:
        arrays = vars(self.blend) | vars(self.blend.trees)
        del arrays["trees"]
        np.savez_compressed(
            path, sites=sorted(self.sites), feature_checksum=self.feature_checksum, **arrays
        )

    def _probability(self, rows: Array) -> Array:
        return self.blend.probability(rows)


@cache
def starter_model() -> Starter:
    with FILE.open("rb") as file, np.load(file) as saved:
        trees = Trees(**{field.name: saved[field.name] for field in fields(Trees)})
        blend = Blend(trees, saved["weights"], saved["bounds"], bool(saved["frames_are_layout"]))
        return Starter(blend, frozenset(saved["sites"].tolist()), int(saved["feature_checksum"]))


def current_features() -> int:
    return _checksum("\n".join(feature_names()))


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
