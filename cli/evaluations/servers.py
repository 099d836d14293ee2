"""`eval servers`: many people and two processes, on PostgreSQL."""

import click
from tqdm import tqdm

from ...evals.servers.report import report
from ...evals.servers.run import run
from ..common import database_url, run_async, scratch_database_option, unused_data_dir_option


@click.command()
@click.option(
    "--people", type=click.IntRange(10), default=1_000, show_default=True, help="Timed at a tenth too."
)
@click.option("--exchanges", type=click.IntRange(0), default=3, show_default=True, help="In each history.")
@scratch_database_option
@unused_data_dir_option
@run_async
async def servers(people: int, exchanges: int) -> None:
    """Serve many people from two processes, and kill one. Exits with 1 if anything is lost or repeated."""
    if not database_url():
        raise click.UsageError("This runs on PostgreSQL. Give --database-url.")
    with tqdm(total=people + people // 10, unit=" people", disable=None, leave=False) as bar:
        figures = await run(database_url(), (people // 10, people), exchanges, bar.update)
    click.echo(report(figures))
    if figures.audit.lost.total() or figures.audit.repeated.total():
        raise click.exceptions.Exit(1)
