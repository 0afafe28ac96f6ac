from pathlib import Path

import click

from annotator.cli.startup import start_django


@click.command("backup")
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def command(path: Path) -> None:
    """Write every project, account and file to one zip file. Judging may go on."""
    start_django()
    from annotator.workflows.backups import describe
    from annotator.workflows.backups.writing import write_backup

    click.echo(f"Wrote {path} ({describe(write_backup(path))}).")
