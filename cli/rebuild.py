"""`rebuild`: reading the journal again."""

import asyncio
import math
import sys
from collections.abc import AsyncGenerator
from pathlib import Path

import click
from tqdm import tqdm

from ..engine.entity import Entity
from ..engine.features.repair.rereading import LEASE
from ..engine.language.tokens import count
from ..engine.memory.model_reading import MESSAGES_TO_A_CALL
from ..engine.model.errors import BadInput
from ..engine.model.journal import Message, Person
from .common import data_dir_option, person_option, ready_entity, run_async

_PROMPT_TOKENS_A_CALL, _REPLY_TOKENS_A_MESSAGE = 1_200, 80
"""Estimates: the instructions, schema, memories and turns, and the statements that come back."""


@click.command()
@click.option(
    "--with-model", is_flag=True, help="Then have the model for memory read too. Shows the cost first."
)
@click.option("--no-model", is_flag=True, help="Use the built-in reader alone, which is the default.")
@click.option("--yes", is_flag=True, help="Accept the cost of --with-model without being asked.")
@click.option("--restart", is_flag=True, help="Read every message, not only those that the last run left.")
@person_option
@data_dir_option
@run_async
async def rebuild(
    with_model: bool, no_model: bool, yes: bool, restart: bool, person: str, data_dir: Path
) -> None:
    """Read the journal again, keeping your corrections. It can be stopped and resumed."""
    if with_model and no_model:
        raise BadInput("Give either --with-model or --no-model.")
    async with ready_entity(data_dir) as entity:
        viewer, rebuilder = await entity.accounts.find(person), entity.rebuilder
        if not (viewer and (await entity.store.journal.totals(viewer.id)).messages):
            click.echo("There are no messages to rebuild from.")
            return
        await entity.settle()
        for_model = await _agreed_to(entity, viewer, yes=yes, restart=restart) if with_model else None
        since = max((entry.key for entry in await entity.memories.log(viewer, limit=1)), default=0)
        total, left = await _shown(rebuilder.rebuild(viewer, restart=restart))
        for _ in range(LEASE.seconds + 1 if left else 0):  # A run that was killed holds its last few so long.
            if not (left := (await _shown(rebuilder.carry_on(viewer)))[1]):
                break
            await asyncio.sleep(1)
        unasked = 0 if for_model is None else (await _shown(rebuilder.with_a_model(viewer, for_model)))[1]
        counts, health = await rebuilder.outcomes(viewer, since), await entity.health(viewer)
        capped = (await entity.background_model.report()).capped
    click.echo(
        f"Read {total - left:,} messages. Memories: {counts['added']:,} added, "
        f"{counts['dropped']:,} dropped, {counts['revised']:,} revised."
    )
    if unasked:
        why = (
            "reached the daily cap on calls, which Settings can raise" if capped else "gave no usable answer"
        )
        sys.exit(
            f"The model {why}. It has {unasked:,} messages left: run this again, or leave them to the server."
        )
    if left or any(job.kind == "reread" for job in health.backlog.parked):
        sys.exit("Some messages could not be read yet. The server carries on with them.")


async def _agreed_to(entity: Entity, person: Person, *, yes: bool, restart: bool) -> list[Message]:
    """The messages to give the model, once the cost is accepted. None while it has some left."""
    model = await entity.background_model.model("refining memories")
    if model is None:
        raise BadInput("No model is chosen for memory. Choose one in Settings, or omit --with-model.")
    messages = await entity.rebuilder.for_a_model(person)
    left = 0 if restart else await entity.rebuilder.left(person, "refine")
    number = left or len(messages)
    calls = math.ceil(number / MESSAGES_TO_A_CALL)
    said = number * sum(count(each.text) for each in messages) // max(1, len(messages))
    prompt, reply = calls * _PROMPT_TOKENS_A_CALL + said, number * _REPLY_TOKENS_A_MESSAGE
    info = model.ready.info
    cost = "at its provider's prices" if info.hosted else "on your own hardware"
    if info.price:
        cost = f"or ${max(0.01, prompt * info.price.prompt + reply * info.price.reply):,.2f}"
    click.echo(
        f"{info.name} would read {number:,} messages{' that it has left' * bool(left)}: "
        f"about {calls:,} calls and {prompt + reply:,} tokens, {cost}.",
        err=True,
    )
    if 0 < left < len(messages):
        click.echo(f"Add --restart to have it read all {len(messages):,}.", err=True)
    if not yes:
        click.confirm("Go ahead?", abort=True, err=True)
    return [] if left else messages


async def _shown(steps: AsyncGenerator[int]) -> tuple[int, int]:
    """Shows their progress. Returns how many messages there were to read, and how many are left."""
    total = left = await anext(steps)
    with tqdm(total=total, desc="Reading", unit=" messages", leave=False, disable=None) as bar:
        async for left in steps:
            bar.update(total - left - bar.n)
    return total, left
