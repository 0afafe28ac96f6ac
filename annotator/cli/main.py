"""The entry point. A subcommand's module is imported only when it is asked for."""

from importlib import import_module
from typing import Any

import click

from extraction.errors import TablegoldError

MODULES = {
    "demo": "demo",
    "serve": "serve",
    "worker": "worker",
    "import": "importing",
    "agreement": "agreement",
    "train": "train",
    "export": "export",
    "backup": "backup",
    "restore": "restore",
    "extract": "extract",
    "fit": "fit",
    "evaluate": "evaluate",
}


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        command: click.Command = import_module(f"annotator.cli.{MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough.
        except (TablegoldError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablegold")
def main() -> None:
    """Make ground truth about HTML tables."""
