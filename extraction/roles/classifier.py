"""The `classifier` estimator: gradient boosting on each slot and its surroundings."""

from dataclasses import dataclass
from typing import ClassVar, Final

import numpy as np

from extraction.errors import TablegoldError
from extraction.evaluation.folds import Indices, site_folds, splits
from extraction.features.cells import cell_features
from extraction.genuine.trees import Trees
from extraction.roles.estimator import Flags, Floats, RoleEstimator, sigmoid
from extraction.roles.examples import Example, inputs_of, make_examples
from extraction.roles.surroundings import COLUMNS, with_surroundings
from extraction.tables.table import Table

_FOLDS: Final = 3
_MOST_SLOTS: Final = 50_000


@dataclass
class Classifier(RoleEstimator):
    """The mean of boosted models, each fitted on two thirds of the sites.

    Their odds are scaled by Platt's method, on the slots that each model did not see.
    """

    needs_gold: ClassVar[bool] = True
    seed: int = 0

    def _fit(self, tables: list[Table], roles: list[str], sites: list[str]) -> None:
        examples, self.wording_ = make_examples(tables, roles, sites)
        rows, labels, shares, folds = self._judged_slots(examples)

        self.trees_: list[Trees] = []
        self.gains_ = np.zeros(rows.shape[1])
        odds = np.full(len(rows), np.nan)
        for train, test in splits(folds):
            if len(np.unique(labels[train])) == 2:
                self.trees_.append(self._boost(rows[train], labels[train], shares[train]))
                odds[test] = self.trees_[-1].predict(rows[test])
        if len(self.trees_) < 2:
            self.trees_ = [self._boost(rows, labels, shares)]
        self.scale_ = _platt_scale(odds, labels, shares)

    def _judged_slots(self, examples: list[Example]) -> tuple[Floats, Flags, Floats, Indices]:
        sites = [example.site for example in examples]
        folds = site_folds(sites if len(set(sites)) >= _FOLDS else range(len(sites)), _FOLDS)
        sizes = np.array([np.count_nonzero(example.signs) for example in examples])
        rate = min(1, _MOST_SLOTS / sizes.sum())
        random = np.random.default_rng(self.seed)

        parts = []
        for example, fold, size in zip(examples, folds, sizes, strict=True):
            signs = example.signs.ravel()
            chosen = np.flatnonzero((signs != 0) & (random.random(len(signs)) < rate))
            share = np.full(len(chosen), 1 / np.sqrt(size or 1))
            rows = with_surroundings(example.inputs)[chosen]
            parts.append((rows, signs[chosen] > 0, share, np.full(len(chosen), fold)))
        rows, labels, shares, slot_folds = map(np.concatenate, zip(*parts, strict=True))
        return rows, labels, shares / shares.mean(), slot_folds

    def _boost(self, rows: Floats, labels: Flags, shares: Floats) -> Trees:
        from sklearn.ensemble import HistGradientBoostingClassifier
        from threadpoolctl import threadpool_limits

        booster = HistGradientBoostingClassifier(
            learning_rate=0.18,
            max_iter=int(np.clip(len(rows) // 50, 30, 90)),
            max_bins=31,
            max_features=0.2,
            min_samples_leaf=int(np.clip(len(rows) // 20, 1, 20)),
            l2_regularization=1,
            early_stopping=False,
            random_state=self.seed,
        )
        with threadpool_limits(1):  # Again, as OpenMP may have been loaded only just now.
            booster.fit(rows, labels, sample_weight=shares)
        nodes = np.concatenate([tree.nodes for (tree,) in booster._predictors])
        forks = nodes[nodes["is_leaf"] == 0]
        np.add.at(self.gains_, forks["feature_idx"], forks["gain"])
        return Trees.from_boosting(booster)

    def importances(self) -> dict[str, float]:
        """Each feature's share of the loss that the trees removed."""
        shares = self.gains_ / (self.gains_.sum() or 1)
        return dict(zip(COLUMNS, shares.tolist(), strict=True))

    def _probabilities(self, tables: list[Table]) -> list[Floats]:
        if not hasattr(self, "trees_"):
            raise TablegoldError(
                "The method 'classifier' learns from gold. Make a model with "
                "`tablegold fit --task roles --method classifier`, and give it as --model."
            )
        return [self._table_probabilities(table) for table in tables]

    def _table_probabilities(self, table: Table) -> Floats:
        features = cell_features(table)
        if features is None:
            return np.zeros(table.grid.shape)
        rows = with_surroundings(inputs_of(features, self.wording_))
        odds = np.mean([trees.predict(rows) for trees in self.trees_], axis=0)
        return features.outline.spread(sigmoid(self.scale_ * odds).reshape(features.outline.shape))


def _platt_scale(odds: Floats, labels: Flags, shares: Floats) -> float:
    """Without an intercept, so that calibration moves no cell across the threshold."""
    from sklearn.linear_model import LogisticRegression

    held_out = ~np.isnan(odds)
    if len(np.unique(labels[held_out])) < 2:
        return 1.0
    model = LogisticRegression(fit_intercept=False)
    model.fit(odds[held_out, None], labels[held_out], sample_weight=shares[held_out])
    return max(float(model.coef_[0, 0]), 0.05)
