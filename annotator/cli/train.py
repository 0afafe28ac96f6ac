"""`tablegold train`."""

import json
from typing import Any

import click

from annotator.cli.fit import METHODS_HELP
from annotator.cli.startup import start_django
from extraction.pipeline.tasks import TASKS


@click.command(epilog=METHODS_HELP)
@click.argument("name", metavar="PROJECT")
@click.option("--task", type=click.Choice(list(TASKS)), help="Train for this task alone.")
@click.option(
    "--method",
    "methods",
    metavar="M",
    multiple=True,
    help="A method to train; by default our best ones, LuperQ and the baselines.",
)
@click.option("--sampler", metavar="NAME", help="The Ocean sampler for quantum and luperq.")
@click.option("--folds", type=click.IntRange(2, 20), help="How many folds by site.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@click.option("--curve/--no-curve", default=True, help="Work out the learning curve.")
@click.option("--json", "as_json", is_flag=True, help="Print the runs as JSON.")
def command(
    name: str,
    task: str | None,
    methods: tuple[str, ...],
    sampler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Retrain a project's models on its gold, wait, and print the scores."""
    start_django()

    from annotator.api.runs import RunSerializer
    from annotator.cli.jobs import run_with_bar
    from annotator.projects.lookup import require_project
    from annotator.training.methods import methods_by_task
    from annotator.training.schedule import retraining_arguments
    from annotator.training.tasks import retrain

    project = require_project(name)
    arguments = retraining_arguments(
        project,
        methods=methods_by_task(project, task, methods),
        settings={"sampler": sampler} if sampler else {},
        **options,
    )
    job = run_with_bar(retrain, project=project, title="Retraining", **arguments)
    runs = RunSerializer(job.runs.order_by("pk"), many=True).data
    if as_json:
        click.echo(json.dumps({"runs": runs, "notes": job.result["notes"]}, indent=2))
    else:
        for each in TASKS:
            _show([run for run in runs if run["task"] == each])
    for note in job.result["notes"]:
        click.echo(note, err=True)
    if job.result["failed"]:
        raise SystemExit(1)


def _show(runs: list[dict[str, Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from annotator.models import Run

    if not runs:
        return
    numbers = ("F1", "95% interval", "Tables", "Test F1", "Test tables", "CPU s")
    columns = (Column(heading, justify="right") for heading in numbers)
    table = Table("Run", *columns, "Sampler", box=box.SIMPLE_HEAD, show_edge=False)
    for run in runs:
        validation, test = (run["scores"].get(part, {}) for part in ("validation", "test"))
        interval = validation.get("interval")
        table.add_row(
            f"{run['method']} #{run['id']}{' (active)' * run['active']}",
            _f1(validation),
            "{:.3f}-{:.3f}".format(*interval) if interval else "-",
            f"{validation.get('tables', 0):,}",
            _f1(test),
            f"{test.get('tables', 0):,}",
            f"{run['seconds']:.1f}",
            run["sampler"],
        )
    click.echo(f"{Run.Task(runs[0]['task']).label}, on sites that each model had not seen")
    Console(width=160).print(table)
    for remark in dict.fromkeys(run[key] for key in ("note", "promotion") for run in runs):
        if remark:
            click.echo(remark)
    click.echo()


def _f1(scores: dict[str, Any]) -> str:
    return "-" if scores.get("f1") is None else f"{scores['f1']:.4f}"
