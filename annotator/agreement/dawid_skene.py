"""Dawid and Skene's model (1979): each judge has a confusion matrix, and the truth is hidden."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import softmax

from annotator.agreement.ratings import Floats, Integers, Ratings

MOST_STEPS = 100
TOLERANCE = 1e-4

PSEUDO_ANSWERS = 0.5
"""Added to each row of a judge's matrix, spread as the typical judge's, so that none is certain."""


@dataclass(frozen=True)
class Fit:
    priors: Floats
    confusions: Floats
    """Judges by truths by answers."""
    typical: Floats
    """All judges pooled: truths by answers."""
    posteriors: Floats
    """Units by classes. A unit that nobody rated has the priors."""


def fit_dawid_skene(ratings: Ratings) -> Fit:
    """Expectation-maximisation, started from the vote shares. Needs at least one rating."""
    classes, judges = len(ratings.classes), int(ratings.judge.max()) + 1
    shape = len(ratings.table), judges * classes
    at = ratings.unit, ratings.judge * classes + ratings.value
    answered = sparse.csr_array((np.ones(len(ratings.unit)), at), shape=shape)
    weight = (ratings.weight * (ratings.sizes > 0))[:, None]

    shares = posteriors = ratings.counts / np.maximum(ratings.sizes, 1)[:, None]
    agreed = ((shares.max(axis=1) == 1) & (ratings.sizes >= 2))[:, None]
    for _ in range(MOST_STEPS):
        # Units that all their judges agree on keep that class while fitting. Left free, a rare
        # class drifts until it stands for one judge's habitual mistake.
        truths = weight * np.where(agreed, shares, posteriors)
        priors = _normalised(truths.sum(axis=0) + PSEUDO_ANSWERS)
        seen = (answered.T @ truths).reshape(judges, classes, classes).swapaxes(1, 2)
        typical = _normalised(seen.sum(axis=0) + np.eye(classes) + PSEUDO_ANSWERS)
        confusions = _normalised(seen + PSEUDO_ANSWERS * typical)

        evidence = answered @ np.log(confusions).swapaxes(1, 2).reshape(-1, classes)
        before, posteriors = posteriors, softmax(evidence + np.log(priors), axis=1)
        if np.abs(posteriors - before).max() < TOLERANCE:
            break
    return Fit(priors, confusions, typical, posteriors)


def _normalised(weights: Floats) -> Floats:
    normalised: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return normalised


def expected_accuracy(scores: Floats, truth: Integers) -> float:
    """Of taking the best class in each row of `scores`. A tie counts as a fair guess would."""
    best = np.isclose(scores, scores.max(axis=1, keepdims=True))
    right = np.arange(scores.shape[1]) == truth[:, None]
    return float((right * _normalised(best.astype(float))).sum() / len(truth))
