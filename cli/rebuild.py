"""`rebuild`: deriving memory again from the journal."""

import sys
from pathlib import Path

import click
from tqdm import tqdm

from ..engine.features.repair.rebuilding import RebuildCounts
from ..engine.model.errors import ProviderError
from ..engine.runtime.background_model import CapReached
from .common import data_dir_option, person_option, ready_entity, run_async

_AGAIN = "Run it again to carry on, or add --no-model."


@click.command()
@click.option("--no-model", is_flag=True, help="Use the built-in rules alone, though a model is chosen.")
@click.option("--restart", is_flag=True, help="Start from the first message, not where the last run stopped.")
@person_option
@data_dir_option
@run_async
async def rebuild(no_model: bool, restart: bool, person: str, data_dir: Path) -> None:
    """Derive memory again from the journal, keeping your corrections. It can be stopped and resumed."""
    async with ready_entity(data_dir) as entity:
        viewer = await entity.accounts.find(person)
        total = (await entity.store.journal.totals(viewer.id)).messages if viewer else 0
        if not (viewer and total):
            click.echo("There are no messages to rebuild from.")
            return
        await entity.settle()
        model = "" if no_model else await entity.background_model.model_name()
        click.echo(f"Reading with the built-in rules{model and f' and {model}'}.", err=True)
        counts, stopped = RebuildCounts(0), ""
        try:
            with tqdm(total=total, desc="Rebuilding", unit=" messages", leave=False, disable=None) as bar:
                async for counts in entity.rebuilder.rebuild(viewer, with_model=bool(model), restart=restart):
                    bar.update(counts.done - bar.n)
        except CapReached:
            stopped = f"Stopped at the daily cap on model calls, which Settings can raise. {_AGAIN}"
        except ProviderError as error:
            stopped = f"Stopped: {error} {_AGAIN}"
    click.echo(
        f"Read {counts.done:,} messages. Memories: {counts.added:,} added, {counts.dropped:,} dropped, "
        f"{counts.revised:,} revised."
    )
    if stopped:
        sys.exit(stopped)
    if counts.unanswered:
        click.echo(f"Messages with no usable answer from the model: {counts.unanswered:,}.", err=True)
