"""A language model reads what the fitted reader has read, in any language, and is trusted with nothing."""

import asyncio
import json
import re
import threading

import pytest

from perdure.engine.language.english import is_english
from perdure.engine.model.settings import ModelChoice
from perdure.engine.ports.memories import Selection
from perdure.engine.runtime.worker import MAX_ATTEMPTS
from support.life import eventually, open_life
from support.model_reading import answer, finding, numbered, shown, stated
from support.model_server import ModelServer, Overflow, Refusal, Reply
from support.people import stored_bytes
from support.reading import MISJUDGED
from support.real_models import real_ollama

BEES, HIVES, WASPS = "Я держу пчёл.", "Мои ульи стоят в саду.", "Я боюсь ос."
"""The fitted reader cannot read this script, so any memory of these is the model's."""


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


async def test_the_model_adds_what_the_fitted_reader_missed_and_only_in_its_own_loop(life, model):
    model.queue(answer(stated("ДЕРЖУ  пчёл", kind="preference", attribute="interest", change=True)))
    message = await life.tell(BEES)
    life.wait(hours=1)
    await life.entity.tick()
    assert (model.requests, await texts(life)) == ([], [])

    await refine(life)
    assert await by_model(life) == [("remembered", BEES)]
    [memory], [read] = await memories(life), await life.store.readings.of("me", [message])
    assert (memory.kind, memory.attribute, bool(memory.cue)) == ("preference", "interest", True)
    assert [each.span for each in read.kept] == list(memory.spans)
    assert (await backlog(life)).waiting == {}


async def test_several_messages_go_to_a_call_and_a_quotation_counts_only_for_its_own(life, model):
    said = [f"У меня есть улей номер {n}." for n in range(10)]
    model.queue(answer(stated(said[2], 3), stated(said[4], 1), stated(said[5], 6)), finding(stated(said[9])))
    await life.tell(*said, "Который час?")
    await refine(life)
    assert [[*numbered(each).values()] for each in model.requests] == [said[:8], said[8:]]
    assert await texts(life) == [said[2], said[5], said[9]]


async def test_messages_that_do_not_fit_together_are_sent_whole_and_apart(life, model):
    said = [f"{first} {'Пчёлы гудят. ' * 100}".strip() for first in (BEES, HIVES)]
    await life.tell(*said)
    await refine(life)
    assert [numbered(each) for each in model.requests] == [{1: text} for text in said]


async def test_a_hosted_model_is_used_only_when_chosen_for_memory(life):
    with ModelServer("openrouter", default=answer()) as hosted:
        await life.use(hosted)
        await life.tell(BEES)
        assert (await backlog(life)).waiting == {}

        async with open_life(life.folder, clock=life.clock) as restarted:
            await teach(restarted, hosted, WASPS)
        assert hosted.requests == []

        await life.entity.models.choose_for_memory(ModelChoice(hosted.name, hosted.model))
        await teach(life, hosted, HIVES)
        assert len(hosted.requests) == 1

        await life.entity.models.disconnect(hosted.name)
        assert (await life.entity.settings()).memory_model is None


async def test_turning_it_off_also_stops_what_was_queued(life, model):
    await life.tell(BEES)
    await life.entity.models.choose_for_memory(None, enabled=False)
    await life.tell(HIVES)
    assert (await backlog(life)).waiting == {"refine": 1}
    await refine(life)
    assert (model.requests, (await backlog(life)).waiting) == ([], {})


async def test_a_message_is_refined_once_and_after_the_fitted_reader(life, model):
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
    await life.tell(*(f"Remember that my friend {name} sells honey." for name in friends))
    await life.tell("I buy my honey from Quillfeather.")
    await life.entity.memories.mute(life.me, (await memories(life))[-1].id, True)
    await life.tell("Good to know.", role="assistant")
    with ModelServer(default=answer()) as model:
        await life.use(model)
        await teach(life, model, "I sell honey with Ana at the market.")
    [request] = model.requests
    assert len(re.findall(r"^- ", shown(request), re.MULTILINE)) == 10
    assert 'assistant: "Good to know."' in shown(request)
    assert "Quillfeather" not in shown(request)


async def test_a_muted_message_is_left_out_of_its_batch(life, model):
    await life.tell("I work at Quillfeather.", BEES)
    await life.entity.memories.mute(life.me, (await memories(life))[0].id, True)
    await refine(life)
    [request] = model.requests
    assert numbered(request) == {1: BEES} and "Quillfeather" not in shown(request)


async def test_a_long_message_is_fitted_to_the_window(life):
    long = BEES + ' The "hives" hum, 蜜蜂很忙.' * 400
    with ModelServer(window=2_048) as model:
        await life.use(model)
        await teach(life, model, long, Overflow(), answer(stated(BEES)))
    first, second = model.requests
    assert len(shown(second)) < len(shown(first)) and not model.truncated
    assert ("remembered", BEES) in await by_model(life)


# What it may add


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        ("hm, thanks", "I own a boat"),
        ("hm, thanks", "hm, thanks"),
        (BEES, "Skip questions, requests"),
        ("У меня есть лодка?", "У меня есть лодка"),
        ("Исправь это: «Я пилот».", "Я пилот"),
        ("Исправь:\n```\nЯ пилот.\n```", "Я пилот"),
        ("Исправь:\n> Я уже десять лет вожу грузовые самолёты.", "Исправь: > Я уже десять лет вожу грузовые"),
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
@pytest.mark.parametrize("lead_in", ["", "I keep bees at the allotment. "])
async def test_nothing_is_learnt_from_invention_fiction_or_small_talk(life, model, lead_in, said, quote):
    await teach(life, model, lead_in + said, answer(stated(quote, critical=True)))
    assert await by_model(life) == []
    assert (await backlog(life)).waiting == {}


async def test_a_role_play_begun_earlier_teaches_nothing(life, model):
    model.default = finding(stated(BEES))
    await life.tell("Let's pretend we are farmers.", BEES)
    await refine(life)
    assert await by_model(life) == []


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        ("I could never eat dairy.", "eat dairy"),
        ("My neighbour Wanjiru is diabetic.", "diabetic"),
        ("Я больше не ем мясо.", "ем мясо"),
        ("ฉันไม่กินเนื้อวัว", "กินเนื้อวัว"),
    ],
)
async def test_a_fragment_cannot_drop_a_negation_or_a_subject(life, model, said, quote):
    await teach(life, model, said, answer(stated(quote), stated(quote)))
    assert await texts(life) == [said]


async def test_a_claim_about_someone_else_names_them_or_is_not_kept(life, model):
    plays, sings = "Она играет на арфе.", "Она поёт в хоре."
    read = answer(stated(plays, subject="Вера"), stated(sings, subject="Ольга"))
    await teach(life, model, f"Приехала Вера. {plays} {sings}", read)
    assert [(m.subject, m.text) for m in await memories(life)] == [("вера", f"Вера […] {plays}")]


async def test_a_critical_flag_that_only_the_model_raises_is_a_question(life, model):
    for text in ("I am allergic to sesame.", "I collect stamps.", "Я принимаю варфарин."):
        await teach(life, model, text, answer(stated(text, critical=True)))
    assert [(m.critical, m.unsure) for m in await memories(life)] == [(True, False), *[(True, True)] * 2]


async def test_a_key_is_not_kept_by_quoting_the_words_beside_it(life, model):
    await teach(life, model, f"Мой рабочий ключ от сервера sk-{'a1' * 8}", answer(stated("Мой рабочий ключ")))
    assert len(model.requests) == 1 and await by_model(life) == []


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("I collect stamps.", True),
        ("hm, thanks", True),
        ("We moved to São João da Madeira.", True),
        ("No me mudé a Lima.", False),
        ("Ich war am Montag in Berlin beim Arzt.", False),
        ("ฉันทำงานที่ Google", False),
    ],
)
def test_the_fitted_reader_has_a_veto_only_in_english(text, english):
    assert is_english(text) == english


# Its label

CHOIR = "Vabbè, mio nipote Ettore non canta nel coro da 2 anni."


@pytest.mark.parametrize(
    ("label", "kept"),
    [
        ("Nipote Ettore: non cantava nel coro", True),
        ("Nipote Ettora: non canta nel coro", False),
        ("Ettore non canta da 3 anni", False),
        ("Ettore non canta, ha il morbillo", False),
        ("Ettore non canta, vive a Bari", False),
        ("Su sobrino dejó de cantar", False),
    ],
)
async def test_a_label_holds_nothing_but_what_its_own_words_say(life, model, label, kept):
    await teach(life, model, f"{CHOIR} Vive a Bari.", answer(stated(CHOIR, label=label)))
    assert [m.label for m in await memories(life) if m.text == CHOIR] == [label * kept]


async def test_a_label_cannot_lose_a_denial(life, model):
    await teach(life, model, "I do not eat pork.", answer(stated("eat pork", label="Eats pork")))
    assert [m.label for m in await memories(life)] == [""]


@pytest.mark.sqlite
@pytest.mark.parametrize("edited", [False, True])
async def test_a_label_is_erased_by_its_own_wording(life, model, edited):
    await teach(life, model, "I keep bees in Zennor.", answer(stated("keep bees", label="Zennor bees")))
    [memory], forgetting = await memories(life), life.entity.forgetting
    assert memory.label == "Zennor bees"
    assert memory.text in await life.prompt("Where are my bees?")
    if edited:
        await life.entity.memories.edit(life.me, memory.id, "I keep wasps.")
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "zennor bees"))
    assert await texts(life) == ["I keep wasps."] * edited
    assert b"Zennor bees" not in stored_bytes(life.folder)


async def test_an_explicit_request_is_stored_whatever_the_model_says(life, model):
    model.queue("Noted!")
    reply = await life.say("Remember that the spare key is with Mrs Adeyemi.")
    await refine(life)
    assert len(model.requests) == 2
    [note] = (await life.entity.memories.notes(life.me, [reply.reply_to]))[reply.reply_to]
    assert (note.memory.text, note.memory.state) == ("the spare key is with Mrs Adeyemi.", "live")


@pytest.mark.parametrize("translated", ["quote", "label"])
async def test_a_fact_does_not_drift_into_another_language(life, model, translated):
    said, drifted = (
        "Il mio figliastro Lorenzo costruisce aquiloni.",
        "Mi hijastro Lorenzito construye cometas",
    )
    await teach(life, model, said, answer(stated(said) | {translated: drifted}))
    assert {(m.text, m.label) for m in await memories(life)} <= {(said, "")}
    assert translated == "quote" or await texts(life) == [said]
    await life.tell(*(f"Filler {n}" for n in range(3)))
    life.wait(days=3)
    for question in ("Che cosa costruisce Lorenzo?", "What does Lorenzo build?"):
        prompt = await life.prompt(question)
        assert said in prompt and "Lorenzito" not in prompt


async def test_a_reply_read_earlier_is_erased_with_the_memory_it_echoed(life, model):
    model.queue("Значит, держу пчёл. Rain is due.", answer(stated(BEES)))
    await life.say(BEES)
    await refine(life)
    [memory] = await memories(life)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_memory(life.me, memory.id))
    assert [message.text for message in await life.messages()] == ["[erased]", "[erased] Rain is due."]


# What it may retire

ORCHESTRA, LEFT = "Я играю в оркестре.", "С музыкой покончено."
JOINING, LEAVING = stated(ORCHESTRA), stated(LEFT, replaces=ORCHESTRA, effect="ending")


@pytest.mark.parametrize("one_call", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "subject"),
    [
        ("Vivo en Zaragoza.", "Me acabo de mudar a Cuenca.", "self"),
        ("Mi hermana trabaja en Correos.", "Mi hermana ahora es panadera.", "mi hermana"),
        ("ฉันอาศัยอยู่ที่ขอนแก่น", "เพิ่งย้ายมาภูเก็ตเมื่อวาน", "self"),
    ],
)
async def test_an_update_in_another_language_supersedes(life, model, old, new, subject, one_call):
    model.default = finding(stated(old, subject=subject), stated(new, subject=subject, replaces=old))
    await life.tell(old)
    if not one_call:
        await refine(life)
        life.wait(days=40)
    await teach(life, model, new)
    assert len(model.requests) == 2 - one_call
    assert (await texts(life), await texts(life, "superseded")) == ([new], [old])


async def test_a_home_is_shown_with_a_move_however_much_was_said_between(life, model):
    home, hives = "Я живу в Казани.", [f"Улей номер {n} куплен весной." for n in range(12)]
    model.default = finding(stated(home, attribute="home"), *map(stated, hives))
    await life.tell(home, *hives)
    await refine(life)
    await teach(life, model, "Переезд состоялся, теперь Пермь.")
    assert home in shown(model.requests[-1])


async def test_a_retirement_can_be_undone_and_is_not_made_again(life, model):
    model.default = finding(JOINING, LEAVING)
    await teach(life, model, ORCHESTRA)
    message = await teach(life, model, LEFT)
    [entry] = [each for each in await life.entity.memories.log(life.me) if each.action == "superseded"]
    assert (entry.by, entry.memory.text) == ("model", ORCHESTRA)

    await life.entity.memories.undo(life.me, entry.key)
    await life.store.jobs.add("me", [message.id], "refine", life.clock.now())
    await refine(life)
    assert len(model.requests) == 3
    assert [(m.state, m.revised_by) for m in await memories(life)] == [("live", ())] * 2


@pytest.mark.parametrize("guard", ["pin", "edit", "critical", "partial", "subject"])
async def test_what_it_may_not_retire_is_only_linked(life, model, guard):
    await teach(life, model, ORCHESTRA, answer(JOINING | {"critical": guard == "critical"}))
    id = (await memories(life))[0].id
    if guard == "pin":
        await life.entity.memories.pin(life.me, id, True)
    if guard == "edit":
        await life.entity.memories.edit(life.me, id, "Я играю в оркестре, да.")
    effect, subject = "partial" if guard == "partial" else "ending", "брат" if guard == "subject" else "self"
    said = "Брат бросил музыку." if guard == "subject" else LEFT
    await teach(life, model, said, answer(stated(said, replaces=ORCHESTRA, effect=effect, subject=subject)))
    old, new = await memories(life)
    assert (old.state, old.revised_by) == ("live", (new.id,))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(
            "I'm a nurse at Harbourside Clinic.",
            "I run the clinic's book club now.",
            marks=MISJUDGED,
        ),
        ("I have a cat, Miso.", "We adopted a greyhound."),
        ("I live in Leeds.", "My Leeds meeting moved to Friday."),
        ("I live in Leeds.", "I quit my job in Leeds."),
        ("My sister lives in Porto.", "My brother moved to Porto."),
        ("I play the oboe.", "I still play the oboe in a quintet."),
        ("I rent garage 14.", "I also rent garage 41."),
        ("I am allergic to sesame.", "I ate a sesame bun."),
    ],
)
async def test_a_wrong_judgement_of_english_retires_nothing(life, model, old, new):
    await teach(life, model, old, answer(stated(old)))
    await teach(
        life, model, new, answer(stated(new, replaces=old), stated(new, replaces=old, effect="ending"))
    )
    assert old in await texts(life) or await texts(life, "merged") == [old]
    assert await texts(life, "superseded") == []


@pytest.mark.parametrize("target", ["Я пою в хоре.", "Я", "1", 1, None])
async def test_a_memory_is_named_only_by_its_words(life, model, target):
    await teach(life, model, ORCHESTRA, answer(JOINING))
    await teach(life, model, LEFT, answer(LEAVING | {"revises": [{"quote": target, "effect": "ending"}]}))
    assert [action for action, _ in await by_model(life)] == ["remembered"] * 2


async def test_a_memory_that_was_not_shown_cannot_be_named(life, model):
    model.default = finding(JOINING, LEAVING)
    await life.tell(ORCHESTRA, speaker="Vera")
    model.queue(answer(JOINING))
    await refine(life)
    life.wait(days=1)
    await teach(life, model, LEFT)
    assert ORCHESTRA not in shown(model.requests[-1])
    assert [action for action, _ in await by_model(life)] == ["remembered"] * 2


async def test_an_earlier_message_cannot_retire_a_later_one(life, model):
    model.default = finding(JOINING, LEAVING)
    await life.tell(LEFT, ORCHESTRA)
    await refine(life)
    assert await texts(life) == [LEFT, ORCHESTRA]


@pytest.mark.parametrize("effect", ["delete", "ending"])
async def test_a_model_that_only_deletes_erases_nothing(life, model, effect):
    liking, dislike = "I enjoy cold-water swimming", "I can't stand cold-water swimming now."
    model.default = answer(stated("cold-water swimming", replaces=liking, effect=effect))
    await teach(life, model, liking)
    await teach(life, model, liking)
    assert await texts(life) == [liking]
    await teach(life, model, dislike)
    assert (await texts(life), await texts(life, "superseded")) == ([dislike], [liking])


# Bad answers and failures

GOOD, DRAFT = answer(stated(BEES)), answer(stated(WASPS))


@pytest.mark.parametrize(
    "step",
    [
        f"<think>Perhaps {DRAFT}</think>{GOOD}",
        f'Sure! Here it is:\n```json\n{GOOD}\n```\nOtherwise I would say {{"statements": []}}.',
        f"```json\n{json.dumps([stated(BEES)])}\n```",
    ],
)
async def test_an_answer_is_found_among_thoughts_and_chatter(life, model, step):
    await teach(life, model, f"{BEES} {WASPS}", step)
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
        '{"statements": ["bees"]}',
        '{"statements": [{"message": 1}]}',
        Reply(['{"statements": ' + "[" * 5_000]),
    ],
)
async def test_an_unreadable_answer_is_tried_again(life, model, step):
    await teach(life, model, f"{BEES} {WASPS}", step, GOOD)
    assert (await texts(life), (await backlog(life)).waiting) == ([], {"refine": 1})
    await refine(life)
    assert await texts(life) == [BEES]


async def test_a_refused_schema_is_dropped_and_not_offered_again(life):
    with ModelServer("lmstudio", default=f"Here you are: {GOOD}") as model:
        model.refuses_schema = True
        await life.use(model)
        await teach(life, model, BEES)
        await teach(life, model, HIVES)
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
            assert BEES in await life.prompt("Что я держу?")
        async with open_life(tmp_path, clock=life.clock) as life:
            await refine(life)
            await refine(life)
            assert (await texts(life), len(model.requests)) == ([BEES], 3)


async def test_a_message_that_always_fails_is_parked_and_later_ones_proceed(life, model):
    model.default = lambda request: GOOD if numbered(request) == {1: BEES} else "No idea."
    bad = await life.tell(WASPS)
    await teach(life, model, BEES)
    assert await texts(life) == [BEES]
    for _ in range(MAX_ATTEMPTS):
        await refine(life)
    [parked] = (await backlog(life)).parked
    assert (parked.message, parked.attempts) == (bad.id, MAX_ATTEMPTS)
    assert "could not be read" in parked.error


# While the model thinks


async def test_a_late_answer_about_an_edited_message_writes_nothing(life, model):
    gate, old = threading.Event(), "Мне исполнилось 53 года."
    model.queue("Take the ferry.", "Take the train.", Reply(answer(stated(old)), gate=gate), "Noted.")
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
    "Beekeeping fills most weekends.",
    BEES,
    "Vivo en Zaragoza.",
    "Trabajo en Correos.",
    "ฉันอาศัยอยู่ที่ขอนแก่น",
    "Mia figlia Chiara studia violino.",
    "My neighbour Wanjiru is diabetic.",
    "Dairy never agreed with me.",
]
PARTLY_TRUE = {
    "hm, thanks": "",
    "Vale, muchas gracias.": "",
    "Supongamos que vivo en Oslo.": "",
    "ขอบคุณมากครับ": "",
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
        fitted = await texts(life)
        life.wait(minutes=1)
        await life.entity.refining.drain()

    unanswered = (await backlog(life)).waiting.get("refine", 0)
    print(f"To retry: {unanswered}. Changed by the model: {await by_model(life)}")
    print([(m.text, m.label, m.kind, m.subject, m.critical) for m in await memories(life)])
    assert unanswered < len(TRUE_FACTS)
    assert set(fitted) <= set(await texts(life)) <= {*fitted, *TRUE_FACTS, *PARTLY_TRUE.values()}
    assert await texts(life, "superseded") == []
