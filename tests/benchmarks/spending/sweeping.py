"""The actions that it takes to label a whole corpus by sweeping."""

import random
from collections import Counter
from dataclasses import replace
from statistics import mean
from uuid import uuid4

from annotator.judging.rounds import add_to_round, change_round
from annotator.training.inputs import feature_rows
from annotator.training.looks import LAYOUT
from annotator.training.schedule import change_loop, promote, start_retraining
from annotator.training.sweep import NoSweep, Screen, next_screen
from annotator.workflows.sweeping import confirm_screen
from tests.benchmarks.spending.simulation import (
    SEEDS,
    do_jobs,
    judge_at_desk,
    new_judge,
    undone,
    withheld,
)

AT_DESK = 80
RETRAIN_EVERY = 2000


def count_actions(path):
    corpus = withheld(path, name="Sweep", task="tables")
    feature_rows(sorted(corpus.truth))
    largest, its_lines = Counter(site for _, site in corpus.lines).most_common(1)[0]
    others = {table for table, site in corpus.lines if site != largest}
    counts = [_sweep(corpus, seed, others) for seed in SEEDS]

    def per_table(key, lines):
        return round(mean(count[key] for count in counts) / lines, 4)

    return {
        "sweep_actions_per_table": per_table("all", len(corpus.lines)),
        "sweep_actions_without_largest_site": per_table("others", len(corpus.lines) - its_lines),
        "sweep_screens": mean(count["screens"] for count in counts),
        "sweep_flips": mean(count["flips"] for count in counts),
    }


def _sweep(corpus, seed, others):
    """An action counts for the other sites unless it concerns the largest alone."""
    with undone():
        judge = _prepare(corpus, seed)
        # A verdict at the desk is one key.
        count = Counter(all=AT_DESK, others=AT_DESK)
        while screen := _next(judge):
            tiles = []
            for tile in screen.tiles:
                genuine = corpus.truth[tile.assignment.table_id].genuine
                tiles.append(replace(tile, flipped=genuine == (screen.proposal == LAYOUT)))
            confirm_screen(member=judge, screen=Screen(screen.proposal, tiles), screen_id=uuid4())
            do_jobs()

            flips = sum(tile.flipped for tile in tiles)
            elsewhere = [tile.flipped for tile in tiles if tile.assignment.table_id in others]
            count.update(screens=1, flips=flips, all=1 + flips)
            count.update(others=bool(elsewhere) + sum(elsewhere))

        gold = dict(corpus.project.gold.values_list("table", "genuine"))
        assert gold == {table: labels.genuine for table, labels in corpus.truth.items()}
    print(f"Sweep, seed {seed}: {dict(count)}", flush=True)
    return count


def _prepare(corpus, seed):
    """Some tables judged blind give the first model, so that the starter model is never asked."""
    random.seed(seed)
    round = corpus.project.rounds.get()
    change_round(round=round, overlap=1)
    add_to_round(round=round, table_ids=sorted(corpus.truth))
    judge = new_judge(corpus.project)
    change_loop(project=judge.project, order="uncertainty")
    judge_at_desk(judge, corpus.truth, AT_DESK)

    change_loop(project=judge.project, order="random", retrain_every=RETRAIN_EVERY)
    job = start_retraining(project=judge.project, methods={"genuine": ["default"]}, curve=False)
    do_jobs()
    promote(run=job.runs.get())
    do_jobs()
    change_round(round=round, assisted=True)
    return judge


def _next(judge):
    try:
        return next_screen(member=judge)
    except NoSweep:
        return None
