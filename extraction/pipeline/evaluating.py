"""Cross-validated scores of methods on gold."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from extraction.errors import TablegoldError
from extraction.evaluation.folds import Indices, random_folds, site_folds, splits
from extraction.evaluation.scores import (
    RoleScores,
    VerdictScores,
    score_roles,
    score_verdicts,
    wholly_right,
)
from extraction.evaluation.significance import McNemar, mcnemar
from extraction.pipeline.gold import Gold
from extraction.pipeline.tasks import TASKS


@dataclass(frozen=True)
class Result:
    method: str
    scores: VerdictScores | RoleScores
    seconds: float
    """CPU time for the features and for fitting and predicting in all folds."""
    right: list[bool]
    """For each scored table, whether its verdict or all of its roles were right."""
    against_first: McNemar | None = None


def make_folds(
    gold: Gold, *, task: str, count: int = 5, by_site: bool = True, seed: int = 0
) -> Indices:
    verdicts = gold.targets if task == "genuine" else [True] * len(gold.targets)
    if by_site:
        return site_folds(gold.sites, count, verdicts=verdicts, seed=seed)
    return random_folds(verdicts, count, seed=seed)


def evaluate(
    gold: Gold,
    folds: Indices,
    *,
    task: str,
    methods: Sequence[str],
    advance: Callable[[], None] = lambda: None,
) -> list[Result]:
    """Score each method on the same folds. `advance` is called after each fold of each method."""
    scored = np.flatnonzero(np.logical_not(gold.assisted))
    if not len(scored):
        raise TablegoldError("All of this gold is assisted. It can train a model, not score one.")
    targets, sites = _take(gold.targets, scored), _take(gold.sites, scored)
    estimators = [TASKS[task].make_estimator(method) for method in methods]

    results: list[Result] = []
    for method, estimator in zip(methods, estimators, strict=True):
        started = time.process_time()
        inputs = estimator.features(gold.tables) if task == "genuine" else gold.tables
        predicted = _take(_out_of_fold(estimator, inputs, gold, folds, advance), scored)
        seconds = time.process_time() - started

        if task == "genuine":
            right = np.equal(targets, predicted).tolist()
            result = Result(method, score_verdicts(targets, predicted, sites), seconds, right)
        else:
            right = wholly_right(targets, predicted).tolist()
            result = Result(method, score_roles(targets, predicted, sites), seconds, right)
        if results:
            result = replace(result, against_first=mcnemar(results[0].right, right))
        results.append(result)
    return results


def _out_of_fold(
    estimator: Any, inputs: Any, gold: Gold, folds: Indices, advance: Callable[[], None]
) -> list[Any]:
    from sklearn.base import clone

    sites = gold.sites
    predicted: dict[int, Any] = {}
    for train, test in splits(folds):
        model = clone(estimator)
        if len(train):
            _fit_fold(model, _take(inputs, train), _take(gold.targets, train), _take(sites, train))
        elif model.needs_gold:
            raise TablegoldError(
                f"All of this gold is from one site ({sites[0]}), so no site is left to learn "
                "from. Add gold from another site, or use random folds, which flatter."
            )
        predicted.update(zip(test.tolist(), model.predict(_take(inputs, test)), strict=True))
        advance()
    return [predicted[place] for place in range(len(folds))]


def _fit_fold(model: Any, inputs: Any, targets: list[Any], sites: list[str]) -> None:
    try:
        model.fit(inputs, targets, sites)
    except TablegoldError as error:
        raise TablegoldError(f"With one fold set aside for testing: {error}") from error


def _take(items: Any, places: Indices) -> Any:
    return items[places] if isinstance(items, np.ndarray) else [items[place] for place in places]
