"""A run's scores and curves, from its answers on sites that it had not seen."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Final

import numpy as np

from annotator.models import Run
from annotator.training.answers import Answer
from annotator.training.outcomes import (
    Column,
    Outcomes,
    Part,
    genuine_chance,
    judged_chances,
    outcomes_of,
    part_of,
)
from annotator.training.snapshots import Example
from extraction.evaluation.scores import f1, score_roles, score_verdicts

Answered = Sequence[tuple[Example, Answer]]

CALIBRATION_BINS: Final = 10
THRESHOLDS: Final = 128


def in_part(answered: Answered, *parts: Part) -> Answered:
    return [(example, answer) for example, answer in answered if part_of(example) in parts]


def check(task: str, answered: Answered) -> Outcomes:
    return outcomes_of(task, [pair[0] for pair in answered], [pair[1] for pair in answered])


def overall(task: str, outcomes: Outcomes) -> float:
    """The task's headline score: F1 of the genuine class, or the mean label F1."""
    if task == Run.Task.GENUINE:
        return float(f1(outcomes.counts.sum(axis=0)))
    return float(outcomes.score.mean(dtype=float))


def score_parts(task: str, answered: Answered) -> dict[str, Any]:
    parts = {part.name.lower(): in_part(answered, part) for part in (Part.VALIDATION, Part.TEST)}
    return {name: score(task, part) for name, part in parts.items() if part}


def score(task: str, answered: Answered) -> dict[str, Any]:
    gold = [example.target for example, _ in answered]
    sites = [example.sites[0] for example, _ in answered]
    if task == Run.Task.ROLES:
        scores = asdict(score_roles(gold, [answer.roles for _, answer in answered], sites))
    else:
        scores = asdict(
            score_verdicts(gold, [bool(answer.genuine) for _, answer in answered], sites)
        )
        if not any(gold):
            # With no genuine table to find, an F1 of 1 would flatter.
            scores |= {"f1": None, "interval": None, "precision": None, "recall": None}
    return scores | {"sites": len(set(sites))}


def draw_curves(task: str, answered: Answered) -> dict[str, Any]:
    """Precision against recall, and calibration: over tables for verdicts, over slots for roles."""
    if not answered:
        return {}
    if task == Run.Task.GENUINE:
        gold = np.array([example.target for example, _ in answered])
        chances = np.array([genuine_chance(answer) for _, answer in answered])
    else:
        slots = [judged_chances(example.target, answer) for example, answer in answered]
        gold, chances = (np.concatenate(column) for column in zip(*slots, strict=True))
    return {
        "precision_recall": precision_recall(gold, chances),
        "calibration": calibration(gold, chances),
    }


def precision_recall(gold: Column, chances: Column) -> list[list[float]]:
    """[recall, precision] at each threshold, from the strictest. Empty without a positive."""
    if not gold.any():
        return []
    levels = np.rint((1 - chances) * THRESHOLDS).astype(int)
    found = np.bincount(levels)
    hits, said = (np.cumsum(counts)[found > 0] for counts in (np.bincount(levels, gold), found))
    return list(np.column_stack([hits / gold.sum(), hits / said]).round(4).tolist())


def calibration(gold: Column, chances: Column) -> list[list[float]]:
    """[mean probability, share of positives, count] for each bin that is not empty."""
    bins = np.minimum(chances * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    counts = np.bincount(bins)
    used = counts > 0
    means = [np.bincount(bins, column)[used] / counts[used] for column in (chances, gold)]
    return list(np.column_stack([*means, counts[used]]).round(4).tolist())
