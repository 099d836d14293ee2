"""`backup` and `restore`: whole copies of the store."""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from ..adapters.sqlite import restoring, settling
from ..adapters.sqlite.backup_files import SET_ASIDE, BackupFolder
from ..adapters.sqlite.guard import require_whole
from ..adapters.sqlite.store import FILE_NAME, open_store
from .common import data_dir_option, database_url, run_async


@click.command()
@click.option("--list", "only_list", is_flag=True, help="List the backups, newest first, and make none.")
@data_dir_option
@run_async
async def backup(only_list: bool, data_dir: Path) -> None:
    """Back up the store now, even while the server runs, and print the backup's path."""
    _refuse_postgres()
    folder = BackupFolder.beside(data_dir / FILE_NAME)
    if only_list:
        for each in folder.all():
            click.echo(f"{each.name:<44}{each.size / 1e6:>8,.1f} MB")
        return
    require_store(data_dir)
    async with open_store(data_dir) as store:
        click.echo(folder.path / (await store.backups.make(datetime.now(UTC))).name)


@click.command()
@click.argument("name", metavar="[BACKUP]", required=False)
@click.option("--yes", is_flag=True, help="Restore without asking.")
@click.option("--fresh", is_flag=True, help="If the store is lost: start afresh, and keep every backup.")
@click.option("--keep", is_flag=True, help="If the store is behind its backups: carry on with it as it is.")
@data_dir_option
def restore(name: str | None, yes: bool, fresh: bool, keep: bool, data_dir: Path) -> None:
    """Put a backup in the store's place, and keep what it replaces.

    BACKUP is a name from `perdure backup --list`, or a path. The default is the newest.
    """
    _refuse_postgres()
    store = data_dir / FILE_NAME
    folder = BackupFolder.beside(store)
    if fresh + keep + bool(name) > 1:
        raise click.UsageError("Choose one of a backup, --fresh and --keep.")
    if fresh or keep:
        asyncio.run(_do_without_backup(data_dir, "fresh" if fresh else "keep"))
        return
    if not name and (loss := asyncio.run(settling.loss_in(data_dir))) and loss.backup:
        name = loss.backup.name
    name = name or next((b.name for b in folder.all() if b.occasion not in SET_ASIDE), None)
    if name is None:
        raise click.ClickException(f"There is no backup in {folder.path}. Give the path of one.")
    chosen = folder.path / name if (folder.path / name).is_file() else Path(name)
    question = f"Take everyone's memory back to {chosen.name}? Whatever was erased since then returns."
    if not (yes or click.confirm(question, err=True)):
        sys.exit("Nothing was restored.")
    kept = restoring.restore(store, chosen, datetime.now(UTC))
    click.echo(f"Restored {chosen.name}.", err=True)
    if kept:
        click.echo(f"What it replaced is kept as {folder.path / kept.name}", err=True)


async def _do_without_backup(data_dir: Path, choice: settling.Choice) -> None:
    if not (loss := await settling.loss_in(data_dir)):
        raise click.ClickException(f"No store is lost in {data_dir}, so nothing was changed.")
    await settling.settle(loss, choice, datetime.now(UTC))
    done = "Started afresh" if choice == "fresh" else "The store is kept as it is"
    folder = BackupFolder.beside(loss.store).path
    click.echo(f"{done}. What is in {folder} stays until you delete it.", err=True)


def _refuse_postgres() -> None:
    if database_url():
        raise click.ClickException(
            "This is for SQLite only. Use pg_dump and pg_restore for PostgreSQL: see docs/postgres.md."
        )


def require_store(data_dir: Path) -> None:
    if not database_url():
        require_file(data_dir)


def require_file(data_dir: Path) -> None:
    """A mistyped directory must not pass for an empty history."""
    if not (data_dir / FILE_NAME).is_file():
        require_whole(data_dir / FILE_NAME)
        raise click.ClickException(f"There is no store in {data_dir}. Check --data-dir.")
