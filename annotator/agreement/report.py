"""A project's agreement report, as JSON."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotator.agreement.answers import Answers, load_answers
from annotator.agreement.choosing import choose_answers, last_days, only_pilots, table_types
from annotator.agreement.figures import figures_of
from annotator.agreement.ratings import Integers, Mask
from annotator.agreement.scope import Scope, questions_of
from annotator.agreement.summary import Json, in_words, summarise
from annotator.agreement.tallies import Tally, tally
from annotator.agreement.wording import grade
from annotator.models import Assignment, Project

MOST_SITES = 100
MOST_PERIODS = 40

PERIOD_RESAMPLES = 200
"""Enough for the error bars of a chart."""


def agreement_report(project: Project, scope: Scope | None = None) -> Json:
    """The figures for each question that the project asks. The main one's are on top as well."""
    scope = scope or Scope()
    answers = load_answers(project)
    names = dict(project.members.values_list("pk", "name"))
    rounds = {each.number: each for each in project.rounds.all()}

    questions = questions_of(project)
    report: Json = {name: _Question(name, answers, scope).report() for name in questions}
    for name in questions:
        for row in report[name]["by_round"]:
            row |= {"name": rounds[row["round"]].name, "kind": rounds[row["round"]].kind}
        for row in report[name]["by_judge"]:
            row["name"] = names[row["judge"]]

    main = report[questions[0]]
    return {
        "project": project.slug,
        "questions": questions,
        **{key: main[key] for key in ("alpha", "alpha_ci", "fleiss_kappa")},
        "basis": _basis(answers, scope),
        "left_out": _left_out(project, answers, scope),
        "excluded_judges": [names[pk] for pk in _excluded(answers)],
        **report,
    }


class _Question:
    def __init__(self, name: str, answers: Answers, scope: Scope) -> None:
        self.name, self.answers, self.scope = name, answers, scope
        self.unit = "cell" if name == "cells" else "table"
        self.chosen = choose_answers(answers, scope)
        self.known: dict[bytes, Json] = {}

    def report(self) -> Json:
        answers, scope = self.answers, self.scope
        ratings = answers.ratings(self.name, self.chosen)
        sums = tally(ratings)
        summary = summarise(ratings, sums, self.unit, answers.judge_ids.tolist())
        shared = in_words(figures_of(sums, resamples=0), ratings, sums, self.unit)
        self.known[self.chosen.tobytes()] = {key: summary[key] for key in shared}

        everyone = choose_answers(answers, scope, with_excluded=True)
        return summary | {
            "before_exclusion": self.figures(everyone) if answers.excluded.any() else None,
            "by_round": list(self.by_answer("round", answers.round)),
            "by_guideline": list(self.by_answer("guideline", answers.guideline)),
            "by_site": _by_site(sums, answers.sites),
            "by_type": [
                {"type": str(name), **_figures(part)}
                for name, part in _groups(sums, table_types(answers, self.chosen))
            ],
            "over_time": _over_time(sums, last_days(answers, self.chosen)),
        }

    def figures(self, chosen: Mask) -> Json:
        """Most projects have one round and one guideline, whose figures are the headline's."""
        key = chosen.tobytes()
        if key not in self.known:
            ratings = self.answers.ratings(self.name, chosen)
            sums = tally(ratings)
            self.known[key] = in_words(figures_of(sums), ratings, sums, self.unit)
        return self.known[key]

    def by_answer(self, field: str, column: Integers) -> Iterator[Json]:
        fixed = getattr(self.scope, field)
        values: list[Any] = np.unique(column).tolist() if fixed is None else [fixed]
        for value in values:
            chosen = choose_answers(self.answers, replace(self.scope, **{field: value}))
            if chosen.any():
                yield {field: value, **self.figures(chosen)}


def _figures(part: Tally, resamples: int = 0) -> Json:
    figures = figures_of(part, resamples=resamples)
    undefined = "Undefined, because every answer is the same." if figures.alpha is None else None
    return asdict(figures) | {"grade": grade(figures.alpha), "undefined": undefined}


def _groups(sums: Tally, keys: NDArray[Any]) -> Iterator[tuple[Any, Tally]]:
    """The tables with overlap, by their keys."""
    tables = np.flatnonzero(sums.units)
    for key in np.unique(keys[tables]):
        yield key, sums.only(tables[keys[tables] == key])


def _by_site(sums: Tally, sites: list[str]) -> list[Json]:
    """The sites with the most disputed tables, and then the largest."""
    numbers: dict[str, int] = {}
    site = np.array([numbers.setdefault(name, len(numbers)) for name in sites], np.int64)
    tables, disputed = np.bincount(site, sums.units > 0), np.bincount(site, sums.disputed > 0)
    names = list(numbers)
    return [
        {"site": names[number], **_figures(sums.only(site == number))}
        for number in np.lexsort((-tables, -disputed))[:MOST_SITES]
        if tables[number]
    ]


def _over_time(sums: Tally, days: NDArray[np.datetime64]) -> list[Json]:
    """By day, or by as many whole weeks as keep the periods few."""
    judged = days[sums.units > 0]
    if not len(judged):
        return []
    first = judged.min()
    span = int((judged.max() - first).astype(int)) + 1
    length = 1 if span <= MOST_PERIODS else 7 * -(-span // (7 * MOST_PERIODS))
    day = np.timedelta64(1, "D")
    starts = first + (days - first).astype(int) // length * length * day
    to_last = (length - 1) * day
    return [
        {"since": str(start), "until": str(start + to_last), **_figures(part, PERIOD_RESAMPLES)}
        for start, part in _groups(sums, starts)
    ]


def _excluded(answers: Answers) -> list[int]:
    return [int(pk) for pk in answers.judge_ids[np.unique(answers.judge[answers.excluded])]]


def _basis(answers: Answers, scope: Scope) -> str:
    chosen = choose_answers(answers, scope)
    judges = np.bincount(answers.table[chosen])
    shared = chosen & (np.bincount(answers.table, chosen)[answers.table] >= 2)
    tables, people = np.count_nonzero(judges >= 2), len(np.unique(answers.judge[shared]))
    which = "however they were picked" if scope.everything else "drawn at random or imported"
    where = ", from pilot rounds, as no main round has answers" if only_pilots(answers) else ""
    return (
        f"{tables:,} table{'' if tables == 1 else 's'} with independent answers from two or more "
        f"of {people:,} judges, {which}{where}."
        if tables
        else f"No table {'' if scope.everything else f'{which} '}has two independent answers yet."
    )


def _left_out(project: Project, answers: Answers, scope: Scope) -> dict[str, int]:
    """Answers that the headline does not use, each counted under its first reason."""
    judged = Assignment.objects.filter(round__project=project, state=Assignment.State.JUDGED)
    counts = {"not_independent": judged.filter(independent=None).count()}
    rest = ~answers.tests() & ~choose_answers(answers, Scope(everything=scope.everything))
    reasons = {
        "excluded_judges": answers.excluded,
        "pilots": ~answers.main,
        "superseded": answers.superseded,
        "not_drawn_at_random": ~answers.drawn(),
    }
    for name, applies in reasons.items():
        counts[name] = int((rest & applies).sum())
        rest &= ~applies
    return counts
