"""`eval reminders`: requests in everyday words, with known right outcomes."""

from pathlib import Path

import click
from tqdm import tqdm

from ...adapters.embedders.lexical import LexicalEmbedder
from ...evals.reminders.cases import SETS, read_cases
from ...evals.reminders.hearing import hear
from ...evals.reminders.report import details, summary
from ...evals.replay import throwaway
from ..common import run_async, unused_data_dir_option


@click.command()
@click.option("--set", "name", type=click.Choice(list(SETS)), default="dev", show_default=True)
@click.option(
    "--data",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Cases of your own as JSON Lines, in place of a set.",
)
@click.option("--show", is_flag=True, help="Print each case that went wrong or drew a question.")
@unused_data_dir_option
@run_async
async def reminders(name: str, data: Path | None, show: bool) -> None:
    """Ask for reminders in careless words, and check what was set."""
    path = data or SETS[name]
    if not path.exists():
        raise click.ClickException(f"The {name} set is not installed. Give a file with --data.")
    cases = read_cases(path)
    async with throwaway(LexicalEmbedder()) as player:
        with tqdm(cases, unit=" cases", disable=None, leave=False, delay=1) as bar:
            results = [await hear(player, case) for case in bar]
    for detail in details(results) if show else ():
        click.echo(f"{detail}\n")
    click.echo(f"Cases: {path.name}. No language model.\n\n{summary(results)}")
