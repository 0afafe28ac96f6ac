"""The built-in weights of `quantum`, made anew without each cell set and scored on all of it."""

from statistics import mean
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from extraction.evaluation.scores import score_roles
from extraction.roles.quantum.method import Quantum
from tests.benchmarks.role_weights.recipe import AMOUNTS, SETS, make_weights, read_set


def run() -> dict:
    sets = {name: read_set(name) for name in AMOUNTS}
    with threadpool_limits(1):
        figures = {name: left_out(sets, name) for name in SETS}
    return {**figures, "mean_f1": round(mean(each["f1"] for each in figures.values()), 4)}


def left_out(sets, name):
    weights, _ = make_weights({other: items for other, items in sets.items() if other != name})
    tables, gold, _, _ = zip(*sets[name], strict=True)
    with patch("extraction.roles.quantum.method.built_in_weights", lambda: weights):
        scores = score_roles(gold, Quantum().predict(tables))
    print(name, scores)
    return {"f1": round(scores.f1, 4), "wholly_right": round(scores.wholly_right, 4)}
