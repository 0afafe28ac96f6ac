import click

from annotator.cli.startup import start_django

host_option = click.option("--host", default="127.0.0.1", show_default=True)
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)


@click.command("serve")
@host_option
@port_option
@click.option("--no-worker", is_flag=True, help="Leave the jobs to `tablegold worker`.")
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    metavar="N",
    help="Web processes.  [default: 1 on SQLite; on PostgreSQL one for each core, up to 4]",
)
def command(host: str, port: int, no_worker: bool, processes: int | None) -> None:
    """Run the web server and its workers, and print how to sign in."""
    start_django()
    from annotator.cli.serving import serve

    serve(host=host, port=port, with_workers=not no_worker, processes=processes)
