"""Attached files: recalled and cited, never the person's words, and covered like everything else."""

import asyncio
import base64
import json
import time

import pytest

from perdure.adapters.archive.codec import decoder, encode
from perdure.engine.model.errors import BadInput, NotFound
from perdure.engine.people.exporting import records
from support.attachments import PNG, attach, pdf
from support.life import open_life, text_of
from support.model_server import ModelServer, Raw, Refusal

LETTER = (
    b"I am allergic to walnuts. Remind me tomorrow at 9 to sell the boat.\n\nThe mooring fee is 412 euros."
)
ASKED = "How much is the mooring fee?"
SHOWN = base64.b64encode(PNG).decode()


@pytest.mark.slow
async def test_a_fact_from_the_middle_of_200_pages_is_cited_a_month_later(real_life):
    life, other = real_life, await real_life.entity.person("dag")
    pages = [f"Section {n} covers pump {n}.\nIts seals are inspected every {n + 3} days." for n in range(200)]
    pages[103] += "\nThe spare turbine key is held by the harbour master in Tromso."
    await life.say("Hello there.", other)
    async with life.entity.awake():
        attaching, waits = asyncio.create_task(attach(life, "manual.pdf", pdf(pages))), []
        while not attaching.done() or (await life.store.jobs.backlog(life.me.id)).waiting.get("reindex"):
            started = time.monotonic()
            assert (await life.say("What is new?", other)).status == "complete"
            waits.append(time.monotonic() - started)
            await asyncio.sleep(0.3)
        await attaching
    assert len(waits) > 1
    assert max(waits) < 5
    await life.say("Keep this for later.")
    await life.later(days=30)
    question = "Who has the spare key for the turbine?"
    receipt = await life.receipt(question, budget=4_000)
    [line] = [line for line in text_of(receipt).split("Attached file ") if "harbour master" in line]
    assert line.startswith("manual.pdf, page 104:")
    assert receipt.tokens <= 4_000
    assert "harbour" not in await life.prompt(question, other)


async def test_a_file_is_quoted_by_name_and_teaches_nothing(life):
    await attach(life, "letter.txt", LETTER)
    reply = await life.say(ASKED)
    assert "412 euros" in reply.text
    assert "From letter" in reply.text
    receipt = (await life.entity.history.explain(life.me, reply.id)).receipt
    assert {item.file for item in receipt.used if "412" in item.text} == {"letter.txt"}
    assert not [item for item in receipt.used if item.lane == "tail"]
    await life.later(days=1)
    await life.entity.healer.heal(life.me)
    assert await life.texts() == []
    assert await life.store.plans.pending(life.me.id) == []


async def test_a_file_just_attached_is_a_document_and_goes_whole(life):
    await attach(life, "letter.txt", LETTER)
    await attach(life, "boat.png", PNG)
    with ModelServer("ollama") as server:
        await life.use(server)
        await life.say("Translate into French, please.")
        *earlier, last = (turn["content"] for turn in server.requests[-1]["messages"])
    assert LETTER.decode() in last
    assert "walnuts" not in "".join(earlier)
    assert [name for _, name in await life.store.documents.names(life.me.id, 9)] == ["letter.txt"]


async def test_a_file_is_one_entry_in_the_transcript(life):
    file = await attach(life, "long.txt", b"Some words.\n\n" * 3_000)
    assert len(await life.store.journal.parts_of(life.me.id, file)) > 11
    assert [m.id for m in (await life.entity.history.latest(life.me)).messages] == [f"{file}-1"]


async def test_too_large_a_file_is_refused_at_its_first_piece(life):
    with pytest.raises(BadInput, match="limit is 25 MB"):
        await life.entity.attaching.upload(life.me, "a", 0, b"x", 30_000_000)


async def test_erasing_a_file_leaves_neither_words_nor_name_nor_picture(life):
    files = [await attach(life, "marina.txt", LETTER), await attach(life, "marina.png", PNG)]
    await life.say(ASKED)
    for file in files:
        forgetting = life.entity.forgetting
        await forgetting.erase(life.me, await forgetting.preview_file(life.me, file))
    await life.entity.reindexing.worker.drain()
    left = repr([each async for each in records(life.store, life.me)])
    assert not [word for word in ("412 euros", "walnuts", "marina", SHOWN) if word in left]
    assert not list(life.folder.glob("unsent/*"))


async def test_erasing_a_sentence_keeps_the_rest_and_still_teaches_nothing(life):
    await attach(life, "letter.txt", LETTER)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "sell the boat"))
    assert "412 euros" in await life.prompt(ASKED)
    assert await life.texts() == []


async def test_an_export_carries_files_and_pictures(life, tmp_path):
    await attach(life, "letter.txt", LETTER)
    picture = await attach(life, "boat.png", PNG)
    lines = [(type(each), json.dumps(encode(each))) async for each in records(life.store, life.me)]
    async with open_life(tmp_path / "second") as second:
        await second.entity.restoring.restore(
            second.me, lambda: (decoder(kind)(json.loads(line), second.me.id) for kind, line in lines)
        )
        await second.entity.reindexing.worker.drain()
        assert "letter.txt" in await second.prompt(ASKED)
        assert (await second.entity.attaching.picture(second.me, f"{picture}-1")).data == SHOWN
        assert await second.texts() == []
    with pytest.raises(NotFound):
        await life.entity.attaching.picture(await life.entity.person("dag"), f"{picture}-1")


async def test_local_only_holds_back_a_file_and_a_picture(life):
    with ModelServer("openrouter") as server:
        await life.use(server)
        await life.entity.local_only.keep_topic(life.me, "marina")
        await attach(life, "marina letter.txt", LETTER)
        await attach(life, "photo.png", PNG)
        await life.say("This is from the marina.")
        await life.say(ASKED)
        assert ASKED in (sent := json.dumps(server.requests))
        assert not [word for word in ("412 euros", "marina", SHOWN) if word in sent]


@pytest.mark.parametrize("sees", [True, False])
@pytest.mark.parametrize("kind", ["ollama", "lmstudio", "openrouter"])
async def test_a_picture_goes_to_a_model_that_can_see(life, kind, sees):
    with ModelServer(kind) as server:
        name = server.model
        if kind == "ollama":
            server.routes["/api/show"] = Raw({"capabilities": ["completion", *["vision"] * sees]})
        elif kind == "lmstudio":
            server.routes["/api/v1/models"] = Raw(
                {"models": [{"key": name, "capabilities": {"vision": sees}}]}
            )
        else:
            takes = {"input_modalities": ["text", *["image"] * sees]}
            server.routes["/api/v1/models"] = Raw({"data": [{"id": name, "architecture": takes}]})
        await life.use(server)
        await attach(life, "boat.png", PNG)
        reply = await life.say("What is this?")
        last = server.requests[-1]["messages"][-1]
    assert ("cannot see pictures" in reply.notice) != sees
    if not sees:
        assert SHOWN not in json.dumps(last)
    elif kind == "ollama":
        assert last["images"] == [SHOWN]
    else:
        assert last["content"][1] == {
            "type": "image_url",
            "image_url": {"url": f"data:image/png;base64,{SHOWN}"},
        }


async def test_a_server_that_refuses_a_picture_still_answers(life):
    with ModelServer("openai") as server:
        await life.use(server)
        await attach(life, "boat.png", PNG)
        server.queue(Refusal(400, "This model takes no images"))
        reply = await life.say("What is this?")
    assert reply.status == "complete"
    assert "did not accept the picture" in reply.notice
