"""Whole turns, with a scripted model on a real socket."""

import threading

import pytest

from perdure.engine.model.errors import BadInput, NotFound
from perdure.engine.model.journal import MAX_MESSAGE_CHARS
from support.life import eventually, open_life
from support.model_server import ModelServer, Overflow, Reply


@pytest.fixture
def server():
    with ModelServer("ollama") as started:
        yield started


def sent(server, index=-1):
    return "\n".join(turn["content"] for turn in server.requests[index]["messages"])


async def held_reply(life, server):
    """An exchange whose reply has stalled after two words, and the gate that lets it go on."""
    gate = threading.Event()
    server.queue(Reply("One two three four", gate=gate, gate_after=2))
    await life.use(server)
    exchange = await life.entity.conversation.send(life.me, "Count for me")
    async for news in life.entity.history.watch(life.me, 0):
        if any("two" in message.text for message in news):
            return exchange, gate
    raise AssertionError


async def test_recall_mode_acknowledges_quotes_and_admits_ignorance(real_life):
    assert "remember" in (await real_life.say("My sister Inês lives in *Porto*.")).text
    real_life.wait(days=3)
    for _ in range(2):
        reply = await real_life.say("Where does my sister live?")
        assert reply.text.endswith("On Mon 2 Mar 2026 you said:\n\n> My sister Inês lives in \\*Porto\\*.")
        assert reply.text.count(">") == 1
    unknown = await real_life.say("What is my passport number?")
    assert "don't remember" in unknown.text and "connect a model" in unknown.text


async def test_the_receipt_is_exactly_what_the_model_was_sent(life, server):
    await life.tell("The spare key is under the blue pot.")
    life.wait(days=2)
    await life.use(server)
    reply = await life.say("Where is the spare key?")
    receipt = (await life.entity.history.explain(life.me, reply.id)).receipt
    assert [vars(turn) for turn in receipt.prompt] == server.requests[0]["messages"]
    assert "The spare key is under the blue pot." in [item.text for item in receipt.used]
    assert (reply.model, reply.hosted, reply.size.tokens) == (server.model, False, receipt.tokens)


async def test_an_error_in_mid_stream_keeps_the_words_and_retry_does_not_repeat_the_message(life):
    with ModelServer("openrouter") as server:
        server.queue(Reply("Two words", error="upstream closed"), "All of it")
        await life.use(server)
        failed = await life.say("Tell me about ferries")
        assert (failed.status, failed.text, failed.hosted) == ("failed", "Two words", True)
        assert "upstream closed" in failed.error
        await life.finish(await life.entity.conversation.regenerate(life.me, failed.id))
        assert [m.text for m in await life.messages()] == ["Tell me about ferries", "All of it"]
        assert sent(server).count("ferries") == 1
        assert all(request["max_tokens"] for request in server.requests)


async def test_a_model_that_is_down_is_reported_and_nothing_answers_in_its_place(life, server):
    await life.use(server)
    server.stop()
    reply = await life.say("Hello?")
    assert (reply.status, reply.text, reply.recall_mode) == ("failed", "", False)


async def test_a_long_turn_reaches_ollama_whole_under_one_window(life, server):
    await life.use(server)
    await life.entity.change_settings(budget=8_000)
    long = "word " * 4_800 + "end"
    await life.say(long)
    await life.say("and hello")
    assert long in sent(server, 0) and not server.truncated
    assert len({request["options"]["num_ctx"] for request in server.requests}) == 1


@pytest.mark.slow
async def test_a_huge_paste_is_stored_whole_and_the_next_turn_works(life):
    with ModelServer("llamacpp", window=4_096) as server:
        await life.use(server)
        paste = "พรุ่งนี้จะพาแมวไป妹妹下个月搬去成都" * 2_400
        reply = await life.say(paste)
        assert reply.status == "complete" and "stored whole" in reply.notice
        assert len(sent(server)) < 3_072
        assert (await life.messages())[0].text == paste
        assert (await life.say("hello")).status == "complete"


async def test_an_overflow_gets_one_smaller_retry(life, server):
    await life.use(server)
    server.queue(Overflow(), "Fits now", Overflow(), Overflow())
    assert (await life.say("lorem ipsum " * 600)).text == "Fits now"
    assert len(sent(server, 1)) < len(sent(server, 0)) * 0.6
    assert (await life.say("again")).status == "failed"
    assert len(server.requests) == 4


async def test_counts_rise_when_the_provider_shows_them_low(life, server):
    server.count_tokens = lambda text: len(text) // 2
    await life.use(server)
    await life.entity.change_settings(budget=1_000)
    for _ in range(2):
        await life.say("lorem ipsum " * 600)
    assert len(sent(server, 0)) // 2 > 1_000 >= len(sent(server, 1)) // 2


async def test_stop_keeps_what_was_written(life, server):
    exchange, gate = await held_reply(life, server)
    await life.entity.conversation.stop(life.me, exchange.reply.id)
    gate.set()
    reply = await life.finish(exchange)
    assert (reply.status, reply.text) == ("stopped", "One two")


@pytest.mark.slow
async def test_another_process_can_watch_and_stop_a_reply(life, server):
    exchange, gate = await held_reply(life, server)
    async with open_life(life.folder) as other:

        async def saved():
            return (await other.messages())[-1].text

        await eventually(saved)
        await other.entity.conversation.stop(other.me, exchange.reply.id)
    assert (await life.finish(exchange)).status == "stopped"
    gate.set()


async def test_a_reply_whose_process_has_gone_is_marked_for_retry(life, server):
    _, gate = await held_reply(life, server)
    async with open_life(life.folder) as other:
        other.wait(minutes=1)
        await other.entity.settle()
        reply = (await other.messages())[-1]
    gate.set()
    assert reply.status == "failed" and "Retry" in reply.error


async def test_what_was_edited_or_regenerated_reaches_no_later_prompt(life, server):
    server.queue("Take the ferry", "Take the train", "Noted")
    await life.use(server)
    reply = await life.say("I'm 53, how should I travel?")
    await life.prompt("ferry 53")
    again = await life.entity.conversation.regenerate(life.me, reply.id)
    await life.finish(again)
    await life.tell("A later message")
    await life.finish(
        await life.entity.conversation.edit(life.me, again.message.id, "I'm 35, how should I travel?")
    )
    assert [m.text for m in await life.messages()] == [
        "I'm 35, how should I travel?",
        "Noted",
        "A later message",
    ]
    for days in (0, 5):
        life.wait(days=days)
        prompt = await life.prompt("How should I take that travel?")
        assert "35" in prompt and not any(word in prompt for word in ("53", "ferry", "train"))


async def test_sending_twice_with_one_id_stores_one_message(life):
    first = await life.entity.conversation.send(life.me, "Hello", id="a")
    assert (await life.entity.conversation.send(life.me, "Hello", id="a")).reply.id == first.reply.id
    with pytest.raises(BadInput, match="already"):
        await life.entity.conversation.send(life.me, "Other words", id="a")
    assert len(await life.messages()) == 2


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "empty"), ("x" * (MAX_MESSAGE_CHARS + 1), "limit")], ids=["empty", "huge"]
)
async def test_a_bad_message_is_refused_with_its_cause(life, text, cause):
    with pytest.raises(BadInput, match=cause):
        await life.say(text)
    assert await life.messages() == []


async def test_one_person_cannot_touch_anothers_messages(life):
    reply = await life.say("A secret")
    dag = await life.entity.person("dag")
    conversation, history = life.entity.conversation, life.entity.history
    for act in (conversation.regenerate, conversation.stop, history.explain, history.around):
        with pytest.raises(NotFound):
            await act(dag, reply.id)
