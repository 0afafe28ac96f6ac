"""`tablegold evaluate`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from annotator.cli.fit import METHODS_HELP, gold_argument, task_option
from extraction.pipeline.tasks import TASKS

COLUMNS = {
    "genuine": {"precision": "Precision", "recall": "Recall", "accuracy": "Accuracy"},
    "roles": {
        "value_f1": "Value F1",
        "pooled_f1": "Pooled F1",
        "accuracy": "Accuracy",
        "wholly_right": "Wholly right",
    },
}


@click.command(epilog=METHODS_HELP)
@gold_argument
@task_option
@click.option(
    "--method",
    "methods",
    metavar="M",
    multiple=True,
    help="A method to score; by default the best one. Later ones are tested against the first.",
)
@click.option(
    "--folds", "count", type=click.IntRange(2), default=5, show_default=True, help="How many folds."
)
@click.option("--random-folds", is_flag=True, help="Let folds divide a site. This flatters.")
@click.option("--seed", type=click.IntRange(0), default=0, help="For drawing the folds.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
def command(
    gold: tuple[Path, ...],
    task: str,
    methods: tuple[str, ...],
    count: int,
    random_folds: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Score methods on gold JSONL by cross-validation."""
    from rich.console import Console
    from rich.progress import Progress

    from extraction.pipeline.evaluating import evaluate, make_folds
    from extraction.pipeline.gold import read_gold

    names = [TASKS[task].method(name) for name in dict.fromkeys(methods or [None])]
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Evaluating", total=None)
        tables = read_gold(gold, TASKS[task])
        folds = make_folds(tables, task=task, count=count, by_site=not random_folds, seed=seed)
        count = len(set(folds))
        progress.update(bar, total=count * len(names))
        results = evaluate(
            tables, folds, task=task, methods=names, advance=lambda: progress.advance(bar)
        )

    report = {
        "task": task,
        "tables": results[0].scores.tables,
        "sites": len(set(tables.sites)),
        "folds": count,
        "folds_by": "table" if random_folds else "site",
        "methods": {
            result.method: {
                **asdict(result.scores),
                "seconds": round(result.seconds, 2),
                "mcnemar": result.against_first and asdict(result.against_first),
            }
            for result in results
        },
    }
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        _show(report)


def _show(report: dict[str, Any]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = COLUMNS[report["task"]]
    headings = ["F1", "95% interval", *columns.values(), "CPU s", "McNemar p"]
    table = Table(
        "Method",
        *(Column(heading, justify="right") for heading in headings),
        box=box.SIMPLE_HEAD,
        show_edge=False,
    )
    for method, scores in report["methods"].items():
        table.add_row(
            method,
            f"{scores['f1']:.4f}",
            "{:.3f}-{:.3f}".format(*scores["interval"]) if scores["interval"] else "",
            *(f"{scores[key]:.4f}" for key in columns),
            f"{scores['seconds']:.1f}",
            f"{scores['mcnemar']['p_value']:.2g}" if scores["mcnemar"] else "",
        )
    click.echo(
        "Tables: {tables:,}. Sites: {sites:,}. Folds by {folds_by}: {folds}.".format(**report)
    )
    # A narrow terminal would cut the figures short.
    Console(width=160).print(table)
