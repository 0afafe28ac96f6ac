"""`tablegold agreement`: the report for a project, or for a CSV file."""

from pathlib import Path
from typing import Any

import click
import orjson

from annotator.cli.startup import start_django
from extraction.errors import TablegoldError

SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


@click.command()
@click.argument("source", metavar="PROJECT|FILE.csv")
@click.option("--json", "as_json", is_flag=True, help="Print the whole report as JSON.")
@click.option("--round", type=click.IntRange(1), help="Only the project's round of this number.")
@click.option(
    "--everything", is_flag=True, help="Also count tables that a model picked, and tie-breaks."
)
@click.option(
    "--truth",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CSV file of item,label: also score majority vote and Dawid-Skene against it.",
)
def command(
    source: str, as_json: bool, round: int | None, everything: bool, truth: Path | None
) -> None:
    """Report how well the judges agree. A CSV file has the columns item, judge and label."""
    from annotator.cli.agreement_text import print_file_report, print_project_report

    path = Path(source)
    is_file = path.suffix.lower() in SHEETS or (path.exists() and not path.is_dir())
    if is_file and (round or everything):
        raise click.UsageError("--round and --everything are for a project, not a file.")
    if truth and not is_file:
        raise click.UsageError("--truth is for a file, not a project.")

    report = _file_report(path, truth) if is_file else _project_report(source, round, everything)
    if as_json:
        click.echo(orjson.dumps(report, option=orjson.OPT_INDENT_2))
    else:
        (print_file_report if is_file else print_project_report)(report)


def _file_report(path: Path, truth: Path | None) -> dict[str, Any]:
    from annotator.agreement.files import file_report

    if not path.exists():
        raise TablegoldError(f"There is no file {path}.")
    return file_report(path, truth)


def _project_report(name: str, round: int | None, everything: bool) -> dict[str, Any]:
    start_django()
    from annotator.agreement.report import agreement_report
    from annotator.agreement.scope import Scope
    from annotator.projects.lookup import require_project

    project = require_project(name)
    if round and round not in project.rounds.values_list("number", flat=True):
        raise TablegoldError(f"“{project.name}” has no round {round}.")
    return agreement_report(project, Scope(everything=everything, round=round))
