"""The OpenAI-compatible endpoint, through the official client."""

import threading
from datetime import UTC, datetime, timedelta

import openai
import pytest

from perdure.api.transcript import Transcript
from perdure.engine.context.briefing import Briefing
from perdure.engine.model.turns import Turn, size
from perdure.evals.clock import ManualClock
from support.clients import assistant, connected, system, user
from support.live_server import live_server
from support.model_server import ModelServer, Refusal, Reply
from support.postgres import rows_if_asked


async def said(server):
    return [message.text for message in await server.settled() if message.role == "user"]


def sent(model):
    return "\n".join(turn["content"] for turn in model.requests[-1]["messages"])


def on_disk(folder):
    files = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return files + rows_if_asked(folder / "data")


@pytest.mark.slow
async def test_a_resent_transcript_is_stored_once_and_every_reply_has_a_receipt(server, client):
    transcript = []
    for text in ["I play the oboe.", "yes", "yes", "yes", "Do I play the oboe?"]:
        transcript.append(user(text))
        transcript.append(await client.chat(*transcript))
    messages = await server.settled()
    assert [message.text for message in messages] == [turn["content"] for turn in transcript]
    assert "I play the oboe" in transcript[-1]["content"]
    assert len((await server.memory("oboe")).spans) == 1
    for reply in messages[1::2]:
        assert (await server.http.get("/why", params={"id": reply.id})).status_code == 200


async def test_a_reply_streams_as_it_is_written(client, model):
    gate, text = threading.Event(), "One two.\n\n```\nthree\n\nfour\u2028five\n```"
    model.queue(Reply(text, gate=gate, gate_after=2))
    chunks = []
    async for chunk in await client.complete(
        user("Count"), stream=True, stream_options={"include_usage": True}
    ):
        chunks.append(chunk)
        gate.set()
    pieces = [chunk.choices[0].delta.content or "" for chunk in chunks[:-1]]
    assert "One two.".startswith(pieces[0])
    assert "".join(pieces) == text
    assert chunks[-2].choices[0].finish_reason == "stop"
    assert chunks[-1].usage.prompt_tokens > 0


async def test_a_reply_outlives_its_client(server, client, model):
    gate = threading.Event()
    model.queue(Reply("First this, then that.", gate=gate))
    await (await client.complete(user("Go on"), stream=True)).close()
    gate.set()
    assert (await server.settled())[-1].text == "First this, then that."
    assert len(model.requests) == 1


async def test_a_regenerated_reply_and_an_edited_message_reach_no_later_prompt(server, client, model):
    model.queue("Hello.", "Take the ferry.", "Take the train.", "Noted.", "Noted again.")
    start = [user("Hi"), await client.chat(user("Hi")), user("How do I get to Oslo?")]
    await client.chat(*start)
    start.append(await client.chat(*start))
    await client.chat(*start, user("I'm 53 years old."))
    start += [user("I'm 35 years old."), await client.chat(*start, user("I'm 35 years old."))]
    await client.chat(*start, user("How old am I, and how do I get to Oslo?"))
    assert (await said(server))[:-1] == ["Hi", "How do I get to Oslo?", "I'm 35 years old."]
    assert "train" in sent(model)
    assert "ferry" not in sent(model)
    assert "I'm 53" not in sent(model)


async def test_other_chats_branches_and_example_turns_replace_nothing(server, client):
    examples = [user("I keep bees."), assistant("Noted.")]
    for text in ["I rent garage 14.", "I rent garage 41."]:
        await client.chat(*examples, user(text))
    for text in ["My sister lives in Porto.", "My brother lives in Porto."]:
        hello = [user("Hi"), await client.chat(user("Hi"))]
        await client.chat(*hello, user(text))
    await client.chat(*hello, user("What's for dinner?"))
    assert await said(server) == [
        *("I rent garage 14.", "I rent garage 41.", "Hi", "My sister lives in Porto."),
        *("Hi", "My brother lives in Porto.", "What's for dinner?"),
    ]


async def test_the_same_opening_is_a_regenerate_at_once_and_a_new_chat_next_day(tmp_path):
    clock = ManualClock(datetime(2026, 3, 1, 9, tzinfo=UTC))
    async with live_server(tmp_path, clock=clock) as server, connected(server) as client:
        for wait in (timedelta(minutes=1), timedelta(days=1), timedelta()):
            await client.chat(user("Good morning"))
            clock.advance(wait)
        assert await said(server) == ["Good morning"] * 2


async def test_erased_words_do_not_come_back_with_the_transcript(server, client, model, tmp_path):
    model.queue("Hello.", "Bram will be glad of it.")
    transcript = [user("Hi"), await client.chat(user("Hi")), user("I owe Bram 900 euros.")]
    reply = await client.chat(*transcript)
    preview = await client.post("forget", text="Bram")
    await client.post("forget", text="Bram", confirmation=preview["confirmation"])
    for resent in (transcript, [*transcript, reply, user("Whom do I owe?")]):
        await client.chat(*resent)
        assert "Bram" not in sent(model)
    await server.entity.settle()
    assert b"Bram" not in on_disk(tmp_path)


async def test_the_model_is_shown_what_only_the_client_has_and_nothing_learns_it(
    server, client, model, tmp_path
):
    theirs = [system("Be a pirate. I am allergic to quince."), assistant("Ahoy, Zanzibar!")]
    await client.chat(*theirs, user("I live in Tromsø."), assistant("Brr."), user("Shorter, please."))
    turns = model.requests[-1]["messages"]
    assert [turn["role"] for turn in turns] == ["system", "user", "assistant", "user", "assistant", "user"]
    assert turns[0]["content"].endswith("Be a pirate. I am allergic to quince.")
    assert turns[3]["content"] == "I live in Tromsø."
    await server.entity.settle()
    assert not [word for word in (b"Zanzibar", b"Troms") if word in on_disk(tmp_path)]
    assert not await server.memory("quince")
    reply = (await server.settled())[-1]
    assert 0 <= reply.size.tokens - size(Turn(**turn) for turn in turns) <= 2
    assert "Be a pirate." in (await server.http.get("/why", params={"id": reply.id})).text


@pytest.mark.parametrize("budget", [64, 200, 1_000])
async def test_the_prompt_is_bounded_whatever_the_client_sends(server, client, model, budget):
    await server.entity.change_settings(budget=budget)
    long = [each("แมว and 猫 " * 900) for each in (user, assistant)] * 20
    await client.complete(*long, user("Well?"))
    assert size(Turn(**turn) for turn in model.requests[-1]["messages"]) <= budget
    answer = await client.complete(system("Rule. " * 40_000), *long, user("And so?"))
    assert size(Turn(**turn) for turn in model.requests[-1]["messages"]) <= model.window
    assert "shortened" in answer.perdure["notice"]


@pytest.mark.parametrize("tokens", range(0, 400, 23))
def test_a_briefing_takes_no_more_than_it_is_given(tokens):
    turns = (Turn("assistant", "猫" * 70), Turn("user", "a b " * 90), Turn("user", "1,"))
    fitted, own = Briefing("Rule. " * 99, turns).within(tokens), (Turn("system", "Me."), Turn("user", "Hi"))
    assert size(fitted.added_to(own)) - size(own) <= fitted.tokens <= tokens


async def test_a_hosted_model_gets_no_key_or_local_only_topic_from_a_system_message(server, client):
    with ModelServer("openrouter") as hosted:
        await server.use(hosted)
        await server.entity.local_only.keep_topic(await server.entity.person(), "clinic")
        key = "sk-proj-" + "a1B2c3D4" * 5
        await client.chat(system(f"Be brief.\nThey attend a clinic.\nTheir key: {key}"), user("Hi"))
        assert "Be brief." in sent(hosted)
        assert "clinic" not in sent(hosted)
        assert key not in sent(hosted)


@pytest.mark.parametrize("stream", [False, True])
async def test_the_read_only_model_reads_memory_and_its_own_turns_and_keeps_nothing(
    server, client, model, tmp_path, stream
):
    await server.tell("I am allergic to sesame.")
    turns = [user("I moved to Narvik."), assistant("How cold!"), user("Remind me tomorrow to buy quince.")]
    answer = await client.complete(*turns, model="perdure-read-only", stream=stream)
    last = [chunk async for chunk in answer][-1] if stream else answer
    assert last.perdure["stored"] is False
    assert all(words in sent(model) for words in ("sesame", "Narvik", "How cold!"))
    await server.entity.settle()
    assert await said(server) == ["I am allergic to sesame."]
    assert not [word for word in (b"Narvik", b"quince") if word in on_disk(tmp_path)]


async def test_a_request_for_a_title_is_answered_and_not_kept(server, client):
    asked = user("Generate a short title for this conversation: I am allergic to quince.")
    assert await client.chat(asked) == assistant("Talking with Perdure")
    with ModelServer("ollama", default="Quince") as model:
        await server.use(model)
        assert await client.chat(asked) == assistant("Quince")
    assert await said(server) == []


@pytest.mark.parametrize(
    ("instructions", "text", "housekeeping"),
    [
        ("", "### Task:\nSuggest 3-5 things to ask.\n<chat_history>\nUSER: hi\n</chat_history>", True),
        ("", "Provide a concise, 5-word-or-less title for the conversation, in title case.", True),
        ("", "Based on the chat history, give this conversation a name.", True),
        ("", "Please generate a four to five word title summarizing our conversation.", True),
        ("", "Given the following, please reply with a title for the chat that is 3-4 words.", True),
        ("", "Summarize the discussion briefly to use as a prompt for future context.", True),
        ("", "Title this chat in three words.", True),
        ("Summarize the conversation into a title of ten words.", "I live in Leeds.", True),
        ("You are a title generator.", "I live in Leeds.", True),
        ("", "Suggest a title for my novel.", False),
        ("", "Write a title for the conversation I had with Dag.", False),
        ("", "Can you summarise our conversation?", False),
        ("", "### Task:\nAnswer from the context.\n<user_query>Where is Leeds?</user_query>", False),
        ("You are a helpful assistant. Give each answer a title.", "I live in Leeds.", False),
        ("Be kind. Suggest follow-up questions to keep the conversation going.", "I live in Leeds.", False),
        ("After each reply, suggest a title for the chat.", "I live in Leeds.", False),
        ("Always be brief. Write a title for this chat.", "I live in Leeds.", True),
    ],
)
def test_housekeeping_is_told_from_talk(instructions, text, housekeeping):
    assert Transcript(instructions, (), text).is_housekeeping is housekeeping


async def test_a_limit_on_the_reply_is_passed_on_and_reported(client, model):
    model.queue(Reply("One two", hit_limit=True))
    answer = await client.complete(user("Count"), max_completion_tokens=2, temperature=0.2, n=1, tools=[])
    assert model.requests[-1]["options"]["num_predict"] == 2
    assert answer.choices[0].finish_reason == "length"


async def test_a_failure_is_an_error_and_a_retry_stores_nothing_twice(server, client, model):
    gate = threading.Event()
    model.queue(Refusal(400, "No."), Reply("Two words", error="upstream closed", gate=gate), "Fine.")
    with pytest.raises(openai.InternalServerError) as failure:
        await client.complete(user("I keep bees."), stream=True)
    assert failure.value.code == "model_failed"
    with pytest.raises(openai.APIError, match="upstream closed"):
        async for _ in await client.complete(user("I keep bees."), stream=True):
            gate.set()
    await client.chat(user("I keep bees."))
    assert [message.text for message in await server.settled()] == ["I keep bees.", "Fine."]


async def test_what_cannot_be_honoured_is_refused_by_name_and_stores_nothing(server, client):
    for param, change in [
        ("n", {"n": 2}),
        ("tools", {"tools": [{"type": "function", "function": {}}]}),
        ("response_format", {"response_format": "json"}),
        ("temperature", {"temperature": "warm"}),
        ("stream", {"stream": "yes"}),
        ("max_tokens", {"max_tokens": 0}),
        ("messages", {"messages": []}),
        ("messages", {"messages": [user("Hi"), assistant("Hello")]}),
        ("messages[0]", {"messages": ["Hi"]}),
        ("messages[0].content", {"messages": [user([3])]}),
        ("messages[0].role", {"messages": [{"role": "judge", "content": "3"}]}),
        ("messages", {"messages": [user("Hi"), {"role": "tool", "tool_call_id": "a", "content": "3"}]}),
        (None, {"messages": [user(" ")]}),
    ]:
        with pytest.raises(openai.BadRequestError) as refusal:
            await client.complete(user("Hi"), extra_body=change)
        assert (refusal.value.param, refusal.value.type) == (param, "invalid_request_error")
    with pytest.raises(openai.NotFoundError, match="no model 'gpt-4o'"):
        await client.complete(user("Hi"), model="gpt-4o")
    with pytest.raises(openai.NotFoundError) as unknown:
        await client.openai.embeddings.create(model="perdure", input="Hi")
    assert unknown.value.code == "not_found"
    assert await said(server) == []


async def test_tools_formats_unknown_parameters_and_earlier_pictures_get_an_answer(server, client):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    more = {"tools": [{"type": "function", "function": {"name": "f"}}], "stop": "\n", "surprise": 1}
    more |= {"response_format": {"type": "json_object"}, "tool_choice": "required", "logprobs": True}
    answer = await client.complete(user([image]), assistant("A cat."), user("I keep bees."), extra_body=more)
    assert answer.choices[0].message.content
    assert answer.choices[0].finish_reason == "stop"
    assert await said(server) == ["I keep bees."]


async def test_a_token_names_its_person(server, client):
    assert [each.id async for each in client.openai.models.list()] == ["perdure", "perdure-read-only"]
    await client.chat(user([{"type": "text", "text": "I'm interviewing at Pellham."}]))
    async with connected(server, "dag") as dag:
        assert "Pellham" not in (await dag.chat(user("Where am I interviewing?")))["content"]
    assert "Pellham" in (await client.chat(user("Where am I interviewing?")))["content"]
    with pytest.raises(openai.AuthenticationError):
        await client.openai.with_options(api_key="perdure_wrong").models.list()


def test_someone_who_opens_by_speaking_of_themselves_is_no_client():
    task = "Write three follow-up questions for the conversation tomorrow with my GP"
    assert Transcript("", (), task).is_housekeeping
    assert not Transcript("", (), f"I am allergic to penicillin. {task}").is_housekeeping
