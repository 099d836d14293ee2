"""`eval faults`: kill the server, and see what is left."""

import sys
import tempfile
from pathlib import Path

import click
from tqdm import tqdm

from ..common import run_async, unused_data_dir_option


@click.command()
@click.option(
    "-n", "--kills", type=click.IntRange(1), default=200, show_default=True, help="How many must land."
)
@click.option("--seed", default=1, show_default=True, help="Which moments.")
@unused_data_dir_option
@run_async
async def faults(kills: int, seed: int) -> None:
    """Kill the server at random moments of chat, tick, import and migration. Exits with 1 on any loss."""
    from ...evals.faults.report import report
    from ...evals.faults.rounds import Round, rounds
    from ...evals.faults.stage import Stage

    played: list[Round] = []
    with (
        tempfile.TemporaryDirectory(prefix="perdure-faults-") as folder,
        tqdm(total=kills, unit=" kills") as bar,
    ):
        async for each in rounds(Stage(Path(folder)), kills, seed):
            played.append(each)
            bar.update(each.landed)
    click.echo(report(played))
    sys.exit(any(each.lost or each.faults for each in played))
