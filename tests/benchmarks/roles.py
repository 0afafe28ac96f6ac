"""Cell roles: every method on each cell set, the built-in weights, speed, and the samplers.

Settings were chosen by the scores of folds 0 and 1 alone, so the other folds are also given apart.
"""

import tracemalloc
from statistics import mean, median
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from extraction.evaluation.folds import splits
from extraction.evaluation.scores import label_f1, score_roles
from extraction.grid import Grid
from extraction.roles.estimator import gold_signs, likeliest_roles
from extraction.roles.methods import METHODS, make_estimator
from extraction.roles.quantum.built_in import saw
from extraction.sources.markup import grid_markup
from extraction.sources.page import Page
from extraction.tables.reading import read_tables
from tests.benchmarks.role_weights.recipe import SETS, read_set

DEVELOPMENT_FOLDS = 2
QPU_CLIQUE = 180


def run() -> dict:
    sets = {name: read_set(name) for name in SETS}
    with threadpool_limits(1):
        built_in = {name: untrained(items) for name, items in sets.items()}
        return {
            **{
                name: {method: cross_validate(items, method) for method in METHODS}
                for name, items in sets.items()
            },
            "built_in": built_in,
            "built_in_mean_f1": round(mean(each["f1"] for each in built_in.values()), 4),
            "large_table": large_table(),
        }


def cross_validate(items, method):
    tables, gold, sites, folds = map(list, zip(*items, strict=True))
    chances, fits, times = [None] * len(items), [], []
    for train, test in splits(np.array(folds)):
        start = process_time()
        estimator = make_estimator(method).fit(
            *([column[place] for place in train] for column in (tables, gold, sites))
        )
        fits.append(process_time() - start)
        for place in test:
            start = process_time()
            (chances[place],) = estimator.predict_proba([tables[place]])
            times.append(process_time() - start)

    predicted = list(map(likeliest_roles, chances))
    scores, each = score_roles(gold, predicted, sites), label_f1(gold, predicted)
    figures = {
        "f1": round(scores.f1, 4),
        "interval": np.round(scores.interval, 3).tolist(),
        "f1_outside_development": round(each[np.array(folds) >= DEVELOPMENT_FOLDS].mean(), 4),
        "wholly_right": round(scores.wholly_right, 4),
        "value_f1": round(scores.value_f1, 4),
        "pooled_f1": round(scores.pooled_f1, 4),
        "accuracy": round(scores.accuracy, 4),
        "calibration_error": round(calibration_error(gold, chances), 4),
        "fit_seconds": round(mean(fits), 1),
        "median_ms": round(1000 * median(times), 2),
    }
    print(method, figures)
    return figures


def calibration_error(gold, chances):
    """The gap between probability and frequency in ten bins, weighted by their slots."""
    signs = np.concatenate([gold_signs(roles, (1, -1)) for roles in gold], axis=None)
    judged = np.concatenate(chances, axis=None)[signs != 0]
    gaps = np.bincount(np.minimum(judged * 10, 9).astype(int), judged - (signs[signs != 0] > 0))
    return float(np.abs(gaps).sum() / len(judged))


def untrained(items):
    """The weights that ship, on the sites that they did not learn from."""
    quantum = make_estimator("quantum")
    tables, gold, _, _ = zip(*(item for item in items if not saw(item.site)), strict=True)
    scores = score_roles(gold, quantum.predict(tables))

    times = []
    for table in tables:
        start = process_time()
        quantum.predict([table])
        times.append(process_time() - start)
    spins = np.array([len(posed.problem.fields) for posed in map(quantum.pose, tables) if posed])
    return {
        "tables": len(tables),
        "f1": round(scores.f1, 4),
        "wholly_right": round(scores.wholly_right, 4),
        "median_ms": round(1000 * median(times), 2),
        "median_spins": float(np.median(spins)),
        "most_spins": int(spins.max()),
        "fits_a_qpu": round(float(np.mean(spins <= QPU_CLIQUE)), 4),
    }


def large_table():
    """10,000 slots, long, square and wide, with a mix of cells that defeats folding."""
    random, figures = np.random.default_rng(0), {}
    for height, width in ((1000, 10), (100, 100), (10, 1000)):
        texts = random.choice(["", "12.5", "Harbour dues", "n/a", "2024"], (height, width))
        markup = grid_markup(Grid(texts.tolist()))
        table = next(read_tables(Page("large", markup, bare=True)))
        start = process_time()
        make_estimator("quantum").predict([table])
        seconds = process_time() - start

        tracemalloc.start()
        make_estimator("quantum").predict([table])
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        figures[f"{height}x{width}"] = {"seconds": round(seconds, 3), "mb": round(megabytes)}
    return figures
