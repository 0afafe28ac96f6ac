"""Each judge's accuracy, confusion and pace, as JSON."""

from collections import defaultdict
from statistics import median

import numpy as np
from django.db.models import Count, Q

from annotator.agreement.answers import load_answers
from annotator.agreement.patterns import read_cells
from annotator.agreement.ratings import NO_CLASS, Integers, Mask
from annotator.agreement.reliability import CLASSES
from annotator.agreement.summary import Json
from annotator.models import Assignment, Project, Table
from annotator.models.rounds import Reason
from annotator.models.sql import select

GOLD = """
    SELECT table_id, genuine, roles FROM annotator_gold
    WHERE project_id = %s AND origin NOT IN ('single', 'assisted')
"""
"""Gold from one judge would only show that they agree with themselves."""

Z_95 = 1.959964


def judge_quality(project: Project) -> Json:
    """`checks` and `qualification` are against gold that the judge had no part in."""
    marks = Marks(project)
    answers = marks.answers
    kinds = {
        "checks": answers.reason == Reason.CHECK.value,
        "qualification": answers.reason == Reason.QUALIFICATION.value,
        "work": answers.main & ~answers.superseded & ~answers.tests(),
    }
    scores = {kind: marks.by_judge(chosen) for kind, chosen in kinds.items()}
    effort = _effort(project)
    members = project.members.order_by("pk").values_list("pk", "name", "excluded")
    return {
        "judges": [
            {"judge": pk, "name": name, "excluded": excluded, **effort[pk]}
            | {kind: scores[kind].get(pk) for kind in kinds}
            for pk, name, excluded in members
            if pk in effort
        ]
    }


class Marks:
    """A project's independent answers beside its gold."""

    def __init__(self, project: Project) -> None:
        self.answers = answers = load_answers(project)
        gold = {pk: said for pk, *said in select(GOLD, [project.pk])}
        known = [gold.get(pk, (None, "")) for pk in answers.table_ids.tolist()]
        verdicts = [NO_CLASS if genuine is None else int(not genuine) for genuine, _ in known]
        self.true_verdict = np.array(verdicts, np.int64)[answers.table]
        self.verdict = (~answers.genuine).astype(np.int64)
        disputed = project.tables.filter(status=Table.Status.DISPUTED).values_list("pk", flat=True)
        self.disputed = np.isin(answers.table_ids, list(disputed))[answers.table]

        # The gold goes in as one more answer for each table, so that its cells are numbered alike.
        count, tables = len(answers.table), np.arange(len(known))
        roles = (*answers.roles, *[roles for _, roles in known])
        cells = read_cells(answers.table_ids, np.concatenate([answers.table, tables]), roles)
        of_gold = cells.answer >= count
        truth = np.full(len(cells.table), NO_CLASS)
        truth[cells.unit[of_gold]] = cells.role[of_gold]
        kept = ~of_gold & (truth[cells.unit] != NO_CLASS)
        self.answer, self.role = cells.answer[kept], cells.role[kept]
        self.true_role, self.weight = truth[cells.unit[kept]], cells.weight[cells.unit[kept]]

        wrong_cells = np.bincount(self.answer, self.role != self.true_role, count)
        self.right = (self.verdict == self.true_verdict) & (wrong_cells == 0)

    def by_judge(self, chosen: Mask) -> dict[int, Json]:
        answers = self.answers
        size = len(answers.judge_ids)
        disputed = np.bincount(answers.judge[chosen & self.disputed], minlength=size)
        chosen = chosen & (self.true_verdict != NO_CLASS)
        judge, cells = answers.judge[chosen], chosen[self.answer]
        verdicts = np.zeros((size, 2, 2), np.int64)
        np.add.at(verdicts, (judge, self.true_verdict[chosen], self.verdict[chosen]), 1)
        roles = np.zeros((size, 3, 3), np.int64)
        at = answers.judge[self.answer[cells]], self.true_role[cells], self.role[cells]
        np.add.at(roles, at, self.weight[cells])

        tables, right = np.bincount(judge), np.bincount(judge, self.right[chosen])
        return {
            int(answers.judge_ids[j]): {
                "tables": int(tables[j]),
                "right": int(right[j]),
                "accuracy": float(right[j] / tables[j]),
                "accuracy_ci": wilson_interval(int(right[j]), int(tables[j])),
                # Mistakes hide among the disputes, which have no gold to count them against.
                "disputed": int(disputed[j]),
                "accuracy_range": [
                    float(each / (tables[j] + disputed[j]))
                    for each in (right[j], right[j] + disputed[j])
                ],
                "verdict": _matrix("verdict", verdicts[j]),
                "cells": _matrix("cells", roles[j]),
            }
            for j in np.flatnonzero(tables)
        }


def _matrix(question: str, confusion: Integers) -> Json | None:
    """`confusion` has a row for each gold class, and a column for each answer."""
    if not confusion.any():
        return None
    return {
        "classes": list(CLASSES[question]),
        "confusion": confusion.tolist(),
        "accuracy": float(confusion.trace() / confusion.sum()),
    }


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike a bootstrap, it stays wide for 5 right out of 5."""
    middle = (right + Z_95**2 / 2) / (count + Z_95**2)
    half = Z_95 * (right * (count - right) / count + Z_95**2 / 4) ** 0.5 / (count + Z_95**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def _effort(project: Project) -> dict[int, Json]:
    """Pace is of first answers: going back to correct one takes no time to speak of."""
    query = """
        SELECT a.judge_id, j.duration_ms FROM annotator_round r
        JOIN annotator_assignment a ON a.round_id = r.id
        JOIN annotator_judgment j ON j.assignment_id = a.id AND j.revision = 1
        WHERE r.project_id = %s AND j.duration_ms > 0
    """
    durations = defaultdict(list)
    for judge, duration in select(query, [project.pk]):
        durations[judge].append(duration / 1000)

    done = [Assignment.State.JUDGED, Assignment.State.SKIPPED]
    counts = (
        Assignment.objects.filter(round__project=project, state__in=done)
        .values_list("judge")
        .annotate(
            judged=Count("latest"),
            skipped=Count("pk", filter=Q(state=Assignment.State.SKIPPED)),
            flagged=Count("pk", filter=Q(latest__flagged=True)),
        )
    )
    return {
        judge: {"judged": judged, "skipped": skipped, "flagged": flagged}
        | {"median_seconds": median(durations[judge]) if durations[judge] else None}
        for judge, judged, skipped, flagged in counts
    }
