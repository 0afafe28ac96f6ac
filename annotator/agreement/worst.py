"""The tables behind a figure, worst first."""

import numpy as np

from annotator.agreement.answers import load_answers
from annotator.agreement.choosing import choose_answers
from annotator.agreement.ratings import Floats, Mask, Ratings, ratio
from annotator.agreement.scope import Scope
from annotator.agreement.summary import Json
from annotator.agreement.tallies import tally
from annotator.models import Project

MOST_TABLES = 5000


def worst_tables(project: Project, scope: Scope, question: str) -> Json:
    """A table's `disagreement` is the share of its pairs of answers that differ."""
    answers = load_answers(project)
    ratings = answers.ratings(question, choose_answers(answers, scope))
    if scope.judge is None:
        disagreement = tally(ratings).disagreement()
    else:
        disagreement = _against_others(ratings, answers.judge_ids[ratings.judge] == scope.judge)

    compared = np.flatnonzero(~np.isnan(disagreement))
    order = compared[np.argsort(-disagreement[compared], kind="stable")][:MOST_TABLES]
    pairs = zip(answers.table_ids[order].tolist(), disagreement[order].tolist(), strict=True)
    return {
        "count": len(compared),
        "disputed": int(np.count_nonzero(disagreement[compared])),
        "tables": [{"table": pk, "disagreement": share} for pk, share in pairs],
    }


def _against_others(ratings: Ratings, theirs: Mask) -> Floats:
    own = ratings.only(theirs)
    sizes, weight = ratings.sizes[own.unit], ratings.weight[own.unit]
    table, differing = ratings.table[own.unit], sizes - ratings.counts[own.unit, own.value]
    sums = [np.bincount(table, each * weight, ratings.tables) for each in (differing, sizes - 1)]
    return ratio(*sums)
