import html
import re
from datetime import timedelta

import pytest

from perdure.engine.model.journal import MAX_MESSAGE_CHARS
from perdure.engine.model.receipt import PROMPTS_KEPT
from support.model_server import ModelServer, Reply

pytestmark = pytest.mark.asyncio(loop_scope="session")

RECIPE = "Mix flour and water, then rest.\n\nBake it.\n\n```\nflour 500\n\nwater 350\n```"


def ids(response):
    return [html.unescape(id) for id in re.findall(r'data-id="([^"]*)"', response.text)]


async def change_with(events, text):
    async for news in events:
        for change in news["changes"]:
            if text in (change["html"] or ""):
                return change
    raise AssertionError(f"The stream ended without {text!r}")


async def test_the_first_response_is_the_conversation_with_the_persons_words_as_text(server):
    await server.say("<b>I keep *bees*</b>")
    page = (await server.http.get("/")).text
    assert "&lt;b&gt;I keep *bees*&lt;/b&gt;" in page
    assert "Why this answer" in page


async def test_sending_twice_with_one_id_stores_once(server, model):
    for _ in range(2):
        assert (await server.http.post("/send", data={"id": "a", "text": "Hello"})).status_code == 204
    assert [message.role for message in await server.settled()] == ["user", "assistant"]
    assert len(model.requests) == 1


@pytest.mark.parametrize("character", ["แ", "𠮷"])
@pytest.mark.slow
async def test_the_longest_message_gets_through_and_is_clipped_on_the_page(server, character):
    text = character * MAX_MESSAGE_CHARS
    assert (await server.http.post("/send", data={"id": "long", "text": text})).status_code == 204
    assert len((await server.http.get("/")).text) < 30_000
    assert text in (await server.http.get("/whole", params={"id": "long"})).text


@pytest.mark.parametrize(
    ("length", "status", "advice"),
    [(0, 400, "Type something"), (MAX_MESSAGE_CHARS + 1, 400, "in parts"), (3_000_000, 413, "in parts")],
)
async def test_an_empty_or_huge_message_is_refused_with_advice(server, length, status, advice):
    response = await server.http.post("/send", data={"text": "x" * length})
    assert (response.status_code, advice in response.text) == (status, True)
    assert await server.messages() == []


@pytest.mark.slow
async def test_a_dropped_stream_only_replays(server, model, gate):
    model.queue(Reply(RECIPE, gate=gate, gate_after=5))
    await server.http.post("/send", data={"text": "A recipe, please"})
    for _ in range(2):
        async with server.events("messages") as events:
            assert 'data-status="writing"' in (await change_with(events, "Mix flour and water, then"))["html"]
    gate.set()
    async with server.events("messages") as events:
        finished = await change_with(events, "Why this answer")

    assert "flour 500\n\nwater 350" in finished["html"]
    assert [(m.text, m.status) for m in await server.settled()][1:] == [(RECIPE, "complete")]
    assert len(model.requests) == 1


async def test_a_replaced_reply_is_removed_over_the_stream(server):
    reply = await server.say("Hello")
    await server.http.post("/regenerate", params={"id": reply.id})
    async with server.events("messages", since=reply.revision) as events:
        assert {"id": f"m-{reply.id}", "html": None} in (await anext(events))["changes"]


async def test_pages_join_up_without_gaps_or_repeats(server):
    await server.seed(70)
    seen = ids(await server.http.get("/"))
    while older := ids(await server.http.get("/messages", params={"before": seen[0]})):
        seen = older + seen
    assert seen == [f"n{n}" for n in range(70)]


async def test_a_date_means_that_day_on_the_persons_clock(server):
    await server.seed(100, step=timedelta(hours=1))
    await server.http.post("/settings/person", data={"zone": "Asia/Bangkok"})
    assert 'data-target="m-n17"' in (await server.http.get("/", params={"on": "2020-01-02"})).text


@pytest.mark.parametrize("id", ["..", "D1:3/a b?c#d&e", '"><i>', "แมว%20"])
async def test_any_text_can_be_an_id(server, id):
    await server.say("Odd id", id)
    page = await server.http.get("/", params={"at": id})
    [editor] = re.findall(r'hx-get="(/edit[^"]*)"', page.text)
    assert id in ids(page)
    assert "Odd id</textarea>" in (await server.http.get(html.unescape(editor))).text


async def test_a_link_to_an_edited_message_leads_to_its_replacement(server):
    await server.say("Tea", "old")
    await server.http.post("/edit", data={"id": "old", "text": "Coffee"})
    new, _ = await server.settled()
    assert f'data-target="m-{new.id}"' in (await server.http.get("/", params={"at": "old"})).text


@pytest.mark.slow
async def test_a_shortened_prompt_is_noticed_under_the_reply(server):
    with ModelServer("ollama", window=4096) as small:
        await server.use(small)
        reply = await server.say("แมวกินข้าว在北京" * 1_000)
    assert reply.notice
    assert reply.notice in html.unescape((await server.http.get("/")).text)


async def test_a_receipt_says_when_no_model_saw_it_and_when_its_prompt_is_gone(server):
    reply = await server.say("I keep bees.")
    fresh = (await server.http.get("/why", params={"id": reply.id})).text
    assert "No model wrote this reply" in fresh
    assert "<summary>The exact prompt" in fresh

    person, receipts = await server.entity.person(), server.entity.store.receipts
    receipt = await receipts.get(person.id, reply.id)
    for _ in range(PROMPTS_KEPT):
        later = await server.entity.conversation.record(person, "Noted.", role="assistant")
        await receipts.save(person.id, later.id, receipt)
    old = (await server.http.get("/why", params={"id": reply.id})).text
    assert f"kept only for the latest {PROMPTS_KEPT} replies" in old


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/why?id=nothing", 404, "no receipt"),
        ("/?at=nothing", 404, "not in the conversation"),
        ("/?on=yesterday", 400, "not a date"),
        ("/?on=0001-01-01", 400, "out of range"),
        ("/events?since=x", 400, "whole number"),
        ("/nowhere", 404, "no such page"),
    ],
)
async def test_a_bad_address_is_explained_to_scripts_and_to_people(server, path, status, words):
    plain = await server.http.get(path)
    page = await server.http.get(path, headers={"Accept": "text/html"})
    assert plain.status_code == page.status_code == status
    assert words in plain.text and "<" not in plain.text
    assert words in page.text and "Back to the conversation" in page.text


async def test_the_middle_of_a_huge_message_makes_no_memory_and_the_page_says_so(server):
    filler = "0123456789" * 40 + "\n"
    await server.say(f"I am allergic to walnuts.\n{filler * 60}I am allergic to shellfish.\n{filler * 30}")
    await server.entity.settle()
    memories = (await server.http.get("/memory")).text
    assert "walnuts" in memories
    assert "shellfish" not in memories
    assert "characters were not read for memories" in (await server.http.get("/")).text
