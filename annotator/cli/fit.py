"""`tablegold fit`."""

from pathlib import Path

import click

from extraction.pipeline.tasks import TASKS

METHODS_HELP = "\n\n".join(
    f"Methods for {task.name}: {', '.join(task.methods)}." for task in TASKS.values()
)

gold_argument = click.argument(
    "gold", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
task_option = click.option(
    "--task",
    required=True,
    type=click.Choice(list(TASKS)),
    help="Genuine or layout for tables, or label or value for cells.",
)


@click.command(epilog=METHODS_HELP)
@gold_argument
@task_option
@click.option("--method", metavar="M", help="The method to fit; by default the best one.")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The model file to write, for `extract --model`.",
)
def command(gold: tuple[Path, ...], task: str, method: str | None, output: Path) -> None:
    """Fit a model on gold JSONL."""
    from rich.console import Console

    from extraction.pipeline.fitting import fit
    from extraction.pipeline.model_files import save_model

    # These are checked first, so that a long fit is not lost to a slip in the path.
    if not output.parent.is_dir():
        raise click.BadParameter(f"There is no folder {output.parent}.", param_hint="--output")
    if output.exists() and any(output.samefile(path) for path in gold):
        raise click.BadParameter(f"That would overwrite the gold {output}.", param_hint="--output")

    with Console(stderr=True).status("Fitting"):
        model = fit(gold, task=task, method=method)
        save_model(model, output)
    types = ", and table types" if model.types else ""
    click.echo(f"Wrote {output}: the method {model.method} for {task}{types}.", err=True)
