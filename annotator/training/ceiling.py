"""The judges' agreement in a model's terms: no model can be shown to do better than this."""

from dataclasses import asdict
from itertools import permutations
from typing import Any

from annotator.agreement.answers import independent_answers
from annotator.models import Project, Run
from extraction.evaluation.scores import score_roles, score_verdicts
from extraction.pipeline.tasks import TASKS

MOST_JUDGES = 5


def judges_score(project: Project, task: str) -> dict[str, Any]:
    """Each judge scored with each other one as the gold. Empty if no table has two judges."""
    pairs = [
        (table, *pair)
        for table, answers in independent_answers(project).items()
        for pair in permutations(map(TASKS[task].target, answers[:MOST_JUDGES]), 2)
        if None not in pair
    ]
    if not any(gold for _, gold, _ in pairs):
        return {}
    tables, gold, said = zip(*pairs, strict=True)
    score = score_verdicts if task == Run.Task.GENUINE else score_roles
    return asdict(score(gold, said, tables)) | {"tables": len(set(tables))}
