"""`tablegold import`."""

import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from annotator.cli.startup import start_django

if TYPE_CHECKING:
    from annotator.corpus.reports import ImportReport

SHOWN_NOTES = 20


@click.command()
@click.argument("project")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--queue/--no-queue",
    default=True,
    help="Queue unlabelled leaf tables for judging (the default), or keep them for a sample.",
)
@click.option(
    "--group-by",
    type=click.Choice(["site", "page"]),
    help="What no split may divide. Choose page for a corpus from one site.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 64),
    default=min(os.cpu_count() or 1, 4),
    help="Processes that parse pages; by default one for each core, up to 4.",
)
def command(
    project: str, paths: tuple[Path, ...], queue: bool, group_by: str | None, jobs: int
) -> None:
    """Add tables and any labels to a project, which is made if need be.

    PATHS are HTML or MHTML pages, folders, archives, WARC or ARC files, gold JSONL, WDC JSON,
    Label Studio exports or lists of URLs. The status is 1 if any of it could not be imported.
    """
    gc.set_threshold(50_000)  # An import makes many objects, and few cycles.
    start_django()
    from rich.console import Console

    from annotator.corpus.grouping import regroup
    from annotator.workflows.importing import import_paths
    from annotator.workflows.projects import find_or_create_project
    from annotator.workflows.uploading import suggest_later

    gc.freeze()
    target = find_or_create_project(project)
    if group_by and group_by != target.grouping:
        regroup(project=target, grouping=group_by)
    with Console(stderr=True).status("Importing") as status:
        report = import_paths(
            project=target,
            paths=paths,
            queue=queue,
            jobs=jobs,
            watch=lambda so_far: status.update(next(so_far.lines())),
        )
    if report.new_tables:
        suggest_later(project=target)

    _print_notes(report)
    click.echo("\n".join(report.lines()))
    if not report.complete:
        fault = "Not everything was imported." if report.failed else "There was nothing to import."
        raise click.ClickException(fault)


def _print_notes(report: ImportReport) -> None:
    for title, notes, count in (
        ("Skipped", report.skips[:SHOWN_NOTES], report.skipped),
        ("Conflict", report.conflicting[:SHOWN_NOTES], report.conflicts),
        ("Not imported", report.failures, report.failed),
    ):
        for name, reason in notes:
            click.echo(f"{title}: {name}: {reason}", err=True)
        if count > len(notes):
            rest = f"{count - len(notes):,} more, which the project's Import page lists."
            click.echo(f"{title}: {rest}", err=True)
