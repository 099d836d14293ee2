"""`doctor`: a check of the store, the embedder, the providers and the senses."""

import sys
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from typing import Literal

import click

from ..engine.entity import Entity
from ..engine.model.errors import PerdureError, SenseError
from ..engine.model.journal import Person
from .common import data_dir_option, entity_in, person_option, prepare, run_async, store_place

Finding = tuple[Literal["ok", "note", "FAIL"], str, str]
"""A verdict, the part that it is about, and the details."""


@click.command()
@person_option
@data_dir_option
@run_async
async def doctor(person: str, data_dir: Path) -> None:
    """Check that everything works. Exits with 1 if something does not."""
    failed = False
    async with aclosing(_findings(data_dir, person)) as findings:
        async for verdict, part, details in findings:
            click.echo(f"{verdict:<5} {part:<10} {details}")
            failed |= verdict == "FAIL"
    sys.exit(int(failed))


async def _findings(data_dir: Path, person_id: str) -> AsyncGenerator[Finding]:
    try:
        async with entity_in(data_dir) as entity:
            await entity.store.check()
            person = await entity.person(person_id)
            totals = await entity.history.totals(person)
            yield (
                "ok",
                "Store",
                f"{store_place(data_dir)}: {totals.messages:,} messages, {totals.tokens:,} tokens",
            )
            for check in (_backups, _memory, _providers, _senses):
                async for finding in check(entity, person):
                    yield finding
    except PerdureError as error:
        yield "FAIL", "Store", str(error)


async def _backups(entity: Entity, person: Person) -> AsyncGenerator[Finding]:
    if entity.store.backups.elsewhere:
        yield "note", "Backups", "Perdure makes none of PostgreSQL. Use pg_dump: see docs/postgres.md."
    elif backups := await entity.store.backups.all():
        yield "ok", "Backups", f"{len(backups)} kept; the newest is {backups[0].name}"
    else:
        yield "note", "Backups", "None yet. The server makes one a day, and `perdure backup` one now."


async def _memory(entity: Entity, person: Person) -> AsyncGenerator[Finding]:
    await prepare(entity.embedder)
    await entity.settle()
    health = await entity.health(person)
    if health.embedder.ready:
        yield "ok", "Embedder", entity.embedder.name
    else:
        yield "note", "Embedder", f"Recall is by keyword only. {health.embedder.detail}"
    for kind, count in health.backlog.waiting.items():
        yield "note", "Jobs", f"{count:,} waiting to {kind}"
    for job in health.backlog.parked:
        yield "FAIL", "Jobs", f"Gave up trying to {job.kind} a message: {job.error} The page offers a retry."


async def _providers(entity: Entity, person: Person) -> AsyncGenerator[Finding]:
    settings = await entity.settings()
    chosen = settings.chat_model
    for connection in settings.connections:
        try:
            models = await entity.models.available(connection.name)
            yield "ok", "Provider", f"{connection.name} at {connection.url}: {len(models)} models"
            if chosen and chosen.connection == connection.name:
                ready = await entity.models.ready(settings, chosen)
                place = "hosted" if ready.info.hosted else "on this machine"
                yield "ok", "Model", f"{chosen.model}, {place}; prompts of up to {ready.budget:,} tokens"
        except PerdureError as error:
            yield "FAIL", "Provider", f"{connection.name}: {error}"
    for offer in await entity.models.offers():
        yield "note", "Provider", f"{offer.name} is available. Connect it in Settings."
    if chosen is None:
        yield "note", "Model", "None is chosen, so replies come from recall mode."


async def _senses(entity: Entity, person: Person) -> AsyncGenerator[Finding]:
    """Each sense that is on is read afresh, and nothing of that is kept."""
    reports = await entity.senses.reports(person)
    for report in reports:
        try:
            await entity.senses.poller.read(report.channel)
            yield "ok", "Sense", f"{report.subject} answers; its stored reading is {report.freshness}"
        except SenseError as error:
            yield "FAIL", "Sense", f"{report.subject}: {error}"
    if not reports:
        yield "note", "Senses", "None is on, so none calls out. Turn them on in Settings."
