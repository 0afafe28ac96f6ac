"""Which gold tables to look at beside one or more runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from annotator.models import Project, Run
from annotator.training.leaderboard import latest_runs, on_shared_tables
from annotator.training.outcomes import Column, Outcomes, Part, read_outcomes, site_key
from extraction.evaluation.significance import McNemar, mcnemar
from extraction.labels import TYPES

MOST_RUNS: Final = 6
CONFUSION: Final = ("true-positive", "false-positive", "false-negative", "true-negative")
SIZES: Final = {"small": (0, 20), "medium": (21, 200), "large": (201, np.inf)}
"""In slots."""
CONFIDENCE: Final = {"low": (0, 0.7), "medium": (0.7, 0.9), "high": (0.9, np.inf)}


@dataclass(frozen=True)
class Filters:
    """Empty means any. The cells of the confusion matrix, and confidence, are the first run's."""

    show: str = ""
    """"errors", or one of CONFUSION."""
    right: int | None = None
    wrong: int | None = None
    """Ids of compared runs."""
    site: str = ""
    type: str = ""
    size: str = ""
    confidence: str = ""
    part: str = ""


@dataclass(frozen=True)
class Comparison:
    runs: list[Run]
    outcomes: list[Outcomes]
    """For each run, the same tables."""

    def matching(self, filters: Filters) -> Column:
        """Table ids, those that the runs contradict most strongly first."""
        first = self.outcomes[0]
        right = {run.pk: each.right for run, each in zip(self.runs, self.outcomes, strict=True)}
        kept = np.ones(len(first), bool)
        if filters.show == "errors":
            kept &= ~np.logical_and.reduce(list(right.values()))
        if filters.show in CONFUSION:
            kept &= first.counts[:, CONFUSION.index(filters.show)] > 0
        if filters.right:
            kept &= right[filters.right]
        if filters.wrong:
            kept &= ~right[filters.wrong]
        if filters.site:
            kept &= first.site == site_key(filters.site)
        if filters.type:
            kept &= first.type == 1 + TYPES.index(filters.type)
        if filters.size:
            fewest, most = SIZES[filters.size]
            kept &= (fewest <= first.slots) & (first.slots <= most)
        if filters.confidence:
            low, high = CONFIDENCE[filters.confidence]
            kept &= (low <= first.confidence) & (first.confidence < high)
        if filters.part:
            kept &= first.part == Part[filters.part.upper()]

        against = sum(each.suspicion[kept] for each in self.outcomes)
        return np.asarray(first.table[kept][np.argsort(-against, kind="stable")])

    def has(self, table_id: int) -> bool:
        return table_id in self.outcomes[0].table

    def tests(self) -> list[McNemar | None]:
        """The first run against each of the others, on the gold that may score them."""
        first, *others = self.outcomes
        rows = np.logical_and.reduce([each.part != Part.UNSCORED for each in self.outcomes])
        return [None, *(mcnemar(first.right[rows], each.right[rows]) for each in others)]


def compare(runs: Sequence[Run]) -> Comparison:
    return Comparison(list(runs), on_shared_tables([read_outcomes(run) for run in runs]))


def usual_runs(project: Project, task: str) -> list[Run]:
    """What is compared unless others are chosen: the best models, or baselines if none scored."""
    scored = [run for run in latest_runs(project, task) if run.scores]
    return ([run for run in scored if run.kind != Run.Kind.BASELINE] or scored)[:3]
