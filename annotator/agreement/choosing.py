"""Applying a scope to a project's answers."""

import numpy as np
from numpy.typing import NDArray

from annotator.agreement.answers import Answers
from annotator.agreement.ratings import Mask
from annotator.agreement.scope import NO_TYPE, Scope
from extraction.labels import TYPES


def choose_answers(answers: Answers, scope: Scope, *, with_excluded: bool = False) -> Mask:
    chosen = ~answers.tests() if scope.everything else answers.drawn()
    if scope.round is not None:
        chosen &= answers.round == scope.round
    if scope.guideline is not None:
        chosen &= answers.guideline == scope.guideline
    if scope.round is None and scope.guideline is None and not only_pilots(answers):
        chosen &= answers.main & ~answers.superseded
    if not with_excluded:
        chosen &= ~answers.excluded
    chosen = answers.last_of_each_judge(chosen)

    chosen &= _choose_tables(answers, scope, chosen)[answers.table]
    if scope.judge is not None and scope.other is not None:
        chosen &= np.isin(answers.judge_ids[answers.judge], [scope.judge, scope.other])
    return chosen


def only_pilots(answers: Answers) -> bool:
    """Until a main round has answers, the pilots are all there is to report."""
    work = ~answers.tests()
    return bool(work.any() and not (work & answers.main).any())


def _choose_tables(answers: Answers, scope: Scope, chosen: Mask) -> Mask:
    tables = np.ones(len(answers.table_ids), bool)
    if scope.site is not None:
        tables &= np.array([site == scope.site for site in answers.sites], bool)
    if scope.type is not None:
        tables &= table_types(answers, chosen) == scope.type
    if scope.since is not None:
        tables &= last_days(answers, chosen) >= np.datetime64(scope.since)
    if scope.until is not None:
        tables &= last_days(answers, chosen) <= np.datetime64(scope.until)
    return tables


def table_types(answers: Answers, chosen: Mask) -> NDArray[np.str_]:
    counts = answers.ratings("type", chosen).counts
    genuine, layout = answers.ratings("verdict", chosen).counts.T
    return np.where(
        counts.any(axis=1) & (genuine >= layout), np.array(TYPES)[counts.argmax(axis=1)], NO_TYPE
    )


def last_days(answers: Answers, chosen: Mask) -> NDArray[np.datetime64]:
    """For each table, the day of its last answer."""
    days = np.zeros(len(answers.table_ids), np.int64)
    np.maximum.at(days, answers.table[chosen], answers.day[chosen].astype(np.int64))
    return days.astype("datetime64[D]")
