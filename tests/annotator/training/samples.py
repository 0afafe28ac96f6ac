"""Small corpora that a model can learn from, on sites of a known split."""

from itertools import count, islice

from annotator.corpus.splits import TEST, split_of
from annotator.jobs.waiting import run_here
from annotator.training.tasks import retrain
from tests.annotator.tables import add_tables

HEADED = [["label"] * 3, ["value"] * 3, ["value"] * 3]
_numbers = count()


def sites(number, test=False):
    names = (f"port{n}.example" for n in count())
    return list(islice((name for name in names if (split_of(name) == TEST) == test), number))


def menu():
    links = "".join(f'<td><a href="/{n}">Page {n}</a></td>' for n in islice(_numbers, 3))
    return f"<table><tr>{links}</tr></table>"


def add_gold(project, on_sites):
    """On each site, a genuine table with a header row and then a menu."""
    lines = [
        {"site": site, **line}
        for site in on_sites
        for line in ({"roles": HEADED}, {"genuine": False, "html": menu()})
    ]
    return add_tables(project, lines)


def add_unjudged(project, on_sites):
    lines = [{"site": site, **line} for site in on_sites for line in ({}, {"html": menu()})]
    return add_tables(project, lines)


def train(project, *methods, task="genuine", **options):
    choice = {"methods": {task: list(methods or ["default"])}, "curve": False, "folds": 3}
    job = run_here(retrain, project=project, title="Retraining", **choice | options)
    return list(job.runs.order_by("pk"))


def answers_of(run):
    columns = ("table", "genuine_probability", "roles", "saw_site")
    return list(run.predictions.order_by("table").values_list(*columns))
