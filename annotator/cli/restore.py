from pathlib import Path

import click

from annotator.cli.startup import start_django


@click.command("restore")
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(path: Path) -> None:
    """Load a backup into an empty home, on SQLite or PostgreSQL."""
    start_django()
    from annotator.workflows.backups import describe
    from annotator.workflows.backups.restoring import restore_backup

    click.echo(f"Restored {path} ({describe(restore_backup(path))}).")
