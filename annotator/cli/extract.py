"""`tablegold extract`."""

import os
import sys
from collections import Counter
from pathlib import Path

import click

from extraction.pipeline.extract_formats import FORMATS
from extraction.pipeline.extracting import NO_ROLES, make_extractor
from extraction.roles.methods import METHODS
from extraction.sources.page import Problem

MOST_NOTES = 20


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--all", "every_table", is_flag=True, help="List layout tables too.")
@click.option("--grid-only", is_flag=True, help="List every table's grid, and run no model.")
@click.option(
    "--model",
    "models",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file from `fit` or from a run; at most one for each task.",
)
@click.option(
    "--roles",
    type=click.Choice([*METHODS, NO_ROLES]),
    help=f"The method for cell roles; `{NO_ROLES}` gives verdicts alone.  [default: quantum]",
)
@click.option(
    "--format", "format_name", type=click.Choice(list(FORMATS)), default="jsonl", show_default=True
)
@click.option("--html", is_flag=True, help="Include each table's markup in JSONL.")
@click.option("--context", is_flag=True, help="Include each table's context with --grid-only too.")
@click.option("--embedded", is_flag=True, help="Add the pages' embedded data to N-Quads.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", default=1, help="Processes to work in."
)
@click.option(
    "--allow-private", is_flag=True, help="Fetch from private and loopback addresses too."
)
def command(
    paths: tuple[str, ...],
    every_table: bool,
    grid_only: bool,
    models: tuple[Path, ...],
    roles: str | None,
    format_name: str,
    html: bool,
    context: bool,
    embedded: bool,
    jobs: int,
    allow_private: bool,
) -> None:
    """Write the genuine tables of pages to stdout.

    PATH is an HTML or MHTML file, a folder, a zip, tar, WARC or ARC file, WDC JSON, gold JSONL, a
    URL, a list of URLs, or - for standard input. Files may be compressed.
    """
    from extraction.pipeline.extract import write_extract
    from extraction.pipeline.extract_sources import source_pages
    from extraction.sources.kinds import may_have_table

    output = FORMATS[format_name]
    if output.binary and sys.stdout.isatty():
        raise click.UsageError(f"Send {format_name} to a file: add `> tables.{format_name}`.")
    if output.needs_records and (grid_only or roles == NO_ROLES):
        raise click.UsageError(f"{format_name} is made from records, which need roles.")
    if embedded and not output.embedded:
        raise click.UsageError("--embedded needs --format nquads.")

    # The arrays here are small, so NumPy's own threads would only spin and slow the jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    extractor = make_extractor(
        every_table=every_table,
        grid_only=grid_only,
        models=models,
        roles=roles,
        html=html,
        context=context,
    )
    problems: Counter[bool] = Counter()

    def report(problem: Problem) -> None:
        problems[problem.fatal] += 1
        if problem.fatal or problems[False] <= MOST_NOTES:
            click.echo(f"{'Error' if problem.fatal else 'Note'}: {problem}", err=True)

    scan = (lambda _: True) if embedded else may_have_table
    summary = write_extract(
        source_pages(paths, allow_private=allow_private, scan=scan),
        sys.stdout.buffer,
        extractor=extractor,
        format=output,
        on_problem=report,
        embedded=embedded,
        jobs=jobs,
    )
    sys.stdout.buffer.flush()
    for line in summary:
        click.echo(line, err=True)
    if problems[False] > MOST_NOTES:
        click.echo(f"Note: {problems[False] - MOST_NOTES:,} more files were passed over.", err=True)
    if problems[True]:
        raise click.ClickException(f"{problems[True]:,} of the inputs could not be read.")
