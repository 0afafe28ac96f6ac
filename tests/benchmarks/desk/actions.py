"""The keys, clicks and drags that it takes to reproduce public gold."""

import random
from pathlib import Path
from statistics import mean

from annotator.judging.qualification import compare
from annotator.models import Assignment
from extraction.evaluation.folds import site_folds, splits
from extraction.labels import Labels
from extraction.pipeline.gold import read_gold
from extraction.pipeline.tasks import TASKS
from extraction.roles.methods import make_estimator
from tests.annotator.tables import add_tables
from tests.benchmarks.desk.times import new_project
from tests.browser.judge import Judge

SETS = ("ntcir", "imtqa")
REPLAYED = 40
TRAINED_ON = 500
SCRIPT = Path(__file__).with_name("scripted_judge.js").read_text()


def count_actions(server, data):
    """Blind and assisted, the worse of the sets' means is the headline."""
    by_set, replayed_wrong = {}, 0
    with Judge(server.url) as judge:
        judge.driver.set_script_timeout(600)
        for name in SETS:
            gold = read_gold([data / "cells" / f"{name}.jsonl.gz"], TASKS["roles"])
            judge.open("/sign-in/")
            blind = _plans(judge, gold, [""] * len(gold.tables))
            assisted = _plans(judge, gold, _proposals(gold))
            by_set[name] = {
                "tables": len(gold.tables),
                "blind": round(mean(map(len, blind)), 2),
                "assisted": round(mean(map(len, assisted)), 2),
            }
            replayed_wrong += _replay(judge, name, gold, blind)
    return {
        "actions_blind": max(figures["blind"] for figures in by_set.values()),
        "actions_assisted": max(figures["assisted"] for figures in by_set.values()),
        "actions_by_set": by_set,
        "replayed": REPLAYED * len(SETS),
        "replayed_wrong": replayed_wrong,
    }


def _proposals(gold):
    """From the cell classifier, which has seen neither the table nor its site."""
    proposals = [""] * len(gold.tables)
    for train, test in splits(site_folds(gold.sites, 3)):
        train = random.Random(0).sample(list(train), min(len(train), TRAINED_ON))
        model = make_estimator("classifier")
        model.fit([gold.tables[n] for n in train], [gold.targets[n] for n in train])
        for n, roles in zip(test, model.predict([gold.tables[n] for n in test]), strict=True):
            proposals[n] = roles
    return proposals


def _plans(judge, gold, proposals):
    tables = [
        {"rows": table.grid.rows, "spans": table.grid.spans, "gold": roles, "proposal": proposal}
        for table, roles, proposal in zip(gold.tables, gold.targets, proposals, strict=True)
    ]
    plans = judge.driver.execute_async_script(
        f"const [tables, done] = arguments;\n{SCRIPT}", tables
    )
    assert isinstance(plans, list), plans
    return plans


def _replay(judge, name, gold, plans):
    """Carry out a sample of the plans at the real desk, and count the answers that differ."""
    project = new_project(name)
    sample = random.Random(0).sample(range(len(plans)), REPLAYED)
    stored = add_tables(project, [gold.tables[n].html for n in sample])
    numbers = {table.pk: n for table, n in zip(stored, sample, strict=True)}

    judge.sit_down(project.members.first())
    while judge.assignment:
        *edits, enter = plans[numbers[Assignment.objects.get(pk=judge.assignment).table_id]]
        for action in edits:
            if "key" in action:
                judge.hit(action["key"])
            else:
                judge.drag(action["from"], action["to"], neither=action.get("neither", False))
        judge.answer(enter["key"])
    judge.wait_until_saved()

    right = 0
    for assignment in Assignment.objects.filter(round__project=project, latest__isnull=False):
        expected = Labels(True, None, gold.targets[numbers[assignment.table_id]])
        right += compare(assignment.table.grid, assignment.latest.labels, expected).right
    return len(numbers) - right
