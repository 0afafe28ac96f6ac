"""The default method once fitted: boosted trees and a linear model, as plain arrays."""

from dataclasses import dataclass

import numpy as np

from extraction.features.table.groups import Array
from extraction.genuine.trees import Trees

FRAME_PROBABILITY = 0.01


@dataclass(frozen=True, eq=False)
class Blend:
    """The log odds of genuine are the sum of the two parts."""

    trees: Trees
    weights: Array
    """For the features after `compress`."""
    bounds: Array
    """Each feature's least and greatest value in training. A line would run away beyond them."""
    frames_are_layout: bool
    """True unless the gold had genuine frames to learn from. Most gold has only leaf tables."""

    def log_odds(self, rows: Array) -> Array:
        linear = compress(rows.clip(*self.bounds)) @ self.weights
        return np.asarray(self.trees.predict(rows) + linear)

    def probability(self, rows: Array) -> Array:
        probability = (1 + np.tanh(self.log_odds(rows) / 2)) / 2
        ruled_out = (rows[:, -1] > 0) & self.frames_are_layout
        return np.asarray(np.minimum(probability, np.where(ruled_out, FRAME_PROBABILITY, 1)))


def compress(rows: Array) -> Array:
    """Shorten the long tails of counts and lengths."""
    return np.asarray(np.arcsinh(rows))
