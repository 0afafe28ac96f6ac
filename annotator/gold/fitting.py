"""Fitting Dawid and Skene's model of a project's judges, which settling then reads."""

from typing import Any

import numpy as np

from annotator.agreement.answers import Answers, load_answers
from annotator.agreement.dawid_skene import fit_dawid_skene
from annotator.agreement.ratings import Mask
from annotator.agreement.reliability import CLASSES
from annotator.models import Project

LEAST_JUDGES = 3
"""Between two judges who differ, nothing shows which is the better."""

LEAST_TABLES = 30


def fit_judges(project: Project) -> tuple[dict[str, Any], int]:
    """What `Reliability` takes, and the number of answers that it rests on."""
    answers = load_answers(project)
    counted = answers.main & ~answers.superseded & ~answers.tests() & ~answers.excluded
    chosen = answers.last_of_each_judge(counted)
    models = {question: _fit(answers, question, chosen) for question in CLASSES}
    return {question: model for question, model in models.items() if model}, int(chosen.sum())


def _fit(answers: Answers, question: str, chosen: Mask) -> dict[str, Any] | None:
    ratings = answers.ratings(question, chosen)
    # A lone answer would count as proof that its judge is right.
    ratings = ratings.only(ratings.sizes[ratings.unit] >= 2)
    judges = np.flatnonzero(np.bincount(ratings.judge))
    tables = np.unique(ratings.table[ratings.sizes > 0])
    if len(judges) < LEAST_JUDGES or len(tables) < LEAST_TABLES:
        return None

    fit = fit_dawid_skene(ratings)
    return {
        "priors": fit.priors.tolist(),
        "typical": fit.typical.tolist(),
        "judges": {str(answers.judge_ids[j]): fit.confusions[j].tolist() for j in judges},
    }
