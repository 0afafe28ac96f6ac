"""The demo project: our own pages, part-way through their judging."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import orjson
from django.contrib.auth.models import User
from django.db import transaction

from annotator.corpus.rendering import renderings_of, start_rendering
from annotator.gold.adjudication import decide, listed_tables
from annotator.gold.resettling import settle_all
from annotator.jobs.running import Task
from annotator.judging.answers import store_answers
from annotator.judging.rounds import add_to_round, change_round, create_round
from annotator.linked.constraints import constraints_of
from annotator.linked.mappings import Meaning, save_mappings
from annotator.linked.tasks import freshen, read_embedded_data
from annotator.models import Constraint, Job, Member, Project, Round, Table
from annotator.models.projects import Role
from annotator.models.rounds import Reason
from annotator.projects.lookup import find_project
from annotator.releases.tasks import make_release
from annotator.training.tasks import retrain
from annotator.workflows.demo_judges import simulated_answers
from annotator.workflows.importing import import_paths
from annotator.workflows.projects import create_project
from extraction.labels import Labels
from extraction.rendering.browser import missing_browser
from extraction.sources.gold_jsonl import read_labels

CORPUS = Path(str(files("fixtures") / "demo"))
NAME = "Demo"
DESCRIPTION = (
    "Made-up pages that look like the web, old and new. Some tables are left to judge, and some "
    "to adjudicate."
)
NOTICE = "A demo: its labels are model-labelled, and its earlier judges are simulated."
DISPUTES_LEFT = 8
SWEEP_EVERY = 7
PRICES = ("Price", "Cost", "Cena netto", "Bottiglia", "Calice")
JOBS: list[tuple[Task, str, dict[str, Any]]] = [
    (make_release, "Release 0.1", {"name": "0.1", "allow_unresolved": True}),
    (read_embedded_data, "Embedded data", {}),
    (retrain, "Retraining", {"folds": 3}),
]


def load_demo(*, owner: User, run: Callable[..., Any]) -> None:
    """Add what the demo lacks, so that a first start may be interrupted. `run` runs a job."""
    project = find_project(NAME) or _create(owner)
    if not project.members.filter(simulated=True).exists():
        return  # A project of the user's own has the name.

    for task, title, arguments in JOBS:
        if not project.jobs.filter(task=task.name, state=Job.State.DONE).exists():
            run(task, project=project, title=title, **arguments)
    if not missing_browser() and not renderings_of(project).exists():
        start_rendering(project=project)


@transaction.atomic
def _create(owner: User) -> Project:
    project = create_project(name=NAME, owner=owner, description=DESCRIPTION, notice=NOTICE)
    import_paths(project=project, paths=[CORPUS / "pages"], queue=False)
    labelled = labelled_tables(project)
    main = _open_rounds(project, labelled)

    judges = [_simulated(project, f"{letter} (simulated)", Role.JUDGE) for letter in "ABC"]
    queued = set(main.items.values_list("table", flat=True))
    blind = {table: labels for table, labels in labelled.items() if table.pk in queued}
    answers = list(simulated_answers(blind, judges))
    store_answers(round=main, answers=answers, reason=Reason.RANDOM)
    settle_all(project=project)

    adjudicator = _simulated(project, "D (simulated)", Role.ADJUDICATOR)
    disputed = list(listed_tables(project).order_by("pk"))
    for table in disputed[DISPUTES_LEFT:]:
        decide(member=adjudicator, table=table, labels=labelled[table], note="Simulated decision.")
    _map_prices(project)
    return project


def _map_prices(project: Project) -> None:
    save_mappings(project=project, meanings=[Meaning(label, "schema:price") for label in PRICES])
    freshen(project)
    prices = constraints_of(project).filter(property_iri__endswith="/price")
    prices.update(state=Constraint.State.ACCEPTED)


def _open_rounds(project: Project, labelled: dict[Table, Labels]) -> Round:
    """A small assisted round to sweep, and the blind one, which is newer so that desks get it."""
    layout = [table.pk for table, labels in labelled.items() if not labels.genuine]
    swept = layout[::SWEEP_EVERY]
    sweep = project.rounds.get()
    change_round(round=sweep, name="Sweep", assisted=True, overlap=1, takes_imports=False)
    add_to_round(round=sweep, table_ids=swept)

    main = create_round(project=project, name="Main round", takes_imports=True)
    add_to_round(round=main, table_ids=[table.pk for table in labelled if table.pk not in swept])
    return main


def _simulated(project: Project, name: str, role: Role) -> Member:
    return Member.objects.create(project=project, name=name, role=role, simulated=True)


def labelled_tables(project: Project) -> dict[Table, Labels]:
    places = {
        (Path(occurrence.page.name).name, occurrence.table_index): occurrence.table
        for occurrence in project.occurrences.select_related("page", "table")
        if occurrence.page
    }
    lines = map(orjson.loads, (CORPUS / "gold.jsonl").read_bytes().splitlines())
    return {
        places[Path(line["page"]).name, line["table_index"]]: labels
        for line in lines
        if (labels := read_labels(line)[0])
    }
