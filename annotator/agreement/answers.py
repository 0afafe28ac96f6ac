"""A project's independent answers, as columns: a row for each judge, table and round."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np

from annotator.agreement.patterns import Cells, read_cells
from annotator.agreement.ratings import NO_CLASS, Mask, Ratings, table_ratings
from annotator.agreement.reliability import CLASSES
from annotator.models import Project
from annotator.models.rounds import Reason
from annotator.models.sql import select
from extraction.labels import TYPES, Labels

ANSWERS = """
    SELECT a.table_id, t.site, a.judge_id, m.excluded, r.number, r.kind = 'main', a.reason,
        EXISTS (
            SELECT 1 FROM annotator_item i JOIN annotator_round later ON later.id = i.round_id
            WHERE i.table_id = a.table_id AND later.number > r.number
                AND later.kind = 'main' AND later.supersedes
        ),
        g.version, SUBSTR(CAST(j.created AS TEXT), 1, 10), j.genuine, j.type, j.roles
    FROM annotator_round r
    JOIN annotator_assignment a ON a.round_id = r.id
    JOIN annotator_judgment j ON j.id = a.independent_id
    JOIN annotator_guideline g ON g.id = j.guideline_id
    JOIN annotator_member m ON m.id = a.judge_id
    JOIN annotator_table t ON t.id = a.table_id
    WHERE r.project_id = %s AND j.genuine IS NOT NULL AND NOT j.assisted
"""

TYPE_CLASSES = {"": NO_CLASS} | {name: number for number, name in enumerate(TYPES)}


class Answers:
    """Columns hold a value for each answer. `table` numbers the tables of `table_ids`."""

    def __init__(self, rows: list[tuple[Any, ...]]) -> None:
        columns = list(zip(*rows, strict=True)) or [()] * 13
        tables, sites, judges, excluded, rounds, main, reasons, superseded = columns[:8]
        guidelines, days, genuine, types, self.roles = columns[8:]

        self.table_ids, first, self.table = np.unique(
            np.array(tables, np.int64), return_index=True, return_inverse=True
        )
        self.sites: list[str] = [sites[row] for row in first.tolist()]
        self.judge_ids, self.judge = np.unique(np.array(judges, np.int64), return_inverse=True)
        self.excluded = np.array(excluded, bool)
        self.round = np.array(rounds, np.int64)
        self.main = np.array(main, bool)
        self.superseded = np.array(superseded, bool)
        self.reason = np.array(reasons, str)
        self.guideline = np.array(guidelines, np.int64)
        self.day = np.array(days, "datetime64[D]")
        self.genuine = np.array(genuine, bool)
        self.type = np.array([TYPE_CLASSES[name] for name in types], np.int64)

    def drawn(self) -> Mask:
        return np.isin(self.reason, [Reason.RANDOM.value, Reason.IMPORTED.value])

    def tests(self) -> Mask:
        return np.isin(self.reason, [Reason.CHECK.value, Reason.QUALIFICATION.value])

    def last_of_each_judge(self, chosen: Mask) -> Mask:
        """A judge who had a table in several rounds counts once, with the latest round."""
        rows = np.flatnonzero(chosen)
        rows = rows[np.argsort(-self.round[rows], kind="stable")]
        keys = self.table[rows] * len(self.judge_ids) + self.judge[rows]
        kept = np.zeros_like(chosen)
        kept[rows[np.unique(keys, return_index=True)[1]]] = True
        return kept

    def ratings(self, question: str, chosen: Mask) -> Ratings:
        """Types and cells are among the judges who said genuine."""
        tables, classes = len(self.table_ids), CLASSES[question]
        if question == "cells":
            cells = self.cells
            kept = chosen[cells.answer]
            judge = self.judge[cells.answer[kept]]
            unit, role = cells.unit[kept], cells.role[kept]
            return Ratings(unit, judge, role, classes, cells.table, tables, cells.weight)

        value = (~self.genuine).astype(np.int64) if question == "verdict" else self.type
        kept = chosen if question == "verdict" else chosen & self.genuine & (value != NO_CLASS)
        return table_ratings(self.table[kept], self.judge[kept], value[kept], classes, tables)

    @cached_property
    def cells(self) -> Cells:
        return read_cells(self.table_ids, self.table, self.roles)


def load_answers(project: Project) -> Answers:
    """Each judge's last revision from before they saw gold, a prediction or another's answer."""
    return Answers(select(ANSWERS, [project.pk]))


def independent_answers(project: Project) -> dict[int, list[Labels]]:
    """By table id: the answers behind the headline figures, where there are two or more."""
    answers = load_answers(project)
    current = answers.main & ~answers.superseded & answers.drawn() & ~answers.excluded
    found = defaultdict(list)
    for row in np.flatnonzero(answers.last_of_each_judge(current)).tolist():
        type = None if answers.type[row] == NO_CLASS else TYPES[answers.type[row]]
        labels = Labels(bool(answers.genuine[row]), type, answers.roles[row] or None)
        found[int(answers.table_ids[answers.table[row]])].append(labels)
    return {pk: said for pk, said in found.items() if len(said) >= 2}
