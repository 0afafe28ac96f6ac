import click

from annotator.cli.startup import start_django


@click.command("worker")
@click.option(
    "--queue",
    "queues",
    multiple=True,
    help="Take only these jobs: general, rendering or training. Repeat it for several.",
)
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    help="Processes for each queue.",
)
def command(queues: tuple[str, ...], processes: int) -> None:
    """Run workers without the web server."""
    start_django()
    from annotator.cli.serving import supervise
    from annotator.jobs.broker import QUEUES

    if unknown := set(queues) - set(QUEUES):
        raise click.BadParameter(f"{unknown.pop()} is none of {', '.join(QUEUES)}.")
    queues = queues or QUEUES
    click.echo(f"Taking jobs from: {', '.join(queues)}. Ctrl-C stops.", err=True)
    supervise(queues * processes)
