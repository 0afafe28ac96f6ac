import click

from annotator.cli.serve import host_option, port_option
from annotator.cli.startup import start_django


@click.command("demo")
@host_option
@port_option
def command(host: str, port: int) -> None:
    """Like `serve`, with the demo project loaded."""
    start_django()
    from annotator.cli.jobs import run_with_bar
    from annotator.cli.serving import serve
    from annotator.projects.accounts import ensure_operator
    from annotator.workflows.demo import load_demo

    click.echo("Loading the demo project.", err=True)
    load_demo(owner=ensure_operator()[0], run=run_with_bar)
    serve(host=host, port=port)
