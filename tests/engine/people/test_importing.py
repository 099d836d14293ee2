"""What an import does to a life: its times, its queue, consent, erasure and interruption."""

import asyncio
from contextlib import aclosing
from datetime import date, timedelta

import pytest

from perdure.engine.model.errors import BadInput, NotFound
from perdure.engine.model.settings import ModelChoice
from perdure.engine.people.importing.importer import UPLOAD_PATIENCE
from perdure.engine.people.importing.progress import Pace
from support.exports import MARCH_2023, as_bytes, begin, bring, chatgpt, counts, lines, plain
from support.life import START, eventually
from support.model_server import ModelServer
from support.people import stored_bytes

DAY = 86_400
OWED = "It rained all day. I owe Bramwell 900 euros."


def many(conversations):
    return [
        chatgpt(*(f"Note {n} of chat {c}" for n in range(20)), id=f"c{c}", at=MARCH_2023 + c * DAY)
        for c in range(conversations)
    ]


async def test_old_talk_keeps_its_time_and_sets_no_reminder(life):
    said = "I sprained my wrist yesterday. Remind me tomorrow to buy a splint."
    await bring(life, [chatgpt(said, "Noted.", "Remind me on 1 June 2027 to renew my passport.")])
    await life.later(days=2)
    messages = await life.messages()
    assert len(messages) == 3
    assert (messages[0].said_at.date(), messages[0].stored_at) == (date(2023, 3, 9), START)
    assert await life.entity.plans.pending(life.me) == []
    [sprain] = [m for m in await life.memories("live", "cold", "expired") if "wrist" in m.text]
    assert sprain.about == date(2023, 3, 8)
    assert "wrist" not in await life.prompt("Suggest something to do today")


async def test_an_old_fact_imported_late_does_not_replace_a_newer_one(life):
    await life.tell("I live in Porto.")
    await bring(life, [chatgpt("I live in Leeds.")])
    assert (await life.texts(), await life.texts("superseded")) == (
        ["I live in Porto."],
        ["I live in Leeds."],
    )


async def test_a_later_export_adds_and_learns_from_only_what_is_new(life):
    await bring(life, [chatgpt("yes")], "january.json")
    march = [chatgpt("yes", "Good."), chatgpt("yes", id="c2", at=MARCH_2023 + DAY)]
    done = await bring(life, march, "march.json", settle=False)
    assert [message.text for message in await life.messages()] == ["yes", "Good.", "yes"]
    assert (done.report.conversations, counts(done, "skipped")) == (1, {"already here": 1})
    assert await life.store.imports.backlog("me") == {"index": 2, "embed": 2, "learn": 2}
    assert (await life.store.journal.totals("me")).messages == 3


async def test_each_conversation_is_one_sitting_that_live_talk_never_joins(life):
    at = int(START.timestamp()) - 300
    await bring(life, [chatgpt("A", "B", at=at), chatgpt("C", id="c2", at=at + 30)])
    await life.tell("D")
    sittings = {message.text: message.sitting for message in await life.messages()}
    assert sittings["A"] == sittings["B"]
    assert len(set(sittings.values())) == 3


async def test_what_was_erased_does_not_come_back_with_the_export(life):
    export = [chatgpt("I owe Bramwell 900 euros.")]
    await bring(life, export, "Bramwell.json")
    await life.entity.forgetting.erase(
        life.me, await life.entity.forgetting.preview_text(life.me, "Bramwell")
    )
    assert (await bring(life, export)).report.messages == 0
    assert b"bramwell" not in stored_bytes(life.folder)
    await life.tell("I owe Bramwell 50 euros.")
    assert "50 euros" in await life.prompt("What do I owe Bramwell?")


async def test_an_import_is_its_own_persons_alone(life):
    dag, export = await life.entity.person("dag"), [chatgpt("I'm interviewing at Pellham.")]
    done = await bring(life, export)
    assert "Pellham" in await life.prompt("Where am I interviewing?")
    assert "Pellham" not in await life.prompt("Where am I interviewing?", dag)
    assert await life.entity.imports.latest(dag) == []
    with pytest.raises(NotFound):
        await life.entity.imports.stop(dag, done.id)
    assert (await bring(life, export, person=dag)).report.messages == 1


async def test_a_live_message_waits_behind_nothing_and_keywords_come_first(life):
    await bring(life, many(15), settle=False)
    await life.say("I am allergic to sesame.")
    assert await life.texts() == ["I am allergic to sesame."]
    assert await life.store.imports.backlog("me") == {"index": 300, "embed": 300, "learn": 300}
    async with aclosing(life.entity.history.watch(life.me, 0)) as news:
        assert [message.imported for message in await anext(news)] == [False, False]
    await life.entity.imports.backlog.worker.drain(["index"])
    assert await life.entity.history.search(life.me, "note")
    assert (await life.entity.imports.progress(life.me)).stage == "embed"


@pytest.mark.slow
async def test_two_people_chat_throughout_an_import(life):
    async def chat(person):
        for number in range(50):
            sent = await life.entity.conversation.send(person, f"Live {number}")
            assert not (await life.entity.replies.finished(sent.reply)).error

    dag = await life.entity.person("dag")
    done, *_ = await asyncio.gather(
        bring(life, many(60), settle=False),
        chat(life.me),
        chat(dag),
        life.entity.tick(),
        life.entity.back_up(),
    )
    assert (done.state, len(await life.messages()), len(await life.messages(dag))) == ("finished", 1300, 100)
    assert len({message.place for message in await life.messages()}) == 1300


async def test_an_interrupted_import_carries_on_unasked_and_counts_nothing_twice(life):
    imports, begun = life.entity.imports, await begin(life, lines(many(100)))
    life.entity.replies.busy.set()  # So that it pauses after each batch.
    reading = asyncio.create_task(imports.read(begun))
    await eventually(life.messages)
    reading.cancel()
    await asyncio.wait([reading])
    assert 0 < (await imports.progress(life.me)).fraction < 1
    life.entity.replies.busy.clear()
    await imports.attend()
    done = await imports.get(life.me, begun.id)
    assert (done.state, done.report.messages, done.report.notes) == ("finished", 2000, ())


@pytest.mark.parametrize(("allowed", "changed"), [(False, False), (True, False), (True, True)])
async def test_a_hosted_model_reads_an_import_only_if_it_was_allowed_to(life, allowed, changed):
    with ModelServer("openrouter", models=["first", "second"], default='{"memories": []}') as server:
        models, imports = life.entity.models, life.entity.imports
        await models.connect(server.connection)
        await models.choose_for_memory(ModelChoice(server.name, "first"))
        model = await imports.backlog.model() if allowed else ""
        await bring(life, [chatgpt("I keep bees at the allotment.", "Nice.")], model=model)
        if changed:
            await models.choose_for_memory(ModelChoice(server.name, "second"))
        for _ in range(2):
            await life.later(days=1)
            await life.entity.refining.drain()
        assert ("bees" in str(server.requests)) == (allowed and not changed)


async def test_an_upload_leaves_no_copy_whether_read_or_abandoned(life):
    imports, data = life.entity.imports, as_bytes(lines(plain("One", "Two")))
    whole, abandoned = [await imports.begin_upload(life.me, "chat", len(data)) for _ in range(2)]
    for upload, offset in [(whole, 0), (whole, 0), (abandoned, 0)]:
        await imports.upload(life.me, upload.id, offset, data[:9])
    with pytest.raises(BadInput, match="missing"):
        await imports.upload(life.me, whole.id, 10, data[10:])
    await imports.upload(life.me, whole.id, 9, data[9:])
    await imports.finish_upload(life.me, whole.id)
    life.clock.advance(UPLOAD_PATIENCE)
    await imports.attend()
    assert [each.state for each in await imports.latest(life.me)] == ["failed", "finished"]
    assert (len(await life.messages()), list((life.folder / "uploads").iterdir())) == (2, [])
    with pytest.raises(BadInput, match="at most 20 GB"):
        await imports.begin_upload(life.me, "chat", 10**11)


def test_the_estimate_counts_only_the_progress_that_it_saw():
    pace = Pace()
    assert pace.observe("me", "read", 0.5, START).time_left is None
    assert pace.observe("me", "read", 0.75, START + timedelta(minutes=1)).time_left == timedelta(minutes=1)


@pytest.mark.parametrize(
    ("again", "added"),
    [
        (lines([{**plain(OWED)[0], "conversation": "money"}]), 0),
        (lines([{"role": "user", "text": OWED}]), 0),
        ([chatgpt(OWED)], 0),
        (lines(plain(OWED, at=MARCH_2023 + 30 * DAY)), 1),
    ],
    ids=["labelled", "undated", "another format", "said again a month later"],
)
async def test_an_erased_line_is_known_under_another_id(life, again, added):
    await bring(life, lines(plain(OWED)))
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Bramwell"))
    assert (await bring(life, again)).report.messages == added
    assert (b"bramwell" in stored_bytes(life.folder)) is bool(added)
