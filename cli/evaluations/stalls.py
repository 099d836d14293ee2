"""`eval stall` and `fuzz`: what one person's long text costs everyone else."""

import sys
import tempfile
import time
from pathlib import Path

import click
import httpx

from ...evals.crowd.server import serving
from ...evals.crowd.visitor import Failure
from ...evals.stall.growth import faults
from ...evals.stall.parsers import parsers
from ...evals.stall.pastes import PIECES
from ...evals.stall.patterns import patterns
from ...evals.stall.run import HEADING, MAX_SLOWING, MAX_STALL_MS, TABLE_REPLY, rows
from ..common import run_async, unused_data_dir_option

_KINDS = (*PIECES, TABLE_REPLY)


@click.command()
@click.option("--kind", "kinds", type=click.Choice(_KINDS), multiple=True, help="By default, all.")
@click.option("--chars", type=click.IntRange(100, 200_000), default=200_000, show_default=True)
@click.option("--seed", default=1, show_default=True, help="Which texts.")
@unused_data_dir_option
@run_async
async def stall(kinds: tuple[str, ...], chars: int, seed: int) -> None:
    """Have one person paste long texts while another chats. Exits with 1 if a target is missed."""
    met = True
    with tempfile.TemporaryDirectory(prefix="perdure-stall-") as folder:
        async with serving(Path(folder), "perdure.evals.stall.watched") as server:
            click.echo(HEADING)
            try:
                async for row in rows(server, kinds or _KINDS, chars, seed):
                    click.echo(row)
                    met &= row.met
            except (Failure, TimeoutError, httpx.HTTPError) as error:
                raise click.ClickException(f"A reply failed or never came: {error!r}") from error
    if not met:
        raise click.ClickException(
            f"The targets are a stall of {MAX_STALL_MS} ms, and {MAX_SLOWING} times the usual reply."
        )


@click.command()
@click.option(
    "--seconds", type=click.IntRange(1), default=600, show_default=True, help="The last round is finished."
)
@click.option("--seed", default=2, show_default=True, help="Of the first round.")
@unused_data_dir_option
def fuzz(seconds: int, seed: int) -> None:
    """Seek texts on which a pattern or parser takes more than linear time. Exits with 1 if one is found."""
    written, parsing, until = patterns(), parsers(), time.monotonic() + seconds
    rounds = found = 0
    while time.monotonic() < until:
        for readers, pumped in ((written, 300), (parsing, 30)):
            for fault in faults(readers, seed + rounds, pumped):
                click.echo(fault)
                found += 1
        rounds += 1
    click.echo(f"Patterns {len(written)}, parsers {len(parsing)}, rounds {rounds}, superlinear {found}")
    sys.exit(bool(found))
