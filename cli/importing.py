"""`import` and `imports`: bring in conversations from another program, and take them back."""

import asyncio
import json
import sys
from collections.abc import Callable, Collection, Generator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import IO

import click
from tqdm import tqdm

from ..engine.entity import Entity
from ..engine.model.errors import BadInput
from ..engine.model.imports import Import
from ..engine.model.journal import Person, storable
from ..engine.people.importing.importer import Importer
from ..engine.people.importing.progress import Progress
from ..engine.people.importing.wording import headline, note_line, time_left, undo_question, undone
from ..engine.ports.jobs import JobKind
from .common import data_dir_option, entity_in, person_option, prepare, run_async

_LOOK_SECONDS = 0.5

_Show = Callable[[Progress | None], None]


@click.command("import")
@click.argument("file", type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--with-model", is_flag=True, help="Let the model for learning read it, even a hosted one.")
@click.option("--no-wait", is_flag=True, help="Exit once keyword search works. The server does the rest.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@person_option
@data_dir_option
@run_async
async def import_command(
    file: Path, with_model: bool, no_wait: bool, as_json: bool, person: str, data_dir: Path
) -> None:
    """Import FILE: a zip, a folder or a file from ChatGPT, Claude, Gemini, Le Chat, LibreChat, Open WebUI,
    llama.cpp, SillyTavern, LM Studio or Perdure, or JSON Lines of messages. Only what is new is added, and an
    interrupted import carries on. `perdure imports --undo` takes one back.
    """
    async with entity_in(data_dir) as entity:
        viewer, imports = await entity.person(person), entity.imports
        model = await imports.backlog.model() if with_model else ""
        if with_model and not model:
            raise BadInput("No model is chosen for learning. Choose one in Settings, or omit --with-model.")
        done = await _read(entity, viewer, await _begin(imports, viewer, file, model))
        if done.state == "failed" and not done.report.messages:
            raise BadInput(done.error)
        click.echo(json.dumps(asdict(done.report), ensure_ascii=False) if as_json else _report(done))
        await _work_off(entity, viewer, ["index"])
        await entity.reindexing.worker.drain(["adopt", "documents"])
        if not no_wait:
            await prepare(entity.embedder)
            await entity.reindexing.worker.drain()
            await _work_off(entity, viewer, ["index", "embed", "learn"])
            await entity.reindexing.worker.drain()
            await entity.settle()
        if model:
            click.echo(f"{model} will read these messages while the server runs.", err=True)
    if done.state != "finished":
        raise BadInput(done.error or "The import was stopped.")
    if any(note.unit == "file" for note in done.report.under("failed")):
        raise BadInput("Not every file could be read to its end. What could be read is imported.")


@click.command("imports")
@click.option("--undo", metavar="ID", help="Take back the import with this id, or `last`.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@person_option
@data_dir_option
@run_async
async def imports_command(undo: str | None, yes: bool, person: str, data_dir: Path) -> None:
    """List the latest imports, or undo one: what it added goes, and what that had replaced comes back."""
    async with entity_in(data_dir) as entity:
        viewer = await entity.person(person)
        latest = await entity.imports.latest(viewer)
        if undo is None:
            for each in latest:
                day = each.started_at.astimezone(viewer.tz).date()
                click.echo(f"{each.id}  {day}  {each.state}  {each.name}: {headline(each.report)}")
            return
        if undo == "last":  # One that added nothing is passed over, but never one that cannot be undone.
            undo = next((each.id for each in latest if each.report.messages and each.state != "undone"), "")
        chosen = await entity.imports.get(viewer, undo)
        if chosen.undoable and not yes:
            click.confirm(undo_question(chosen), abort=True, err=True)
        await entity.imports.undo(viewer, chosen.id)
        click.echo(undone(await entity.imports.get(viewer, chosen.id)))


async def _begin(imports: Importer, person: Person, file: Path, model: str) -> Import:
    if str(file) == "-":
        return await _upload(imports, person, sys.stdin.buffer, "Standard input", model)
    if not _can_be_reopened(file):
        with file.open("rb") as pipe:
            return await _upload(imports, person, pipe, file.name, model)
    source = _whole(file)
    return await imports.begin(person, str(source), source.name, model=model)


def _can_be_reopened(file: Path) -> bool:
    """A pipe cannot, and nor can a path that the store could not keep."""
    path = str(file.resolve())
    return file.is_dir() or (file.is_file() and storable(path) == path)


def _whole(file: Path) -> Path:
    path = file.resolve()
    if storable(str(path)) != str(path):
        raise BadInput("That folder's path is not valid Unicode. Rename it and import it again.")
    return path


async def _upload(imports: Importer, person: Person, stream: IO[bytes], name: str, model: str) -> Import:
    upload, offset = await imports.begin_upload(person, name, 0, model=model), 0
    await imports.upload(person, upload.id, 0, b"")
    while data := stream.read(2**22):
        await imports.upload(person, upload.id, offset, data)
        offset += len(data)
    return upload


async def _read(entity: Entity, person: Person, wanted: Import) -> Import:
    with _progress_bar() as show:
        while wanted.under_way:
            await _follow(asyncio.create_task(entity.imports.read(wanted)), entity.imports, person, show)
            wanted = await entity.imports.get(person, wanted.id)
            while wanted.under_way and wanted not in await entity.store.imports.unattended(
                entity.clock.now()
            ):
                await asyncio.sleep(_LOOK_SECONDS)  # Another process has taken it over.
                show(await entity.imports.progress(person))
                wanted = await entity.imports.get(person, wanted.id)
    return wanted


async def _work_off(entity: Entity, person: Person, stages: Collection[JobKind]) -> None:
    backlog = entity.imports.backlog
    with _progress_bar() as show:
        while True:
            await _follow(asyncio.create_task(backlog.worker.drain(stages)), entity.imports, person, show)
            left = await backlog.first_stage(person)
            if left is None or left[0] not in stages:
                return
            await asyncio.sleep(_LOOK_SECONDS)  # The last jobs are leased to a process that may have died.


@contextmanager
def _progress_bar() -> Generator[_Show]:
    with tqdm(total=100, bar_format="{l_bar}{bar}|{postfix}", leave=False, delay=1, miniters=0) as bar:

        def show(progress: Progress | None) -> None:
            if progress:
                bar.set_description(progress.label, refresh=False)
                bar.set_postfix_str(time_left(progress.time_left) if progress.time_left else "", False)
                bar.update(100 * progress.fraction - bar.n)

        yield show


async def _follow(work: asyncio.Task[None], imports: Importer, person: Person, show: _Show) -> None:
    try:
        while not (await asyncio.wait([work], timeout=2 * _LOOK_SECONDS))[0]:
            show(await imports.progress(person))
    finally:
        work.cancel()
        await asyncio.wait([work])
    work.result()


def _report(done: Import) -> str:
    lines = [
        f"{outcome.capitalize()} {note_line(note)}"
        for outcome in ("failed", "changed", "skipped")
        for note in done.report.under(outcome)
    ]
    return "\n".join([headline(done.report), *lines])
