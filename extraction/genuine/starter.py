"""The model that ships with Tablegold, for use before there is any gold."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from extraction.features.table.groups import Array
from extraction.features.table.rows import table_rows
from extraction.genuine.predictor import Predictor
from extraction.genuine.trees import Trees
from extraction.tables.table import Table


class Starter(Predictor):
    def __init__(self, trees: Trees) -> None:
        self.trees = trees

    def features(self, tables: Sequence[Table]) -> Array:
        return table_rows(tables)

    def _probability(self, rows: Array) -> Array:
        return np.clip(self.trees.predict(rows), 0, 1)


@cache
def starter_model() -> Starter:
    with files("fixtures").joinpath("starter.npz").open("rb") as file, np.load(file) as arrays:
        return Starter(Trees(**arrays))
