"""The visual methods: pooled features of a network, alone or joined with the markup's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from extraction.errors import TablegoldError
from extraction.features.published.dresden import dresden_rows
from extraction.features.table.groups import Array
from extraction.genuine.estimator import VerdictEstimator, genuine_probability
from extraction.genuine.methods import missing_for_pixels
from extraction.genuine.trees import Trees
from extraction.rendering.renderer import rendered
from extraction.rendering.rendering import rendering_of
from extraction.tables.table import Table

if TYPE_CHECKING:
    from extraction.genuine.visual.network import Network

ROW = np.dtype([("image", object), ("markup", object)])


class Visual(VerdictEstimator):
    """Tables that come without a screenshot are rendered in Chromium.

    `levels` is `top` for the last block's pooled output, or `all` for every block's. Alone they
    feed one dense unit; `joint` puts them in a random forest with the Dresden features. The paper
    has `size=224` and `tuned_blocks=5`, which want a GPU.
    """

    def __init__(
        self,
        network: str = "resnet50",
        tuned: bool = False,
        levels: str = "top",
        joint: bool = False,
        size: int = 160,
        tuned_blocks: int = 1,
        epochs: int = 3,
        seed: int = 0,
    ) -> None:
        self.network = network
        self.tuned = tuned
        self.levels = levels
        self.joint = joint
        self.size = size
        self.tuned_blocks = tuned_blocks
        self.epochs = epochs
        self.seed = seed

    def features(self, tables: Sequence[Table]) -> Array:
        self._network()  # A missing library shows now, and not after all pages are rendered.
        rows = np.empty(len(tables), ROW)
        renderings = map(rendering_of, rendered(tables, screenshots=True))
        rows["image"] = [(rendering and rendering.screenshot) or b"" for rendering in renderings]
        if self.joint:
            for row, markup in zip(rows, dresden_rows(tables), strict=True):
                row["markup"] = markup
        return rows

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        self.weights_ = None
        if self.tuned:
            images = list(rows["image"])
            self.weights_ = self._network().tune(
                images, genuine, epochs=self.epochs, seed=self.seed
            )

        if self.joint:
            forest = RandomForestClassifier(100, random_state=self.seed)
            self.model_ = Trees.from_forest(forest.fit(self._matrix(rows), genuine).estimators_)
        else:
            dense = make_pipeline(StandardScaler(), LogisticRegression(alpha=100, max_iter=1000))
            self.model_ = dense.fit(self._matrix(rows), genuine)

    def _probability(self, rows: Array) -> Array:
        return genuine_probability(self.model_, self._matrix(rows))

    def _matrix(self, rows: Array) -> Array:
        levels = self._network().levels(list(rows["image"]), self.weights_)
        markup = [np.stack(list(rows["markup"]))] if self.joint else []
        return np.hstack((levels if self.levels == "all" else levels[-1:]) + markup)

    def _network(self) -> Network:
        if message := missing_for_pixels():
            raise TablegoldError(message)
        from extraction.genuine.visual.network import Network

        return Network(self.network, self.size, self.tuned_blocks)
