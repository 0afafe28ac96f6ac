"""How many flipped verdicts come to the top of the suspects."""

import random
from statistics import mean

from annotator.gold.settling import settle
from annotator.jobs.waiting import run_here
from annotator.models import ImportedLabel, Project
from annotator.training.inputs import feature_rows
from annotator.training.suspects import accusing_run, suspects_of
from annotator.training.tasks import retrain
from annotator.workflows.importing import import_paths
from annotator.workflows.projects import create_project
from tests.benchmarks.spending.simulation import SEEDS, undone

FLIPPED = 0.03


def find_flips(path):
    project = create_project(name="Planted")
    Project.objects.filter(pk=project.pk).update(task="tables")
    import_paths(project=project, paths=[path])
    truth = dict(project.gold.order_by("table").values_list("table", "genuine"))
    feature_rows(list(truth))
    found = [round(_found(project, truth, seed), 4) for seed in SEEDS]
    return {"planted_errors_found": round(mean(found), 4), "planted_errors_by_seed": found}


def _found(project, truth, seed):
    flipped = random.Random(seed).sample(list(truth), round(FLIPPED * len(truth)))
    with undone():
        for table in flipped:
            ImportedLabel.objects.filter(table=table).update(genuine=not truth[table])
        settle(project=project, table_ids=flipped)
        choice = {"methods": {"genuine": ["default"]}, "seed": seed, "curve": False}
        run_here(retrain, project=project, title="Retraining", **choice)
        top = suspects_of(accusing_run(project, "genuine"))[: len(flipped)]
    return len(set(top) & set(flipped)) / len(flipped)
