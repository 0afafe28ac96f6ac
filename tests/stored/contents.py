"""What a user would miss if a home did not open whole. `python -m` prints it as JSON."""

import json
from hashlib import sha256

from annotator.cli.startup import start_django


def digest(rows):
    return f"{len(rows)}, {sha256(repr(rows).encode()).hexdigest()[:16]}"


def contents():
    from annotator.models import Decision, Judgment, Project
    from annotator.training.active import assistant_for, usable_model
    from annotator.training.answers import ask
    from annotator.training.inputs import inputs_for

    project, labels = Project.objects.get(), ("genuine", "type", "roles")
    table_ids = list(project.tables.order_by("pk").values_list("pk", flat=True))

    def columns(rows, *names):
        return digest(list(rows.order_by("pk").values_list(*names)))

    def answers(run):
        estimator = usable_model(run).estimator
        inputs = inputs_for(run.task, run.method, estimator, table_ids)
        return len(ask(run.task, estimator, inputs))

    return {
        "pages": digest([bytes(page.content) for page in project.pages.order_by("pk")]),
        "tables": columns(project.tables, "html", "rows", "spans", "status"),
        "occurrences": columns(project.occurrences, "table", "given_id", "site", "url"),
        "judgments": columns(Judgment.objects, "assignment__judge__name", *labels),
        "decisions": columns(Decision.objects, "table", "note", *labels),
        "gold": columns(project.gold, "table", "origin", *labels),
        "predictions": {run.method: run.predictions.count() for run in project.runs.all()},
        "tables answered by each model": {run.method: answers(run) for run in project.runs.all()},
        "active": [assistant_for(project, task).name for task in ("genuine", "roles")],
        "releases": {
            release.name: sha256(release.archive.read()).hexdigest()
            for release in project.releases.all()
        },
    }


if __name__ == "__main__":
    start_django()
    print(json.dumps(contents()))
