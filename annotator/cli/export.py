"""`tablegold export`."""

import gc
import gzip
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from annotator.cli.startup import start_django
from annotator.releases.formats import FORMATS

FORMATS_HELP = "\b\nFormats:\n" + "\n".join(f"  {n:<9}{f.title}" for n, f in FORMATS.items())


@click.command(epilog=FORMATS_HELP)
@click.argument("project")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write, or - for stdout. A name that ends in .gz is gzipped.",
)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    metavar="F",
    help="By default what the file's name says, or else jsonl.",
)
@click.option("--all", "everything", is_flag=True, help="Also write the tables that have no gold.")
@click.option(
    "--finished",
    is_flag=True,
    help="Fail, writing nothing, if tables wait for judges or a decision.",
)
def command(
    project: str, output: Path, format: str | None, everything: bool, finished: bool
) -> None:
    """Write a project's gold, and say which tables have none yet."""
    start_django()
    from annotator.projects.lookup import require_project
    from annotator.releases.exporting import export_gold, without_gold

    gc.freeze()  # Spares the collector a walk through Django, at each turn and at the end.
    source = require_project(project)
    suffix = Path(output.name.lower().removesuffix(".gz")).suffix
    format = format or next((name for name in FORMATS if FORMATS[name].suffix == suffix), "jsonl")
    if not output.parent.is_dir():
        raise click.BadParameter(f"There is no folder {output.parent}.", param_hint="--output")

    with _whole_or_not_at_all(output) as file:
        report = export_gold(project=source, file=file, format=format, everything=everything)
        if finished and report.unresolved:
            waiting = "; ".join(without_gold(report.statuses))
            raise click.ClickException(f"Nothing was written, as there is no gold for {waiting}.")

    written, *left_out = report.lines()
    click.echo(written, err=str(output) == "-")
    for line in left_out:
        click.echo(line, err=True)


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[IO[bytes]]:
    """A failed export leaves an earlier file as it was."""
    with TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        if str(path) == "-" or (path.exists() and not path.is_file()):
            with click.open_file(path, "wb") as stream:
                shutil.copyfileobj(draft, stream)
            return

        path = path.resolve()
        partial = path.with_name(f".tablegold-{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                if path.suffix.lower() == ".gz":
                    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                        shutil.copyfileobj(draft, packed)
                else:
                    shutil.copyfileobj(draft, file)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, partial)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
