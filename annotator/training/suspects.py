"""Gold that a model confidently contradicts. It is only listed: a person decides."""

from typing import Final

import numpy as np
from django.db.models import Q

from annotator.models import Gold, Project, Run
from annotator.models.sql import chunks
from annotator.training.leaderboard import f1_of
from annotator.training.outcomes import Column, Outcomes, read_outcomes

CONFIDENT: Final = 0.7


def accusing_run(project: Project, task: str) -> Run | None:
    """The best model of the last retraining, which has seen the most of the gold."""
    trained = project.runs.filter(task=task, kind=Run.Kind.TRAINED, finished=True)
    last = trained.order_by("pk").values("job").last()
    runs = trained.filter(job=last["job"]).order_by("pk") if last else []
    return max(runs, key=lambda run: f1_of(run) or 0, default=None)


def suspects_of(run: Run) -> list[int]:
    """Table ids, likeliest error first. Adjudicated gold, and gold that has changed, drop out."""
    ranked = rank_suspects(read_outcomes(run))
    gold = run.project.gold
    seen_to = Q(origin=Gold.Origin.ADJUDICATED) | Q(settled__gt=run.created)
    standing: set[int] = set()
    for part in chunks(ranked.tolist()):
        standing.update(gold.filter(table__in=part).exclude(seen_to).values_list("pk", flat=True))
    return [pk for pk in ranked.tolist() if pk in standing]


def rank_suspects(outcomes: Outcomes) -> Column:
    """A slip stands alone. If a site's like tables are contradicted too, the model is at fault."""
    contradicted = outcomes.suspicion > 0.5
    said_positive = outcomes.counts[:, :2].any(axis=1)
    groups = np.unique(2 * outcomes.site + said_positive, return_inverse=True)[1]
    others = np.bincount(groups, contradicted)[groups] - contradicted
    strength = outcomes.suspicion * (1 - others / (np.bincount(groups)[groups] + 1)) ** 0.25
    listed = np.flatnonzero(outcomes.suspicion >= CONFIDENT)
    return np.asarray(outcomes.table[listed[np.argsort(-strength[listed], kind="stable")]])
