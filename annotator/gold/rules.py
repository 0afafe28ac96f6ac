"""A project's consensus rule: how the judges' votes on one question become an answer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from annotator.agreement.reliability import Reliability
from annotator.models import Project
from annotator.models.sql import select

Consensus = Project.Consensus

Votes = Sequence[tuple[int, str]]
"""Each judge's id, with the name of what they chose."""


class Choice(NamedTuple):
    name: str
    confidence: float | None = None


@dataclass(frozen=True)
class Rule:
    consensus: str = Consensus.UNANIMOUS
    threshold: float = 0.95
    tie_break: bool = False
    task: str = Project.Task.BOTH
    reliability: Mapping[str, Any] = field(default_factory=dict)
    refit_at: int = 0

    @property
    def weighs_judges(self) -> bool:
        return self.consensus == Consensus.DAWID_SKENE

    def choose(self, question: str, votes: Votes) -> Choice | None:
        """The answer to the `verdict`, `type` or `cells` question; None if there is none."""
        if len(votes) == 1:
            return Choice(votes[0][1])
        if self.weighs_judges:
            name, confidence = Reliability(question, self.reliability).likeliest(votes)
            return Choice(name, confidence) if name and confidence >= self.threshold else None

        name, count = Counter(name for _, name in votes).most_common(1)[0]
        needed = len(votes) if self.consensus == Consensus.UNANIMOUS else len(votes) // 2 + 1
        return Choice(name) if count >= needed else None


def load_rule(project_id: int) -> Rule:
    """From the database, since a caller's `Project` may be older than a change of rule."""
    query = """
        SELECT p.consensus, p.confidence_threshold, p.tie_break, p.task, s.reliability, s.refit_at
        FROM annotator_project p LEFT JOIN annotator_settlement s ON s.project_id = p.id
        WHERE p.id = %s
    """
    consensus, threshold, tie_break, task, reliability, refit_at = select(query, [project_id])[0]
    fitted = orjson.loads(reliability) if reliability and consensus == Consensus.DAWID_SKENE else {}
    return Rule(consensus, threshold, tie_break, task, fitted, refit_at or 0)
