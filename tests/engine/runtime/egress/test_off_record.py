"""Off the record, memory is read and nothing is written."""

import asyncio
import threading

import pytest

from perdure.engine.chat.off_record import Aside
from perdure.engine.context.prompt import OFF_RECORD
from support.model_server import Reply
from support.privacy import heard, on_disk


async def aside(life, text, *earlier):
    return [draft async for draft in life.entity.off_record.answer(life.me, text, earlier)][-1].reply


@pytest.mark.sqlite
async def test_it_reads_memory_over_several_turns_and_changes_no_byte(life, local):
    await life.tell("My cat is called Miso.", "Remind me to buy litter when I mention the cat.")
    await life.use(local)
    await life.later(days=2)
    before = on_disk(life.folder).count(b"Miso"), life.folder.joinpath("perdure.db-wal").read_bytes()
    local.queue("Zanzibar it is.", Reply("Miso.", prompt_tokens=9_000))
    first = "I am moving to Zanzibar. Remind me to pack tomorrow."
    reply = await aside(life, first)
    await aside(life, "What is my cat called?", Aside(first, reply.text))
    *_, said, answered, last = (turn["content"] for turn in local.requests[-1]["messages"])
    assert (said.endswith(first), answered) == (True, "Zanzibar it is.")
    assert "Miso" in str(local.requests[-1]["messages"])
    assert OFF_RECORD in last
    await life.entity.settle()
    assert (
        on_disk(life.folder).count(b"Miso"),
        life.folder.joinpath("perdure.db-wal").read_bytes(),
    ) == before
    assert b"zanzibar" not in on_disk(life.folder).lower()
    local.requests.clear()
    await life.say("Where am I moving?")
    assert "Zanzibar" not in heard(local)


async def test_recall_mode_promises_nothing_and_quotes_the_turns_so_far(life):
    said = "My locker code is 9917."
    assert (await aside(life, said)).text == "This is off the record, so I won't keep it."
    assert "9917" in (await aside(life, "What is my locker code?", Aside(said))).text
    assert "9917" not in (await aside(life, "What is my locker code?")).text


async def test_leaving_stops_the_model(life, local):
    local.queue(Reply("One two three", gate=threading.Event()))
    await life.use(local)
    drafts = life.entity.off_record.answer(life.me, "Count.")
    assert (await anext(drafts)).reply.text == "One"
    await drafts.aclose()
    assert await asyncio.to_thread(local.hung_up.wait, 10)
