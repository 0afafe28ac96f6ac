"""The latest run of each method, and whether they differ by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Max, Q

from annotator.models import Project, Run
from annotator.training.outcomes import Outcomes, Part, read_outcomes
from extraction.evaluation.significance import McNemar, Rank, mcnemar, rank_methods

MOST_RUNS = 24


@dataclass(frozen=True)
class Standing:
    run: Run
    rank: Rank | None = None
    against_best: McNemar | None = None
    box: list[float] | None = None
    """The 5th, 25th, 50th, 75th and 95th percentile of its scores by table."""


@dataclass(frozen=True)
class Leaderboard:
    standings: list[Standing]
    shared_tables: int
    """The tables that all scored runs have in common. Ranks and tests use these."""


def latest_runs(project: Project, task: str) -> list[Run]:
    """Each method's newest run and the active one, best first."""
    runs = project.runs.filter(task=task, finished=True)
    newest = runs.values("kind", "method").annotate(last=Max("pk")).values("last")
    chosen = runs.filter(Q(pk__in=newest) | Q(active=True)).order_by("-active", "-pk")[:MOST_RUNS]
    return sorted(chosen, key=lambda run: (-(f1_of(run) or -1), run.pk))


def f1_of(run: Run) -> float | None:
    f1: float | None = run.scores.get("validation", {}).get("f1")
    return f1


def on_shared_tables(outcomes: Sequence[Outcomes]) -> list[Outcomes]:
    """The same rows of each, so that they can be compared table by table."""
    shared = outcomes[0].table
    for other in outcomes[1:]:
        if not np.array_equal(shared, other.table):
            shared = np.intersect1d(shared, other.table, assume_unique=True)
    return [
        each if len(each) == len(shared) else each.take(np.searchsorted(each.table, shared))
        for each in outcomes
    ]


def leaderboard(project: Project, task: str) -> Leaderboard:
    runs = latest_runs(project, task)
    scored = [run for run in runs if f1_of(run) is not None]
    if not scored:
        return Leaderboard([Standing(run) for run in runs], 0)

    shared = on_shared_tables([read_outcomes(run) for run in scored])
    rows = np.logical_and.reduce([each.part == Part.VALIDATION for each in shared])
    standings = {}
    if rows.any():
        scores = {str(run): each.score[rows] for run, each in zip(scored, shared, strict=True)}
        ranks = {rank.name: rank for rank in rank_methods(scores)} if len(scored) > 1 else {}
        for run, each in zip(scored, shared, strict=True):
            test = None if run == scored[0] else mcnemar(shared[0].right[rows], each.right[rows])
            box = np.percentile(scores[str(run)], [5, 25, 50, 75, 95]).tolist()
            standings[run] = Standing(run, ranks.get(str(run)), test, box)
    return Leaderboard([standings.get(run, Standing(run)) for run in runs], int(rows.sum()))
