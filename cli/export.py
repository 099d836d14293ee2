"""`export`: one person's history, as a file."""

import sys
import tempfile
from collections.abc import Generator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from shutil import copyfileobj
from typing import IO

import click

from ..adapters.archive.writer import write_export
from ..adapters.sqlite.backup_files import move_durably
from ..adapters.sqlite.store import FILE_NAME
from ..engine.model.journal import OWNER
from .backups import require_store
from .common import data_dir_option, entity_in, person_option, run_async, store_place


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path))
@click.option("--markdown", is_flag=True, help="Write it for reading, as a FILE that ends in .md also does.")
@person_option
@data_dir_option
@run_async
async def export(file: Path, markdown: bool, person: str, data_dir: Path) -> None:
    """Write one person's history to FILE, as JSON Lines that `perdure import` reads back whole."""
    require_store(data_dir)
    _keep_off_the_store(file, data_dir)
    form = "md" if markdown or file.suffix.lower() in (".md", ".markdown") else "jsonl"
    async with entity_in(data_dir) as entity:
        viewer = await entity.person() if person == OWNER else await entity.accounts.find(person)
        if viewer is None:
            raise click.ClickException(f"There is nobody called {person!r} in {store_place(data_dir)}.")
        with _written_whole(file) as output:
            await write_export(entity.store, viewer, entity.clock.now(), form, output)
        totals = await entity.history.totals(viewer)
    click.echo(f"Exported {totals.messages:,} messages. The export is not encrypted.", err=True)


def _keep_off_the_store(file: Path, data_dir: Path) -> None:
    if file.resolve().parent == data_dir.resolve() and file.resolve().name.startswith(FILE_NAME):
        raise click.ClickException(f"{file} is the store itself. Name another file.")


@contextmanager
def _written_whole(path: Path) -> Generator[IO[bytes]]:
    """Private to its owner. A failure spares any earlier file, and a slow pipe holds up no erasure."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        with tempfile.TemporaryFile() as spool:
            yield spool
            spool.seek(0)
            with nullcontext(sys.stdout.buffer) if str(path) == "-" else path.open("wb") as stream:
                copyfileobj(spool, stream)
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise click.ClickException(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(prefix=".perdure-", dir=path.parent) as folder:
        draft = Path(folder) / "export"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
        move_durably(draft, path)
