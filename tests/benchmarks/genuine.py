"""Every genuine-or-layout method on Wang and Hu's tables, and the renderer's speed."""

import time
import zlib

import numpy as np

from extraction.evaluation.scores import score_verdicts
from extraction.genuine.methods import DEFAULT, METHODS, VISUAL, make_estimator, missing_for_pixels
from extraction.pipeline.evaluating import evaluate, make_folds
from extraction.pipeline.gold import Gold, read_gold
from extraction.pipeline.tasks import TASKS
from extraction.rendering.browser import missing_browser
from extraction.rendering.renderer import rendered
from tests.benchmarks.genuine_rendering import rendering_speed
from tests.benchmarks.genuine_sample import visual_sample
from tests.reference import reference_data

MARKUP = [name for name in METHODS if name not in VISUAL]


def wang_hu():
    return read_gold([reference_data() / "wang-hu" / "gold.jsonl.gz"], TASKS["genuine"])


def is_development_site(site):
    """Features and settings were chosen by the scores on these sites, and on no others."""
    return zlib.crc32(site.encode()) % 2 == 0


def cross_validate(gold, methods, **folds):
    return evaluate(
        gold, make_folds(gold, task="genuine", **folds), task="genuine", methods=methods
    )


def figures(result):
    test = result.against_first
    return {
        "f1": round(result.scores.f1, 4),
        "interval": [round(end, 3) for end in result.scores.interval],
        "errors": result.scores.false_genuine + result.scores.false_layout,
        "seconds": round(result.seconds, 1),
        "mcnemar_p": test and float(f"{test.p_value:.2g}"),
    }


def f1_on(gold, result, chosen):
    truth = np.array(gold.targets)
    return round(score_verdicts(truth[chosen], (truth == result.right)[chosen]).f1, 4)


def fit_seconds(gold):
    started = time.process_time()
    make_estimator().fit(gold.tables, gold.targets, gold.sites)
    return round(time.process_time() - started, 1)


def markup_methods(gold):
    results = cross_validate(gold, MARKUP)
    (random,) = cross_validate(gold, [DEFAULT], count=9, by_site=False)
    development = np.array([is_development_site(site) for site in gold.sites])
    return {
        "f1_by_site": round(results[0].scores.f1, 4),
        "f1_by_site_development": f1_on(gold, results[0], development),
        "f1_by_site_held_out": f1_on(gold, results[0], ~development),
        "f1_random_folds": round(random.scores.f1, 4),
        "fit_s": fit_seconds(gold),
        "methods": {result.method: figures(result) for result in results},
    }


def visual_methods(gold):
    sample = visual_sample(gold)
    sample = Gold(rendered(sample.tables, screenshots=True), sample.targets)
    results = cross_validate(sample, [DEFAULT, "wdc", *VISUAL])
    return {result.method: figures(result) for result in results}


def run():
    gold = wang_hu()
    return {
        **markup_methods(gold),
        "rendering": missing_browser() or rendering_speed(),
        "visual": missing_for_pixels() or missing_browser() or visual_methods(gold),
    }
