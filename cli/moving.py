"""`move`: from SQLite to PostgreSQL."""

from pathlib import Path

import click
from tqdm import tqdm

from ..adapters.sqlite.store import FILE_NAME
from ..adapters.stores import require_postgres
from .backups import require_file
from .common import data_dir_option, database_url, run_async


@click.command()
@data_dir_option
@run_async
async def move(data_dir: Path) -> None:
    """Copy the data directory's store, whole, to the empty PostgreSQL one at --database-url.

    Stop the server first: what it stores afterwards stays in SQLite. Settings already made in PostgreSQL
    are kept, except for the embedder. People's names and time zones come from the data directory.
    """
    if not database_url():
        raise click.UsageError("Say where to, with --database-url or PERDURE_DATABASE_URL.")
    require_file(data_dir)
    require_postgres()
    from ..adapters.postgres import moving

    with tqdm(desc="Moving", unit=" rows", disable=None, leave=False, delay=1) as bar:
        moved = await moving.move(data_dir, database_url(), bar.update)
    click.echo(f"Moved {moved.rows['messages']:,} messages and {moved.rows['memories']:,} memories.")
    if moved.kept:
        click.echo(f"Kept as already set in PostgreSQL: {', '.join(moved.kept).replace('_', ' ')}.")
    if moved.replaced:
        click.echo(f"Replaced by the SQLite store's, to fit its history: {', '.join(moved.replaced)}.")
    click.echo(
        f"{data_dir / FILE_NAME} and its backups still hold all of it, and no erasure in PostgreSQL "
        "reaches them. Delete them once you are satisfied.",
        err=True,
    )
