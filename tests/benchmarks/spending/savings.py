"""How many labels the model's order needs to match the random order."""

import random

from annotator.judging.rounds import add_to_round, change_round
from annotator.training.inputs import inputs_for
from annotator.training.schedule import change_loop
from extraction.evaluation.folds import site_folds
from extraction.evaluation.scores import score_roles, score_verdicts
from extraction.pipeline.tasks import TASKS
from tests.benchmarks.spending.simulation import SEEDS, judge_at_desk, new_judge, undone, withheld


def for_verdicts(path):
    corpus = withheld(path, name="Verdicts", task="tables", test_sites=False)
    return _saving(corpus, "genuine", 1600, range(40, 201, 20))


def for_roles(path):
    """The set has about 700 tables outside each fold, so the random order gets 600."""
    corpus = withheld(path, name="Roles", task="cells", test_sites=False)
    return _saving(corpus, "roles", 600, [200, 300, 400, 500])


def _saving(corpus, task, budget, steps):
    """Each seed holds out another fifth of the sites, so that every line is scored once."""
    scorer = Scorer(corpus, task)
    at_random = [_judged(scorer, seed, "random", budget) for seed in SEEDS]
    target = scorer.f1(at_random, budget)
    steered = [_judged(scorer, seed, "uncertainty", steps[-1]) for seed in SEEDS]
    curve = {labels: scorer.f1(steered, labels) for labels in steps}
    needed = next((labels for labels, f1 in curve.items() if f1 >= target), None)
    return {
        f"label_saving_{task}": needed and round(budget / needed, 2),
        f"random_f1_{task}": {budget // 2: scorer.f1(at_random, budget // 2), budget: target},
        f"steered_f1_{task}": curve,
    }


def _judged(scorer, seed, order, tables):
    corpus = scorer.corpus
    with undone():
        random.seed(seed)
        round = corpus.project.rounds.get()
        change_round(round=round, overlap=1)
        add_to_round(round=round, table_ids=sorted(corpus.truth.keys() - scorer.held_out[seed]))
        change_loop(project=round.project, order=order)
        # The random order does not depend on the answers, so they may come in batches.
        at_once = 100 if order == "random" else 1
        return judge_at_desk(new_judge(corpus.project), corpus.truth, tables, at_once)


class Scorer:
    def __init__(self, corpus, task):
        self.corpus, self.task = corpus, TASKS[task]
        self.sites = dict(corpus.project.tables.values_list("pk", "site"))
        self.targets = {pk: self.task.target(labels) for pk, labels in corpus.truth.items()}
        tables, sites = zip(*corpus.lines, strict=True)
        verdicts = [bool(self.targets[pk]) for pk in tables]
        folds = site_folds(sites, len(SEEDS), verdicts=verdicts)
        self.held_out = [[pk for pk, n in zip(tables, folds, strict=True) if n == s] for s in SEEDS]
        self.loaded = {} if task == "roles" else None
        self.inputs(sorted(corpus.truth))

    def inputs(self, table_ids):
        return inputs_for(self.task.name, self.task.best, None, table_ids, self.loaded)

    def f1(self, orders, labels):
        """Of the default method, fitted on each seed's first labels, over all held-out lines."""
        gold, said = [], []
        for judged, held_out in zip(orders, self.held_out, strict=True):
            first = sorted(judged[:labels])
            targets, sites = ([column[pk] for pk in first] for column in (self.targets, self.sites))
            model = self.task.make_estimator().fit(self.inputs(first), targets, sites)
            gold += [self.targets[pk] for pk in held_out]
            said += list(model.predict(self.inputs(held_out)))
        score = score_verdicts if self.task.name == "genuine" else score_roles
        f1 = round(score(gold, said).f1, 4)
        print(f"{self.task.name}, {labels} labels: F1 {f1}", flush=True)
        return f1
