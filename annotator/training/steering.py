"""Ordering the queue: the tables that a model would learn most from come first."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Final

import numpy as np
from django.db import transaction

from annotator.corpus.splits import TEST, split_of
from annotator.judging.places import lock_round
from annotator.models import Project, Round, Run
from annotator.models.rounds import IN_POOL, RANKED
from annotator.models.sql import change
from annotator.training.doubts import Doubts, role_doubts, verdict_doubts
from annotator.training.methods import tasks_of
from annotator.training.outcomes import Column
from annotator.training.schedule import FEWEST_BETWEEN_STEERINGS
from annotator.training.snapshots import Example, take_snapshot
from extraction.evaluation.folds import site_numbers

MOST_TABLES: Final = {"genuine": 20_000, "roles": 1_500}
"""Of the gold, and of the pool: a larger one is sampled."""
SHORTLIST: Final = 600
SAME_SITE: Final = 0.1
"""What a table is still worth once another of its site is picked."""


def steer_queue(project: Project) -> tuple[int, int]:
    """Write priorities. Gives their number, and after how much new gold to do it again."""
    gold = {task: _training_gold(project, task) for task in tasks_of(project)}
    # A label changes the model less and less, and the model for roles is the slower to fit.
    growth = max(map(len, gold.values())) // (5 if gold.get("roles") else 16)
    step = max(FEWEST_BETWEEN_STEERINGS, growth)

    picked = 0
    for round in project.rounds.filter(open=True, kind=Round.Kind.MAIN):
        pool = round.items.filter(IN_POOL).order_by("position")[: MOST_TABLES["genuine"]]
        # Gold on test sites never trains, so only the random share goes there.
        sites = {
            table: site
            for table, site in pool.values_list("table", "table__site")
            if split_of(site) != TEST
        }
        # Judges go on while the next order is worked out.
        picks = _pick(gold, sites, min(50 + 3 * step, SHORTLIST)) if sites else []
        _write(round, picks)
        picked += len(picks)
    return picked, step


def _training_gold(project: Project, task: str) -> list[Example]:
    gold = [example for example in take_snapshot(project, task) if example.trains]
    return gold[:: 1 + len(gold) // MOST_TABLES[task]]


def _pick(gold: dict[str, list[Example]], sites: dict[int, str], count: int) -> list[int]:
    """With both tasks, their picks take turns."""
    table_ids, orders = list(sites), []
    if Run.Task.GENUINE in gold:
        doubts, chances = verdict_doubts(gold["genuine"], table_ids)
        places = pick_diverse(doubts, list(sites.values()), count)
        orders.append([table_ids[place] for place in places])
        table_ids = [pk for pk, chance in zip(table_ids, chances, strict=True) if chance > 0.5]
    if Run.Task.ROLES in gold and table_ids:
        table_ids = table_ids[: MOST_TABLES["roles"]]
        doubts = role_doubts(gold["roles"], table_ids)
        places = pick_diverse(doubts, [sites[pk] for pk in table_ids], count)
        orders.append([table_ids[place] for place in places])
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*orders)))))


def pick_diverse(doubts: Doubts, sites: Sequence[str], count: int) -> list[int]:
    """Places, best first: doubtful tables that are unlike the gold and unlike each other."""
    shortlist = np.argsort(-doubts.doubt, kind="stable")[:SHORTLIST]
    vectors, known = _directions(doubts.vectors, doubts.vectors[shortlist], doubts.known)
    groups = site_numbers(sites)[shortlist]
    same_site, alike = groups[:, None] == groups, _likeness(vectors, vectors)

    novel = 1 - _likeness(vectors, known).max(axis=1, initial=0) ** 2
    # An oddity teaches nothing about other sites.
    typical = np.sqrt((alike * ~same_site).mean(axis=1) + 0.01)
    worth = (doubts.doubt[shortlist] + 1e-9) * novel * typical

    picks: list[int] = []
    for _ in range(min(count, len(shortlist))):
        best = int(worth.argmax())
        picks.append(best)
        worth *= (1 - alike[best]) * np.where(same_site[best], SAME_SITE, 1)
        worth[picks] = -1
    return list(shortlist[picks].tolist())


def _directions(pool: Column, *groups: Column) -> list[Column]:
    """Each group's vectors on the pool's scale, with length 1."""
    mean, spread = pool.mean(axis=0), pool.std(axis=0) + 0.1
    scaled = [(vectors - mean) / spread for vectors in groups]
    return [each / (np.linalg.norm(each, axis=1, keepdims=True) + 1e-9) for each in scaled]


def _likeness(first: Column, second: Column) -> Column:
    """From 0 to just under 1: the squared cosine."""
    return np.asarray(np.clip(first @ second.T, 0, 0.999) ** 2)


@transaction.atomic
def _write(round: Round, picks: list[int]) -> None:
    """In plain SQL, since judges wait for the round's lock."""
    lock_round(round.pk)
    round.items.filter(RANKED).update(priority=None)
    statement = "UPDATE annotator_item SET priority = %s WHERE round_id = %s AND table_id = %s"
    for place, table_id in enumerate(picks):
        change(statement, [1 - place / len(picks), round.pk, table_id])
