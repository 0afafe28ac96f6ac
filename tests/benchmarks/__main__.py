"""Run one benchmark: `python -m tests.benchmarks NAME [--json]`."""

import json
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

import click
import rich

NAMES = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef run(" in path.read_text()
)


@click.command()
@click.argument("name", type=click.Choice(NAMES))
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def main(name, as_json):
    with redirect_stdout(sys.stderr):
        figures = import_module(f"tests.benchmarks.{name}").run()
    if as_json:
        click.echo(json.dumps(figures, indent=2))
    else:
        rich.print(figures)


if __name__ == "__main__":
    main()
