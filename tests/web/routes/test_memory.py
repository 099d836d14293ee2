import html
import re
from datetime import timedelta

import pytest

from perdure.adapters.sql.jobs import enqueue
from perdure.engine.memory.curation import PAGE
from perdure.engine.ports.jobs import Job
from support.model_server import ModelServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def listed(server, **query):
    page = (await server.http.get("/memory", params=query)).text
    return [html.unescape(words).rstrip(".") for words in re.findall(r'class="words"[^>]*>([^<]*)', page)]


async def story(server, memory):
    return await server.http.get("/memory/story", params={"id": memory.id})


async def preview(server, **form):
    """The preview, and the form that confirms it."""
    shown = (await server.http.post("/forget/preview", data=form)).text
    return shown, {**form, "seen": re.findall(r'name="seen" value="(\w+)"', shown)[0]}


@pytest.mark.slow
async def test_each_filter_lists_its_own(lived):
    cat, allergy = await lived.memory("Miso"), await lived.memory("sesame")
    await lived.http.post("/memory/pin", data={"id": cat.id, "to": "on"})
    assert await listed(lived, q="leeds") == []
    assert await listed(lived, q="leeds", show="all") == await listed(lived, show="replaced")
    assert await listed(lived, show="replaced") == ["I live in Leeds"]
    assert await listed(lived, show="critical") == ["I am allergic to sesame"]
    assert await listed(lived, show="pinned") == ["My cat is called Miso"]
    assert await listed(lived, q="coming back", show="all") == []

    await lived.http.post("/memory/mute", data={"id": allergy.id, "to": "on"})
    lived.entity.clock.set(lived.entity.clock.now() + timedelta(days=400))
    await lived.entity.tick()
    assert await listed(lived, show="muted") == ["I am allergic to sesame"]
    assert "otter42" in (await listed(lived, show="expired"))[0]
    assert await listed(lived, show="cold") == ["I moved to Porto"]
    assert "Fading" in (await lived.http.get("/self")).text


async def test_what_was_merged_or_taken_back_is_not_listed(server):
    await server.tell("I keep bees.", "I keep bees!", "My cat is called Miso.", "I play the oboe.")
    person = await server.entity.person()
    *_, cat, _, oboe, _ = await server.messages()
    await server.entity.conversation.edit(person, oboe.id, "Never mind.")
    [entry] = (await server.entity.memories.notes(person, [cat.id]))[cat.id]
    await server.http.post("/memory/undo", data={"key": entry.key})
    assert await listed(server, show="all") == ["I keep bees"]

    merged = await story(server, await server.memory("bees"))
    assert (await server.http.get(merged.headers["location"])).text.count("<mark>I keep bees") == 2


async def test_a_story_has_its_sources_and_the_periods_of_earlier_values(lived):
    page = (await story(lived, await lived.memory("Porto"))).text
    assert "<mark>I moved to Porto" in page and "2 Mar to 4 Mar" in page
    assert "Replaced on 4 Mar" in (await story(lived, await lived.memory("Leeds"))).text


@pytest.mark.slow
async def test_long_lists_come_in_pages(server):
    await server.tell(*(f"Remember that locker {n} opens with {n}77." for n in range(PAGE + 2)))
    first, second = await listed(server, show="all"), await listed(server, show="all", page=2)
    assert (len(first), len({*first, *second})) == (PAGE, PAGE + 2)
    [older] = re.findall(r'href="(/log\?before=\d+)"', (await server.http.get("/log")).text)
    assert 'class="change' in (await server.http.get(older)).text


async def test_a_persons_words_stay_text(server):
    await server.tell("Remember that my tag is <b>*bold*</b>.")
    memory = await server.memory("bold")
    pages = [(await server.http.get(path)).text for path in ("/", "/memory", "/log", "/search?q=bold")]
    pages += [(await story(server, memory)).text, (await preview(server, memory=memory.id))[0]]
    assert all("&lt;b&gt;*" in page and "<b>" not in page for page in pages)


async def test_a_quoted_reply_loses_its_markdown(server, model):
    model.queue("## Bread\n\nUse **strong** flour.")
    await server.tell("How do I bake?")
    reply = await server.say("And then?")
    for path in ("/search?q=flour", f"/why?id={reply.id}"):
        shown = (await server.http.get(path)).text.partition("The exact prompt")[0]
        assert "Bread\nUse strong" in shown and "**" not in shown


@pytest.mark.slow
async def test_a_receipt_links_to_memories_and_says_which_no_longer_hold(lived):
    reply = await lived.say("Where did I live before Porto?")
    receipt = (await lived.http.get("/why", params={"id": reply.id})).text
    assert f"/memory/story?id={(await lived.memory('Leeds')).id}" in receipt
    assert "No longer true since" in receipt and "Open facet" in receipt
    await lived.tell("I keep bees.")
    reply = await lived.say("Do I keep bees?")
    assert "No extra tokens" in (await lived.http.get("/why", params={"id": reply.id})).text


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/memory?show=merged", 400),
        ("GET", "/memory?page=two", 400),
        ("GET", f"/log?before={10**30}", 400),
        ("GET", "/memory/story?id=none", 404),
        ("POST", "/memory/pin?id=none&to=on", 404),
        ("POST", "/memory/mute?id=none", 400),
        ("POST", "/memory/edit?id=none&text=", 400),
        ("POST", "/memory/undo?key=7", 404),
        ("POST", "/forget/preview", 400),
        ("POST", "/forget?text=bees", 400),
        ("POST", "/settings/learning?mode=named", 400),
        ("POST", "/settings/learning?mode=named&model=Gone%09small", 404),
    ],
)
async def test_bad_input_is_explained(server, method, path, status):
    assert (await server.http.request(method, path)).status_code == status


@pytest.mark.slow
async def test_only_what_was_previewed_is_erased(lived):
    shown, confirmation = await preview(lived, text="MISO")
    assert "allergic to sesame. <del>My cat is called Miso.</del>" in shown
    assert "copies of the data directory" in shown
    await lived.http.post("/forget", data={"text": "MISO"})
    await lived.tell("Miso hates the vet.")
    assert "changed since you first looked" in (await lived.http.post("/forget", data=confirmation)).text
    assert await lived.memory("Miso")

    reply = await lived.say("Anything else?")
    _, confirmation = await preview(lived, text="MISO")
    assert "It is erased" in (await lived.http.post("/forget", data=confirmation)).text
    paths = ["/", "/memory?show=all", "/log", f"/why?id={reply.id}"]
    pages = [(await lived.http.get(path)).text for path in paths]
    assert not any("Miso" in page for page in pages)
    assert "sesame" in pages[0] and "drew on is erased" in pages[-1]
    assert "already been erased" in (await lived.http.post("/forget", data=confirmation)).text


@pytest.mark.parametrize(
    ("kind", "words"), [("learn", "Nothing has been learnt"), ("refine", "language model could not")]
)
async def test_failed_learning_says_what_it_means(server, kind, words):
    await server.tell("I keep bees.")
    message, _ = await server.messages()
    jobs = server.entity.store.jobs
    async with jobs.database.transaction() as tx:
        await enqueue(tx, message.person, message.id, [kind])
        [key] = await tx.one("SELECT max(key) FROM jobs")
    await jobs.fail(Job(key, message.person, kind, message.id), "It broke.", None)
    assert words in (await server.http.get("/regions")).json()["health"]


async def test_a_chosen_learner_stays_listed_while_its_provider_is_down(server):
    with ModelServer("ollama", models=["small"]) as local:
        await server.entity.models.connect(local.connection)
        await server.http.post("/settings/learning", data={"mode": "named", "model": f"{local.name}\tsmall"})
    assert "small (not available now)" in (await server.http.get("/settings/learning/models")).text
    await server.http.post("/settings/learning", data={"mode": "off"})
    assert not (await server.entity.settings()).learn_with_model
