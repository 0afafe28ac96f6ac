"""How a run fared on each gold table, as columns.

Pages filter and test these in milliseconds at any size. Only answers from a model that had not seen
the table's site get in, so nothing that is built on them can break that rule.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from io import BytesIO
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from annotator.models import Run
from annotator.training.answers import Answer
from annotator.training.snapshots import Example
from extraction.evaluation.scores import f1, role_counts, wholly_right
from extraction.labels import LABEL, TYPES, VALUE

Column = NDArray[Any]


class Part(IntEnum):
    VALIDATION = 0
    """Random draws and imported labels outside the test sites."""
    TEST = 1
    PICKED = 2
    """Not drawn at random: good for comparing two models, but not for speaking of the corpus."""
    UNSCORED = 3


@dataclass(frozen=True)
class Outcomes:
    """A row for each table, by rising id."""

    table: Column
    site: Column
    part: Column
    type: Column
    """1 + the place in TYPES, or 0."""
    slots: Column
    counts: Column
    """(tables, 4): true positives, false positives, false negatives and true negatives."""
    score: Column
    """Label F1 for roles; 1 or 0 for a verdict."""
    right: Column
    confidence: Column
    """From 0.5 to 1: in the verdict, or in the surest wrong cell, or else the least sure cell."""
    suspicion: Column
    """From 0 to 1: how strongly the answer speaks against the gold."""

    def __len__(self) -> int:
        return len(self.table)

    def take(self, rows: Column) -> Self:
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})

    def of(self, *parts: Part) -> Self:
        return self.take(np.isin(self.part, parts))

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        np.savez(buffer, **vars(self))
        return buffer.getvalue()


def read_outcomes(run: Run) -> Outcomes:
    with run.outcomes.open("rb") as file, np.load(BytesIO(file.read())) as columns:
        return Outcomes(**columns)


def site_key(site: str) -> int:
    digest = hashlib.blake2b(site.encode(errors="replace"), digest_size=7).digest()
    return int.from_bytes(digest)


def part_of(example: Example) -> Part:
    if example.assisted:
        return Part.UNSCORED
    if example.trains:
        return Part.VALIDATION if example.representative else Part.PICKED
    return Part.TEST if example.tests and example.representative else Part.UNSCORED


def outcomes_of(task: str, examples: Sequence[Example], answers: Sequence[Answer]) -> Outcomes:
    check = _check_verdicts if task == Run.Task.GENUINE else _check_roles
    counts, score, right, confidence, suspicion = check([e.target for e in examples], answers)
    return Outcomes(
        table=np.array([e.table for e in examples], np.int64),
        site=np.array([site_key(e.sites[0]) for e in examples], np.int64),
        part=np.array([part_of(e) for e in examples], np.int8),
        type=np.array([("", *TYPES).index(e.type) for e in examples], np.int8),
        slots=np.array([e.slots for e in examples], np.int32),
        counts=counts.astype(np.int32),
        score=score.astype(np.float32),
        right=right,
        confidence=confidence.astype(np.float32),
        suspicion=suspicion.astype(np.float32),
    )


def _check_verdicts(targets: list[bool], answers: Sequence[Answer]) -> tuple[Column, ...]:
    gold, said = np.array(targets, bool), np.array([a.genuine for a in answers], bool)
    chance = np.array([genuine_chance(answer) for answer in answers])
    counts = np.column_stack([gold & said, ~gold & said, gold & ~said, ~gold & ~said])
    right = gold == said
    return counts, right, right, np.maximum(chance, 1 - chance), np.abs(gold - chance)


def _check_roles(gold: list[str], answers: Sequence[Answer]) -> tuple[Column, ...]:
    said = [answer.roles for answer in answers]
    labels = role_counts(gold, said)
    values = np.array([roles.count(VALUE) for roles in gold])
    counts = np.column_stack([labels, values - labels[:, 1]])

    confidence, suspicion = np.ones(len(gold)), np.zeros(len(gold))
    for row, (roles, answer) in enumerate(zip(gold, answers, strict=True)):
        is_label, chances = judged_chances(roles, answer)
        against = np.abs(is_label - chances)
        confidence[row] = max(against.max(), 1 - against.max())
        # One odd cell says less than a whole row that is firmly contradicted.
        suspicion[row] = np.sort(against)[-2:].mean()
    return counts, f1(labels), wholly_right(gold, said), confidence, suspicion


def genuine_chance(answer: Answer) -> float:
    chance = answer.genuine_probability
    return float(bool(answer.genuine)) if chance is None else chance


def judged_chances(gold: str, answer: Answer) -> tuple[Column, Column]:
    """For each slot whose gold is label or value: whether it is a label, and P(label)."""
    codes = np.frombuffer(gold.encode(), np.uint8)
    judged = (codes == ord(LABEL)) | (codes == ord(VALUE))
    if answer.label_probabilities:
        chances = np.frombuffer(answer.label_probabilities, np.uint8) / 255
    else:
        chances = (np.frombuffer(answer.roles.encode(), np.uint8) == ord(LABEL)).astype(float)
    return codes[judged] == ord(LABEL), chances[judged]
