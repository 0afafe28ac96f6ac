"""Plain words for the figures."""

import numpy as np

from annotator.agreement.figures import Figures
from annotator.agreement.ratings import Ratings
from annotator.agreement.tallies import Tally

RELIABLE = 0.8
TENTATIVE = 0.667
"""Krippendorff's two customary bounds."""

FEW = 30


def grade(alpha: float | None) -> str:
    if alpha is None:
        return "undefined"
    return "reliable" if alpha >= RELIABLE else "tentative" if alpha >= TENTATIVE else "unreliable"


def why_undefined(ratings: Ratings, tally: Tally, noun: str) -> str:
    """For ratings that have no alpha. `noun` names a unit."""
    if not len(ratings.judge):
        return "Undefined, because there are no answers to compare."
    if ratings.judge.min() == ratings.judge.max():
        return "Undefined, because only one judge has answered."
    if not tally.units.any():
        return f"Undefined, because no {noun} has answers from two judges."
    only = ratings.classes[int(np.argmax(tally.chosen.sum(axis=0)))]
    return (
        f"Undefined, because every answer is “{only}”: with one class, agreement cannot be told "
        "from chance."
    )


def meaning(figures: Figures, noun: str) -> str:
    """For figures that have an alpha. `noun` names what the interval resamples."""
    alpha = figures.alpha or 0.0
    sentences = [
        {
            "reliable": "The judges agree well enough to rely on these labels.",
            "tentative": "The judges agree well enough for tentative conclusions only.",
            "unreliable": "The judges agree too little to rely on these labels."
            if alpha > 0
            else "The judges agree no more than chance would have them.",
        }[grade(alpha)]
    ]
    if figures.tables < FEW:
        count = f"{figures.tables} {noun}{'' if figures.tables == 1 else 's'}"
        sentences.append(f"This rests on only {count}, so it may change a great deal.")
    elif figures.alpha_ci and grade(figures.alpha_ci[0]) != grade(alpha):
        sentences.append(f"The interval reaches down to {grade(figures.alpha_ci[0])}.")
    if alpha < TENTATIVE and (figures.raw_agreement or 0) >= 0.9:
        sentences.append("Raw agreement is high only because one class is so common.")
    return " ".join(sentences)
