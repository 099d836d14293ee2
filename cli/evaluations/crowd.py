"""`eval crowd`: many people at once, on one server."""

import sys
import tempfile
from pathlib import Path

import click

from ...evals.crowd.gathering import gather
from ...evals.crowd.server import serving
from ...evals.crowd.visitor import Failure
from ..common import run_async, unused_data_dir_option


@click.command()
@click.option("--people", type=click.IntRange(2, 200), default=20, show_default=True)
@click.option("--seconds", type=click.IntRange(1), default=300, show_default=True, help="How long they chat.")
@click.option(
    "--pause",
    type=click.FloatRange(0, 3_600),
    default=8,
    show_default=True,
    help="Mean seconds between a reply and that person's next message.",
)
@click.option("--seed", default=1, show_default=True, help="Which words, messages and pauses.")
@unused_data_dir_option
@run_async
async def crowd(people: int, seconds: int, pause: float, seed: int) -> None:
    """Have many people chat at once with a real server. Exits with 1 on any error or leak."""
    click.echo(f"Starting a server, for {people} people to join and chat for {seconds} s.", err=True)
    with tempfile.TemporaryDirectory(prefix="perdure-crowd-") as folder:
        try:
            async with serving(Path(folder)) as server:
                tally = await gather(server.url, people, seconds, pause, seed)
        except Failure as failure:
            raise click.ClickException(str(failure)) from None
        server.judge(tally)
    click.echo(tally.report())
    sys.exit(not tally.clean)
