"""Weighing votes by a fitted model of the judges, without numpy: this runs in every submit."""

from collections.abc import Mapping, Sequence
from math import exp, isclose, log
from typing import Any, Final

from extraction.labels import TYPES

CLASSES: Final = {
    "verdict": ("genuine", "layout"),
    "type": TYPES,
    "cells": ("label", "value", "neither"),
}

UNFITTED_ACCURACY = 0.9
"""What is assumed of every judge until the model is first fitted."""


class Reliability:
    """Dawid and Skene's model for one question.

    `fitted[question]` has `priors`, and confusion matrices (truth by answer): one in `judges` for
    each judge's id, and `typical` for a judge who joined since the fit.
    """

    def __init__(self, question: str, fitted: Mapping[str, Any]) -> None:
        self.classes = CLASSES[question]
        self.model = fitted.get(question) or _unfitted(len(self.classes))

    def likeliest(self, votes: Sequence[tuple[int, str]]) -> tuple[str | None, float]:
        """The class with the highest posterior, or None if two tie, and that posterior."""
        scores = [log(prior) for prior in self.model["priors"]]
        for judge, name in votes:
            confusion = self.model["judges"].get(str(judge), self.model["typical"])
            said = self.classes.index(name)
            scores = [score + log(row[said]) for score, row in zip(scores, confusion, strict=True)]

        best, second = sorted(scores, reverse=True)[:2]
        posterior = 1 / sum(exp(score - best) for score in scores)
        return None if isclose(best, second) else self.classes[scores.index(best)], posterior


def _unfitted(size: int) -> dict[str, Any]:
    wrong = (1 - UNFITTED_ACCURACY) / (size - 1)
    typical = [[UNFITTED_ACCURACY if i == j else wrong for j in range(size)] for i in range(size)]
    return {"priors": [1 / size] * size, "judges": {}, "typical": typical}
