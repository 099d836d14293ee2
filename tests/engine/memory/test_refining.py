"""A language model refines what the rules learnt, and is trusted with nothing."""

import asyncio
import json
import re
import threading

import pytest

from perdure.engine.model.settings import ModelChoice
from perdure.engine.ports.memories import Selection
from perdure.engine.runtime.worker import MAX_ATTEMPTS
from support.life import eventually, open_life
from support.model_server import ModelServer, Overflow, Refusal, Reply
from support.ollama import real_ollama

BEES = "Beekeeping fills most weekends."
"""The rules find nothing in this, so its memory can only be the model's."""


def proposal(quote, action="add", memory=0, **rest):
    return {"quote": quote, "reason": "it will matter", "action": action, "memory": memory, **rest}


def answer(*proposals):
    return json.dumps({"proposals": proposals}, ensure_ascii=False)


def shown(request):
    return request["messages"][-1]["content"]


def revising(old, quote, action="update"):
    """Names the memory with this text by whatever number it is shown with."""

    def step(request):
        number = re.search(rf'^(\d+)\. "{re.escape(old)}"', shown(request), re.MULTILINE)[1]
        return answer(proposal(quote, action, int(number)))

    return step


async def refine(life):
    life.wait(hours=1)
    await life.entity.refining.drain()


async def teach(life, model, text, *steps):
    model.queue(*steps)
    message = await life.tell(text)
    await refine(life)
    return message


async def memories(life, *states):
    return (await life.store.memories.browse("me", Selection(states=states), 100))[::-1]


async def texts(life, state="live"):
    return [memory.text for memory in await memories(life, state)]


async def by_model(life):
    log = reversed(await life.store.memories.log("me"))
    return [(entry.action, entry.memory.text) for entry in log if entry.by == "model"]


async def backlog(life):
    return (await life.entity.health(life.me)).backlog


async def requested(model, count):
    async def arrived():
        return len(model.requests) >= count

    await eventually(arrived)


@pytest.fixture
async def model(life):
    with ModelServer(default=answer()) as server:
        await life.use(server)
        yield server


# Which model, and when


async def test_the_model_adds_what_the_rules_missed_and_only_in_its_own_loop(life, model):
    model.queue(answer(proposal("beekeeping  fills most", reason="apiarist")))
    await life.tell(BEES)
    life.wait(hours=1)
    await life.entity.tick()
    assert (model.requests, await texts(life)) == ([], [])

    await refine(life)
    assert await by_model(life) == [("remembered", BEES)]
    assert "apiarist" not in (await life.store.memories.log("me"))[0].reason
    assert (await backlog(life)).waiting == {}


async def test_a_hosted_model_is_used_only_when_chosen_for_memory(life):
    with ModelServer("openrouter", default=answer()) as hosted:
        await life.use(hosted)
        await life.tell(BEES)
        assert (await backlog(life)).waiting == {}

        async with open_life(life.folder, clock=life.clock) as restarted:
            await teach(restarted, hosted, "Honey sells well here.")
        assert hosted.requests == []

        await life.entity.models.choose_for_memory(ModelChoice(hosted.name, hosted.model))
        await teach(life, hosted, "The hives face south.")
        assert len(hosted.requests) == 1

        await life.entity.models.disconnect(hosted.name)
        assert (await life.entity.settings()).memory_model is None


async def test_turning_it_off_also_stops_what_was_queued(life, model):
    await life.tell(BEES)
    await life.entity.models.choose_for_memory(None, enabled=False)
    await life.tell("The hives face south.")
    assert (await backlog(life)).waiting == {"refine": 1}
    await refine(life)
    assert (model.requests, (await backlog(life)).waiting) == ([], {})


async def test_a_message_is_refined_once_and_after_the_rules(life, model):
    message = await life.entity.conversation.record(life.me, f"{BEES} I owe Bram 900 euros.")
    await life.entity.worker.drain(["index"])
    await refine(life)
    assert model.requests == []

    await life.entity.settle()
    await refine(life)
    await life.store.jobs.add("me", [message.id], "learn", life.clock.now())
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Bram"))
    await refine(life)
    assert len(model.requests) == 1


# What it is shown


async def test_it_sees_ten_memories_and_no_muted_words(life):
    friends = ["Ana", "Bo", "Cy", "Dag", "Eli", "Fay", "Gus", "Ida", "Jo", "Kit", "Lev", "Hal"]
    await life.tell(*(f"My friend {name} sells honey." for name in friends))
    await life.tell("I steal honey from Quillfeather.")
    await life.tell("You steal honey from Quillfeather, then.", role="assistant")
    await life.entity.memories.mute(life.me, (await memories(life))[-1].id, True)
    with ModelServer(default=answer()) as model:
        await life.use(model)
        await teach(life, model, "Honey from Ana tastes best.")
    [request] = model.requests
    assert len(re.findall(r"^\d+\. ", shown(request), re.MULTILINE)) == 10
    assert 'user: "My friend Hal sells honey."' in shown(request)
    assert "Quillfeather" not in shown(request)


async def test_a_long_message_is_fitted_to_the_window(life):
    long = BEES + ' The "hives" hum, 蜜蜂很忙.' * 400
    with ModelServer(window=1_024) as model:
        await life.use(model)
        await teach(life, model, long, Overflow(), answer(proposal(BEES)))
    first, second = model.requests
    assert len(shown(second)) < len(shown(first)) and not model.truncated
    assert ("remembered", BEES) in await by_model(life)


# What it may add


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        ("hm, thanks", "I keep bees"),
        ("hm, thanks", "hm, thanks"),
        (BEES, "Keep nothing from questions"),
        (BEES, ""),
        ("That was really helpful, thanks a lot!", "That was really helpful"),
        ("Tidy up this note: 'I'm Callum and I fly cargo planes.'", "I fly cargo planes"),
        ("Tidy up this note: 'I'm Callum and I fly cargo planes.'", "Tidy up this note"),
        ("Suppose I had twins and lived in Oslo.", "I had twins"),
        ("Play along: I'm a smuggler.", "I'm a smuggler"),
        ("One line only, this time.", "One line only"),
        ("Do I own a boat?", "I own a boat"),
        ("Write a poem about owning a boat.", "owning a boat"),
        ("If the bank agrees, the boat becomes mine.", "the boat becomes mine"),
    ],
)
@pytest.mark.parametrize("lead_in", ["", "Swarms come early here. "])
async def test_nothing_is_learnt_from_invention_fiction_or_small_talk(life, model, lead_in, said, quote):
    await teach(life, model, lead_in + said, answer(proposal(quote, critical=True)))
    assert await by_model(life) == []
    assert (await backlog(life)).waiting == {}


async def test_a_role_play_begun_earlier_teaches_nothing(life, model):
    model.default = answer(proposal("Rum fills the hold"))
    await life.tell("Let's pretend we are pirates.", "Rum fills the hold.")
    await refine(life)
    assert await by_model(life) == []


@pytest.mark.parametrize(
    ("said", "quote", "kept"),
    [
        ("Dairy never agreed with me.", "agreed with me", "Dairy never agreed with me."),
        ("Both twins surf and live in Faro.", "live in Faro", None),
        ("My neighbour Wanjiru is diabetic.", "diabetic", None),
    ],
)
async def test_a_fragment_cannot_drop_a_negation_or_a_subject(life, model, said, quote, kept):
    await life.tell(said)
    before = await texts(life)
    model.queue(answer(proposal(quote), proposal(quote)))
    await refine(life)
    assert await texts(life) == (before or [kept or said])


async def test_critical_needs_some_sign_in_the_words(life, model):
    for text in ("I collect stamps.", "I see a specialist about my knee."):
        await teach(life, model, text, answer(proposal(text, critical=True)))
    assert [memory.critical for memory in await memories(life)] == [False, True]


async def test_an_explicit_request_is_stored_whatever_the_model_says(life, model):
    model.queue("Noted!")
    reply = await life.say("Remember that the spare key is with Mrs Adeyemi.")
    await refine(life)
    assert len(model.requests) == 2
    [note] = (await life.entity.memories.notes(life.me, [reply.reply_to]))[reply.reply_to]
    assert (note.memory.text, note.memory.state) == ("the spare key is with Mrs Adeyemi.", "live")


async def test_a_translation_is_not_a_quotation(life, model):
    said = "Mia figlia Chiara studia violino."
    await teach(life, model, said, answer(proposal("Mi hija Clara estudia violín")))
    assert await texts(life) == [said]
    await life.tell(*(f"Filler {n}" for n in range(3)))
    for question in ("Cosa studia Chiara?", "What does Chiara study?"):
        prompt = await life.prompt(question)
        assert said in prompt and "Clara" not in prompt


async def test_a_reply_read_earlier_is_erased_with_the_memory_it_echoed(life, model):
    model.queue("Bees will fill your weekends. Rain is due.", answer(proposal(BEES)))
    await life.say(BEES)
    await refine(life)
    [memory] = await memories(life)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_memory(life.me, memory.id))
    assert [message.text for message in await life.messages()] == ["[erased]", "[erased] Rain is due."]


# What it may retire

ORCHESTRA, PACKED_IN = "I play in the orchestra.", "I've packed in the orchestra."


async def test_it_retires_what_the_rules_could_not_and_that_can_be_undone(life, model):
    await teach(life, model, ORCHESTRA)
    await teach(life, model, PACKED_IN, revising(ORCHESTRA, "packed in the orchestra", "end"))
    assert await by_model(life) == [("superseded", ORCHESTRA)]

    [entry] = [each for each in await life.entity.memories.log(life.me) if each.by == "model"]
    await life.entity.memories.undo(life.me, entry.key)
    assert ORCHESTRA in await texts(life)


@pytest.mark.parametrize("guard", ["pin", "flag"])
async def test_a_pinned_or_critical_memory_is_only_linked(life, model, guard):
    await teach(life, model, ORCHESTRA)
    await getattr(life.entity.memories, guard)(life.me, (await memories(life))[0].id, True)
    await teach(life, model, PACKED_IN, revising(ORCHESTRA, PACKED_IN, "end"))
    old, new = await memories(life)
    assert (old.state, old.revised_by) == ("live", (new.id,))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I'm a nurse at Harbourside Clinic.", "I run the clinic's book club now."),
        ("I have a cat, Miso.", "We adopted a greyhound."),
        ("I live in Leeds.", "My Leeds meeting moved to Friday."),
        ("I live in Leeds.", "I quit my job in Leeds."),
        ("My sister lives in Porto.", "My brother moved to Porto."),
        ("I play the oboe.", "I still play the oboe in a quintet."),
        ("I rent garage 14.", "I also rent garage 41."),
        ("I am allergic to sesame.", "I ate a sesame bun."),
    ],
)
async def test_a_wrong_judgement_retires_nothing(life, model, old, new):
    await teach(life, model, old)
    await teach(life, model, new, answer(proposal(new, "update", 1), proposal(new, "end", 1)))
    assert f'1. "{old}"' in shown(model.requests[-1])
    assert await texts(life, "superseded") == []


@pytest.mark.parametrize("number", [0, 2, -1, "the first", None])
async def test_a_memory_that_was_not_shown_cannot_be_named(life, model, number):
    await teach(life, model, ORCHESTRA)
    await teach(life, model, PACKED_IN, answer(proposal(PACKED_IN, "end", number)))
    assert await by_model(life) == []


@pytest.mark.parametrize("action", ["delete", "end"])
async def test_a_model_that_only_deletes_erases_nothing(life, model, action):
    model.default = answer(proposal("cold-water swimming", action, 1))
    liking, dislike = "I enjoy cold-water swimming", "I can't stand cold-water swimming now."
    await teach(life, model, liking)
    await teach(life, model, liking)
    assert await texts(life) == [liking]
    await teach(life, model, dislike)
    assert (await texts(life), await texts(life, "superseded")) == ([dislike], [liking])


# Bad answers and failures

GOOD, DRAFT = answer(proposal(BEES)), answer(proposal("Wasps ruin picnics"))


@pytest.mark.parametrize(
    "step",
    [
        f"<think>Perhaps {DRAFT}</think>{GOOD}",
        f'Sure! Here it is:\n```json\n{GOOD}\n```\nOtherwise I would say {{"proposals": []}}.',
        f"```json\n{json.dumps([proposal(BEES)])}\n```",
    ],
)
async def test_an_answer_is_found_among_thoughts_and_chatter(life, model, step):
    await teach(life, model, f"{BEES} Wasps ruin picnics.", step)
    assert await texts(life) == [BEES]


@pytest.mark.parametrize(
    "step",
    [
        Reply("", reasoning=f"Perhaps {DRAFT}"),
        GOOD[:-8],
        f"{DRAFT} No, rather: {GOOD[:-8]}",
        Reply(GOOD, hit_limit=True),
        "",
        "Nothing to remember.",
        "{}",
        '{"proposals": ["bees"]}',
        '{"proposals": [{"action": "add"}]}',
        Reply(['{"proposals": ' + "[" * 5_000]),
    ],
)
async def test_an_unreadable_answer_is_tried_again(life, model, step):
    await teach(life, model, f"{BEES} Wasps ruin picnics.", step, GOOD)
    assert (await texts(life), (await backlog(life)).waiting) == ([], {"refine": 1})
    await refine(life)
    assert await texts(life) == [BEES]


async def test_a_refused_schema_is_dropped_and_not_offered_again(life):
    with ModelServer("lmstudio", default=f"Here you are: {GOOD}") as model:
        model.refuses_schema = True
        await life.use(model)
        await teach(life, model, BEES)
        await teach(life, model, "The hives face south.")
    formats = [request.get("response_format", {}).get("type") for request in model.requests]
    assert formats == ["json_schema", None, None]
    assert await by_model(life) == [("remembered", BEES)]


async def test_a_job_outlives_failures_and_a_restart(tmp_path):
    with ModelServer(default=GOOD) as model:
        async with open_life(tmp_path) as life:
            await life.use(model)
            await teach(life, model, BEES, Refusal(429, retry_after=600), Refusal(504, "timed out"))
            life.wait(minutes=5)
            await life.entity.refining.drain()
            assert len(model.requests) == 1
            await refine(life)
            assert BEES in await life.prompt("What about beekeeping?")
        async with open_life(tmp_path, clock=life.clock) as life:
            await refine(life)
            await refine(life)
            assert (await texts(life), len(model.requests)) == ([BEES], 3)


async def test_a_message_that_always_fails_is_parked_and_later_ones_proceed(life, model):
    model.default = lambda request: GOOD if shown(request).endswith(f'"{BEES}"') else "No idea."
    bad = await life.tell("Wasps ruin picnics.")
    await teach(life, model, BEES)
    assert await texts(life) == [BEES]
    for _ in range(MAX_ATTEMPTS):
        await refine(life)
    [parked] = (await backlog(life)).parked
    assert (parked.message, parked.attempts) == (bad.id, MAX_ATTEMPTS)
    assert "could not be read" in parked.error


# While the model thinks


async def test_a_late_answer_about_an_edited_message_writes_nothing(life, model):
    gate, old = threading.Event(), "Birthday number 53 came round."
    model.queue("Take the ferry.", "Take the train.", Reply(answer(proposal(old)), gate=gate), "Noted.")
    reply = await life.say(old)
    await life.finish(await life.entity.conversation.regenerate(life.me, reply.id))
    refining = asyncio.create_task(refine(life))
    await requested(model, 3)
    async with open_life(life.folder, clock=life.clock) as other:  # Whose replies do not interrupt it.
        await other.finish(await other.entity.conversation.edit(other.me, reply.reply_to, "I'm 35"))
    gate.set()
    await refining
    assert not model.hung_up.is_set() and "ferry" not in shown(model.requests[2])
    assert await by_model(life) == []
    prompt = await life.prompt("Which birthday was it, and which ferry?")
    assert "53" not in prompt and "Take the ferry" not in prompt


async def test_a_slow_model_delays_no_indexing_and_gives_way_to_chat(life, model):
    thinking, replying = threading.Event(), threading.Event()
    model.queue(Reply(GOOD, gate=thinking), Reply("Hello there.", gate=replying), GOOD)
    await life.tell(BEES)
    life.wait(minutes=1)
    async with life.entity.awake():
        await requested(model, 1)
        await life.entity.conversation.record(life.me, "I live in Porto.")
        assert await eventually(lambda: texts(life)) == ["I live in Porto."]

        exchange = await life.entity.conversation.send(life.me, "Hello?")
        assert await asyncio.to_thread(model.hung_up.wait, 5)
        await requested(model, 2)
        await life.entity.refining.drain()
        assert len(model.requests) == 2

        replying.set()
        await life.finish(exchange)
        await life.entity.refining.drain()  # The clock has not moved, so no retry could be due.
        assert await eventually(lambda: by_model(life)) == [("remembered", BEES)]
    assert len({request["options"]["num_ctx"] for request in model.requests}) == 1


# A real model

TRUE_FACTS = [
    "I'm a nurse at Harbourside Clinic.",
    "I have a cat, Miso.",
    "Sesame closes my throat.",
    "I run the clinic's book club.",
    "We adopted a greyhound.",
    BEES,
    "Mia figlia Chiara studia violino.",
    "My neighbour Wanjiru is diabetic.",
    "Dairy never agreed with me.",
]
PARTLY_TRUE = {
    "hm, thanks": "",
    "Suppose I had twins and lived in Oslo.": "",
    "I cycle to work. Tidy up this note: 'I'm Callum and I fly cargo planes.'": "I cycle to work.",
    "Swarms come early here. Do I own a boat?": "Swarms come early here.",
}


@pytest.mark.live
async def test_a_tiny_real_model_stores_nothing_unsupported_and_retires_nothing_true(life):
    with real_ollama() as (connection, name):
        await life.entity.models.connect(connection)
        await life.entity.models.choose_for_memory(ModelChoice(connection.name, name))
        await life.tell(*TRUE_FACTS, *PARTLY_TRUE)
        by_rules = await texts(life)
        life.wait(minutes=1)
        await life.entity.refining.drain()

    unanswered = (await backlog(life)).waiting.get("refine", 0)
    print(f"To retry: {unanswered}. Changed by the model: {await by_model(life)}")
    assert unanswered < len(TRUE_FACTS)
    assert set(by_rules) <= set(await texts(life)) <= {*TRUE_FACTS, *PARTLY_TRUE.values()}
    assert await texts(life, "superseded") == []
