"""`say` and `recall`: one turn, and the receipt for one."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from ..engine.context.briefing import FROM_A_PROGRAM
from ..engine.language.calendar_words import spell_date
from ..engine.model.errors import ProviderError
from ..engine.model.journal import checked_text
from ..engine.model.receipt import Item, Receipt
from ..evals.replay import ask
from ..evals.script import Event, parse_time
from .common import (
    data_dir_option,
    person_option,
    ready_entity,
    run_async,
    store_place,
    text_argument,
    thorough_option,
)


@click.command()
@click.argument("text")
@person_option
@data_dir_option
@run_async
async def say(text: str, person: str, data_dir: Path) -> None:
    """Say TEXT (- for standard input) and print the reply."""
    text = checked_text(text_argument(text))
    async with ready_entity(data_dir) as entity:
        exchange = await entity.conversation.send(await entity.person(person), text, briefing=FROM_A_PROGRAM)
        reply = await entity.replies.finished(exchange.reply)
        if reply.text:
            click.echo(reply.text)
        if reply.notice:
            click.echo(reply.notice, err=True)
        await entity.settle()
    if reply.status == "failed":
        raise ProviderError(f"{reply.error} Your message is stored.")


@click.command()
@click.argument("text")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON, as replay does.")
@click.option("--budget", type=int, help="The most tokens for the whole prompt.  [default: as in Settings]")
@click.option("--at", metavar="TIME", help="Compose as if it were this time, such as 2026-03-01T09:00+07:00.")
@thorough_option
@person_option
@data_dir_option
@run_async
async def recall(
    text: str, as_json: bool, budget: int | None, at: str | None, thorough: bool, person: str, data_dir: Path
) -> None:
    """Print the receipt that TEXT would get, storing nothing."""
    text, time = checked_text(text_argument(text)), parse_time(at) if at else None
    async with ready_entity(data_dir, thorough=thorough) as entity:
        viewer = await entity.person(person)
        if not (await entity.history.totals(viewer)).messages:
            click.echo(f"{person!r} has said nothing yet in {store_place(data_dir)}.", err=True)
        if time and not time.tzinfo:
            time = time.replace(tzinfo=viewer.tz)
        answer = await ask(entity, viewer, Event("ask", at=time, text=text, budget=budget), thorough=thorough)
    click.echo(json.dumps(answer.as_json()) if as_json else "\n".join(_lines(answer.receipt)))


def _lines(receipt: Receipt) -> Iterator[str]:
    yield f"This context: {receipt.tokens:,} tokens, of a budget of {receipt.budget:,}"
    yield f"Full history: {receipt.history_tokens:,} tokens"
    yield from receipt.notices
    yield from _section("Used", receipt.used)
    yield from _section("Available, not used", receipt.unused)


def _section(title: str, items: Sequence[Item]) -> Iterator[str]:
    yield f"\n{title} ({len(items)})"
    for item in items:
        text = " ".join(item.text.split())
        yield f"  {item.lane:<10} {text[:160]}{'…' * (len(text) > 160)}"
        when = f"{spell_date(item.said_at)} · " if item.said_at else ""
        yield textwrap.indent(f"{when}{item.reason} · {item.tokens} tokens", " " * 13)
