"""Our default: boosted trees and logistic regression on text, markup, place and neighbours."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from extraction.evaluation.folds import site_folds, splits
from extraction.features.table.groups import Array, ratio
from extraction.features.table.rows import feature_names, table_rows
from extraction.genuine.blend import Blend, compress
from extraction.genuine.estimator import VerdictEstimator
from extraction.genuine.trees import Trees
from extraction.tables.table import Table

# The trees may use these in one direction only, which stops them learning one site's quirks.
SIGNS_OF_GENUINE = frozenset(
    [
        *("border", "head or caption", "cells with th tags", "right-aligned cells"),
        *("body rows", "rows with two texts", "rows with three texts", "text in the body"),
        *("share of rows with two texts", "rows with two unlinked cells", "unlinked cells"),
        *("top emphasised", "top against inner emphasised", "top against inner coloured"),
        *("numeric columns", "inner against top digits", "same content along a column"),
        *("spread of column lengths", "spread of column digits"),
        *("cells that keep the pattern above", "share of the text nearby"),
    ]
)
SIGNS_OF_LAYOUT = frozenset(
    [
        *("linked characters", "top linked", "cells with only a linked image"),
        *("controls", "rows with a control", "cells with control tags", "inside a form"),
        *("top digits", "prose cells", "spread of length along a column"),
        *("twins nearby", "tables alike nearby"),
    ]
)

ENOUGH = 30
"""With fewer tables of either kind, nothing is calibrated."""
PLENTY = 600
CAUTIOUS_SHARE = 0.25
"""Of the trees. They add detail, but the linear model carries over better to other templates."""
ENOUGH_FRAMES = 5
INNER_FOLDS = 3


class Default(VerdictEstimator):
    """`calibrate=False` fits three times as fast, and gives the same verdicts in the same order.

    `tree_share` is the trees' part of the log odds once there is plenty of gold.
    """

    def __init__(self, calibrate: bool = True, tree_share: float = 0.6, seed: int = 0) -> None:
        self.calibrate = calibrate
        self.tree_share = tree_share
        self.seed = seed

    def features(self, tables: Sequence[Table]) -> Array:
        return table_rows(tables)

    def importances(self) -> dict[str, float]:
        """Each feature's share in the model's decisions, largest first."""
        shares = zip(feature_names(), self.importances_.tolist(), strict=True)
        return dict(sorted(shares, key=lambda share: -share[1]))

    def _fit(self, rows: Array, genuine: Array, sites: Array) -> None:
        # More threads gain little at this size, and stall badly on a busy server.
        with threadpool_limits(1):
            blend, self.importances_ = self._blend(rows, genuine, sites)
            calibrated = self.calibrate and _rarer(genuine) >= ENOUGH
            sharpness = self._sharpness(rows, genuine, sites) if calibrated else 1.0
        self.blend_ = replace(
            blend, trees=blend.trees.scaled(sharpness), weights=blend.weights * sharpness
        )

    def _probability(self, rows: Array) -> Array:
        return self.blend_.probability(rows)

    def _blend(self, rows: Array, genuine: Array, sites: Array) -> tuple[Blend, Array]:
        trees, gains = _boost(rows, genuine, self.seed)
        weights, intercept, effects = _regress(rows, genuine, sites)
        shares = [0, min(CAUTIOUS_SHARE, self.tree_share), self.tree_share]
        share = float(np.interp(_rarer(genuine), [0, ENOUGH, PLENTY], shares))
        blend = Blend(
            trees=trees.scaled(share, (1 - share) * intercept),
            weights=(1 - share) * weights,
            bounds=np.array([rows.min(axis=0), rows.max(axis=0)]),
            frames_are_layout=bool(rows[genuine, -1].sum() < ENOUGH_FRAMES),
        )
        mixed = share * ratio(gains, gains.sum()) + (1 - share) * ratio(effects, effects.sum())
        return blend, ratio(mixed, mixed.sum())

    def _sharpness(self, rows: Array, genuine: Array, sites: Array) -> float:
        """The factor on the log odds that best fits sites which the model has not seen."""
        groups = sites.tolist() if sites.max() >= INNER_FOLDS else range(len(sites))
        folds = site_folds(groups, INNER_FOLDS, verdicts=genuine, seed=self.seed)
        margins = np.zeros(len(rows))
        for train, test in splits(folds):
            if _rarer(genuine[train]):
                blend, _ = self._blend(rows[train], genuine[train], sites[train])
                margins[test] = blend.log_odds(rows[test]) * np.where(genuine[test], 1, -1)

        weights = _weights(sites)

        def loss(factor: float) -> float:
            return float(weights @ np.logaddexp(0, -factor * margins) + np.log(factor) ** 2)

        return float(minimize_scalar(loss, bounds=(0.2, 3)).x)


def _boost(rows: Array, genuine: Array, seed: int) -> tuple[Trees, Array]:
    """The trees, and each feature's gain in them."""
    rounds = int(np.clip(len(rows) // 10, 50, 150))
    booster = HistGradientBoostingClassifier(
        max_iter=rounds,
        learning_rate=min(0.15, 12 / rounds),
        max_depth=8,
        max_features=0.12,
        max_bins=48,
        min_samples_leaf=int(np.clip(len(rows) // 40, 2, 8)),
        l2_regularization=1,
        monotonic_cst=[(n in SIGNS_OF_GENUINE) - (n in SIGNS_OF_LAYOUT) for n in feature_names()],
        early_stopping=False,
        random_state=seed,
    ).fit(rows, genuine)
    nodes = np.concatenate([predictor.nodes for (predictor,) in booster._predictors])
    forks = nodes[nodes["is_leaf"] == 0]
    gains = np.bincount(forks["feature_idx"], forks["gain"], rows.shape[1])
    return Trees.from_boosting(booster), gains


def _regress(rows: Array, genuine: Array, sites: Array) -> tuple[Array, float, Array]:
    """Weights and intercept for the compressed features, and the size of each one's effect."""
    values = compress(rows).astype(float)
    mean, spread = values.mean(axis=0), values.std(axis=0) + 0.1
    model = LogisticRegression(alpha=1 / np.clip(10 / len(rows) ** 0.75, 0.03, 0.3), max_iter=500)
    weights = _weights(sites)
    model.fit((values - mean) / spread, genuine, weights / weights.mean())
    slopes = model.coef_[0] / spread
    return slopes, float(model.intercept_[0] - slopes @ mean), abs(slopes) * (spread - 0.1)


def _weights(sites: Array) -> Array:
    """A site's many copies of one template say less than as many tables from different sites."""
    return np.asarray(np.bincount(sites)[sites] ** -0.5)


def _rarer(genuine: Array) -> int:
    return int(min(genuine.sum(), (~genuine).sum()))
