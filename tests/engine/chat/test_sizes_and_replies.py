"""The automatic budget, reply limits, Continue and thinking, with a scripted model on a real socket."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.adapters.providers.thinking import ThinkFilter
from perdure.engine.chat.joining import rest_of
from perdure.engine.context.briefing import FROM_A_PROGRAM
from perdure.engine.model.errors import BadInput
from perdure.engine.ports.providers import ModelInfo
from perdure.engine.runtime.budgeting import automatic_budget, ceiling, sizes
from support.model_server import KINDS, ModelServer, Refusal, Reply

PAGE = "and so the long afternoon went by " * 120


@pytest.fixture
async def server(life):
    with ModelServer("ollama") as started:
        await life.use(started)
        await life.entity.models.choose_for_memory(None, enabled=False)
        yield started


async def receipt_of(life, reply):
    return (await life.entity.history.explain(life.me, reply.id)).receipt


@pytest.mark.parametrize(
    ("hosted", "window", "speed", "tokens", "cause"),
    [
        (True, 200_000, None, 16_000, "cost"),
        (False, 131_072, None, 8_000, "untried"),
        (False, 131_072, 40, 4_000, "speed"),
        (False, 131_072, 600, 16_000, "speed"),
        (False, 131_072, 3_000, 24_000, "most"),
        (False, 4_096, 3_000, 3_072, "window"),
    ],
)
def test_the_ceiling_follows_the_model(hosted, window, speed, tokens, cause):
    found = ceiling(ModelInfo("m", hosted, window), speed)
    assert (found.tokens, found.cause) == (tokens, cause)


@given(
    st.builds(ModelInfo, st.just("m"), st.booleans(), st.none() | st.integers(512, 10**6)),
    st.none() | st.floats(1, 10**5),
    st.integers(0, 10**7),
    st.integers(64, 32_768),
)
def test_no_sitting_passes_the_ceiling_or_the_window(info, speed, sitting, limit):
    fitted = sizes(info, automatic_budget(info, speed, sitting), limit)
    assert 0 < fitted.budget <= ceiling(info, speed).tokens <= 24_000
    assert fitted.budget + fitted.reply_tokens <= fitted.window <= (info.window or fitted.window)


async def test_the_page_grows_with_the_sitting_under_one_window_and_programs_do_not(life, server):
    budgets = [(await receipt_of(life, await life.say(f"{n} {PAGE}"))).budget for n in range(4)]
    assert (budgets[0], budgets[-1]) == (4_000, 8_000)
    asked = await life.entity.conversation.send(life.me, "Thanks", briefing=FROM_A_PROGRAM)
    assert (await receipt_of(life, await life.finish(asked))).budget == 4_000
    options = [request["options"] for request in server.requests]
    assert [each["num_predict"] for each in options] == [8_192] * 4 + [2_048]
    assert len({each["num_ctx"] for each in options}) == 1
    life.wait(days=1)
    assert (await receipt_of(life, await life.say("Good morning"))).budget == 4_000


@pytest.mark.parametrize(("seconds", "budget"), [(60, 4_000), (0.5, 16_000)])
async def test_the_wait_for_the_first_word_sets_the_ceiling(life, server, seconds, budget):
    server.default = lambda _: life.wait(seconds=seconds) or "Noted."
    replies = [await life.say(f"{n} {PAGE}") for n in range(5)]
    assert (await receipt_of(life, replies[-1])).budget == budget


async def test_a_budget_that_was_set_stays(life):
    old = await life.entity.settings()
    assert old.automatic
    await life.store.settings.save(old, replace(old, budget=6_000))  # As an earlier release stored it.
    assert not (await life.entity.settings()).automatic
    await life.entity.change_settings(automatic=True)
    assert await life.entity.settings() == old
    await life.entity.change_settings(budget=4_000)
    assert not (await life.entity.settings()).automatic


async def test_a_tiny_budget_keeps_the_question_or_calls_no_model(life, server):
    await life.entity.change_settings(budget=64)
    question = "Which of the three ferries to the island runs on a Sunday in winter?"
    reply = await life.say(question * 3)
    assert reply.status == "failed" and "Raise it" in reply.error and not server.requests
    assert (await life.say(question)).size.tokens <= 64
    assert server.requests[0]["messages"][-1]["content"].endswith(question)


async def test_continue_extends_the_reply_and_keeps_what_it_drew_on(life, server):
    told = await life.tell("The spare key is under the blue pot.")
    life.wait(days=2)
    server.queue(Reply("Look under the blue p", hit_limit=True), "under the blue pot by the door.")
    cut = await life.say("Where is the spare key?")
    whole = await life.finish(await life.entity.continuing.go_on(life.me, cut.id))
    assert [m.text for m in await life.messages()][1:] == [
        "Where is the spare key?",
        "Look under the blue pot by the door.",
    ]
    assert server.requests[-1]["messages"][-2] == {"role": "assistant", "content": cut.text}
    assert not whole.notice and told.id in (await receipt_of(life, whole)).sources
    with pytest.raises(BadInput, match="not cut"):
        await life.entity.continuing.go_on(life.me, whole.id)


@pytest.mark.parametrize(
    ("begun", "more", "rest"),
    [
        ("It was late and", "then it rained.", " then it rained."),
        ("```py\nif a:\n    total +=", "```py\n    total += 1\n```", " 1\n```"),
        ("```py\na = 1", "```\nDone.", "\n```\nDone."),
        ("1. Soak", "2. Boil", "\n\n2. Boil"),
    ],
)
def test_the_rest_joins_without_a_repeat(begun, more, rest):
    assert rest_of(begun, more) == rest


@given(st.integers(1, 12), st.sampled_from([("<think>", "</think>"), ("[THINK]", "[/THINK]")]))
def test_tagged_thinking_is_whole_however_it_is_split(step, tags):
    text, sieve = "a < b, so yes".join(tags) + "Yes.", ThinkFilter()
    parts = [(sieve.feed(text[i : i + step]), sieve.take_thinking()) for i in range(0, len(text), step)]
    assert ["".join(each) for each in zip(*parts, strict=True)] == ["Yes.", "a < b, so yes"]


@pytest.mark.parametrize("kind", KINDS)
async def test_thinking_is_kept_and_goes_nowhere_else(life, kind):
    with ModelServer(kind) as server:
        await life.use(server)
        server.queue(Reply("<think>or a quokka</think>A cat.", reasoning="A wombat "))
        reply = await life.say("Name an animal")
        assert (reply.text, reply.thinking) == ("A cat.", "A wombat or a quokka")
        assert reply.prompt_tokens and reply.reply_tokens
        await life.say("Another animal")
        assert "wombat" not in json.dumps(server.requests)
        assert not any("wombat" in m.text for m in await life.entity.history.search(life.me, "wombat"))


async def test_thinking_is_turned_off_unless_allowed(life, server):
    await life.say("Hello")
    await life.entity.change_settings(think=True)
    await life.say("Hello again")
    assert [request.get("think") for request in server.requests] == [False, None]


async def test_erasure_takes_thinking_that_holds_the_words_or_was_shown_them(life, server):
    server.queue(
        *(Reply("Noted.", reasoning=each) for each in ("Of a wombat", "Plain", "A code", "That code"))
    )
    for said in ("Hello", "Nice day", "My locker code is 7731.", "Thanks"):
        await life.say(said)
    for words, left in [("7731", ["Of a wombat", "Plain"]), ("wombat", ["Plain"])]:
        erasure = await life.entity.forgetting.preview_text(life.me, words)
        assert erasure
        await life.entity.forgetting.erase(life.me, erasure)
        assert [m.thinking for m in await life.messages() if m.thinking] == left


async def test_the_history_is_counted_alike_whatever_the_model_counts(life, server):
    server.count_tokens = lambda text: len(text) // 2
    await life.say(PAGE)
    before = (await life.entity.history.totals(life.me)).tokens
    assert before < (await life.say("Thanks")).size.history_tokens < before + 20


async def test_a_failed_continue_loses_nothing_and_another_model_may_not_go_on(life, server):
    server.queue(Reply("The first half", hit_limit=True), Refusal(500))
    cut = await life.say("Tell me all")
    await life.finish(await life.entity.continuing.go_on(life.me, cut.id))
    kept = (await life.messages())[-1]
    assert (kept.text, kept.status) == ("The first half", "complete")
    await life.entity.models.choose(None)
    with pytest.raises(BadInput, match="again to continue"):
        await life.entity.continuing.go_on(life.me, kept.id)
