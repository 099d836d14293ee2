"""`tick` and `forget`: upkeep now, and erasing."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from ..engine.language.calendar_words import spell_date
from ..engine.language.markdown import plain
from ..engine.model.attachments import Unsent
from ..engine.model.erasure import Erasure
from ..engine.model.erasure_choices import Choice
from ..engine.ports.backups import Backup
from .common import data_dir_option, person_option, ready_entity, run_async

_LOG_READ = 100_000
_ON_THE_SERVER = "PostgreSQL's own files, log and backups may still hold it: see docs/erasing.md."


@click.command()
@person_option
@data_dir_option
@run_async
async def tick(person: str, data_dir: Path) -> None:
    """Do everyone's upkeep now, and show what it said to one person and changed for them."""
    async with ready_entity(data_dir) as entity:
        person = known.id if (known := await entity.accounts.find(person)) else person
        last = await entity.store.memories.log(person, limit=1)
        revision = (await entity.store.journal.totals(person)).revision
        await entity.tick()
        await entity.courier.drain()
        await entity.reindexing.worker.drain()
        await entity.back_up()
        log = await entity.store.memories.log(person, limit=_LOG_READ)
        changed = await entity.store.journal.changed(person, revision, _LOG_READ)
    said = [" ".join(plain(m.text).split()) for m in changed if m.unprompted and m.place > revision]
    done = Counter(entry.action for entry in log if not last or entry.key > last[0].key)
    counts = ", ".join(f"{count} {action}" for action, count in sorted(done.items()))
    click.echo("\n".join([*said, counts]).strip() or "Nothing was due.")


@click.command()
@click.argument("text")
@click.option("--yes", is_flag=True, help="Erase without asking.")
@click.option("--trail", is_flag=True, help="Also erase the replies that answered it or repeat it.")
@person_option
@data_dir_option
@run_async
async def forget(text: str, yes: bool, trail: bool, person: str, data_dir: Path) -> None:
    """Erase every sentence that holds TEXT, in any case, and all that came of it."""
    async with ready_entity(data_dir) as entity:
        viewer = await entity.person(person)
        erasure = await entity.forgetting.preview_text(viewer, text)
        if not erasure:
            click.echo("Nothing holds that text.")
            if backups := await entity.forgetting.backups_holding(viewer, erasure):
                click.echo(_disclosure(backups, data_dir), err=True)
            return
        preview = await entity.erasing.around(viewer, erasure)
        if trail:
            erasure = await entity.erasing.chosen(viewer, preview, preview.with_echoes)
        click.echo(_preview(erasure, preview.uploads if trail else ()))
        if staying := _staying([] if trail else preview.beyond, preview.of("related")):
            click.echo(staying, err=True)
        if not (yes or click.confirm("Erase all this for good?", err=True)):
            sys.exit("Nothing was erased.")
        if trail:
            backups = (await entity.erasing.erase(viewer, preview, preview.with_echoes)).backups
        else:
            await entity.forgetting.erase(viewer, erasure)
            backups = await entity.forgetting.backups_holding(viewer, erasure)
    disclosure = _ON_THE_SERVER if entity.store.backups.elsewhere else _disclosure(backups, data_dir)
    click.echo(f"Erased. {disclosure}", err=True)
    click.echo("Any export, or copy that you made of the data directory, still holds it.", err=True)


def _disclosure(backups: Sequence[Backup], data_dir: Path) -> str:
    if not backups:
        return "No backup holds it."
    paths = "".join(f"\n  {data_dir / 'backups' / backup.name}" for backup in backups)
    return f"These backups still hold it, until they are rotated out or you delete them:{paths}"


def _staying(replies: Sequence[Choice], related: Sequence[Choice]) -> str:
    groups = {
        "Replies that answered it or repeat it, which go only with --trail": replies,
        "Related messages of yours, which stay": related,
    }
    return "\n".join(f"{title}: {len(choices)}." for title, choices in groups.items() if choices)


def _preview(erasure: Erasure, uploads: Sequence[Unsent]) -> str:
    messages = [
        f"{spell_date(each.message.said_at) if each.message.dated else 'Undated'}, "
        f"{'you' if each.message.role == 'user' else 'a reply'}: {piece}"
        for each in erasure.redactions
        for piece in each.pieces
    ]
    memories = [f"Memory: {memory.text}" for memory in erasure.memories]
    memories += [f"Wording: {wording}" for wording in erasure.wordings]
    memories += [f"Unsent file: {upload.name}" for upload in uploads]
    return "\n".join([*messages, *memories, *(f"Plan: {plan.text}" for plan in erasure.plans)])
