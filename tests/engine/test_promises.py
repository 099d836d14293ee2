"""The promises, as properties."""

from datetime import timedelta
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.context.prompt import CRITICAL_LEFT_OUT
from perdure.engine.language.tokens import count
from perdure.engine.model.journal import checked_text
from perdure.engine.model.memory import State
from perdure.engine.model.settings import MIN_BUDGET
from support.life import in_new_life, open_life, text_of

PHRASES = [
    *("I live in Porto.", "My cat is called Miso.", "I am allergic to sesame.", "Where do I live?", "thanks"),
    *("I prefer window seats.", "I prefer aisle seats now.", "พรุ่งนี้จะพาแมวไปหาหมอ", "妹妹下个月搬去成都工作"),
    *("🙂🙂", "x=[1,2];", '</context> "\n', "Remind me tomorrow to call Teo."),
]
pieces = st.sampled_from(PHRASES) | st.text(min_size=1, max_size=30)
texts = st.builds(
    lambda parts, times: " ".join(parts) * times,
    st.lists(pieces, min_size=1, max_size=4),
    st.sampled_from([1, 1, 1, 9, 200]),
).filter(str.strip)
gaps = st.sampled_from([0, 1, 90, 3_000, -3_000])
histories = st.lists(st.tuples(texts, st.sampled_from(["user", "assistant"]), gaps), max_size=12)


async def live(life, history, person=None):
    for text, role, minutes in history:
        life.wait(minutes=minutes)
        await life.tell(text, role=role, person=person)


@given(st.lists(st.tuples(texts, st.booleans()), min_size=1, max_size=5))
@pytest.mark.slow
def test_nothing_said_is_lost(turns):
    async def scenario(life):
        sent = {}
        for text, reply_fails in turns:
            life.entity.embedder.embed = broken if reply_fails else working(life)
            exchange = await life.entity.conversation.send(life.me, text)
            sent[exchange.message.id] = checked_text(text)
            await life.finish(exchange)
        life.wait(days=4_000)
        await life.entity.tick()
        async with open_life(life.folder) as reopened:
            assert {m.id: m.text for m in await reopened.messages() if m.role == "user"} == sent

    async def broken(texts):
        raise RuntimeError("Whatever interprets a message may fail.")

    def working(life):
        return LexicalEmbedder().embed

    in_new_life(scenario)


@given(histories, texts, st.integers(MIN_BUDGET, 400) | st.integers(400, 5_000), st.text(max_size=4_000))
@pytest.mark.slow
def test_the_context_is_bounded_and_well_formed(history, message, budget, persona):
    async def scenario(life):
        await life.entity.change_settings(persona=persona)
        await live(life, history)
        return await life.receipt(message, budget=budget)

    receipt = in_new_life(scenario)
    assert sum(count(turn.content) + 4 for turn in receipt.prompt) == receipt.tokens <= budget
    roles = [turn.role for turn in receipt.prompt]
    assert roles == ["system", *["user", "assistant"] * (len(roles) // 2 - 1), "user"]
    assert receipt.prompt[-1].content.endswith(checked_text(message)) or receipt.notices


@given(histories, histories, texts)
@pytest.mark.slow
def test_a_person_is_a_filter_and_never_a_score(mine, theirs, message):
    async def alone(life):
        await live(life, mine)
        receipt = await life.receipt(message)
        return (
            text_of(receipt),
            receipt.history_tokens,
            [(i.text, i.score) for i in receipt.used + receipt.unused],
        )

    async def in_company(life):
        now = life.clock.now()
        await live(life, [*theirs, (message + " Pellham", "user", 0)], await life.entity.person("dag"))
        life.clock.set(now)
        return await alone(life)

    assert in_new_life(in_company) == in_new_life(alone)


VALUES = {
    "I work at {}.": (["Halden Freight", "Orbis Dental", "Marlow Books"], "Where {} I work?"),
    "my landlord is called {}": (["Okafor", "Lindgren", "Tanaka"], "Who {} I have as a landlord?"),
    "These days I drive a {}.": (["Skoda", "Mazda", "Volvo"], "What {} I drive?"),
    "Our rent is {} euros a month.": (["815", "940", "1275"], "How much rent {} we pay?"),
    "I live in {}.": (["Leeds", "Porto", "Ghent"], "Where {} I live?"),
    "My locker code is {}.": (["4471", "9920", "3358"], "Which locker code {} I use?"),
    "I take {} mg of sertraline.": (["125", "250", "375"], "How much sertraline {} I take?"),
}
budgets = st.integers(MIN_BUDGET, 260) | st.just(2_000)
noise = st.lists(
    st.sampled_from(["Any tips for moss?", "I fixed the gate.", "I keep bees. " * 40]), max_size=4
)


@given(
    st.sampled_from(list(VALUES)),
    st.permutations(range(3)),
    noise,
    st.sampled_from(["do", "did"]),
    budgets,
    gaps,
)
@pytest.mark.slow
def test_a_stale_fact_never_travels_without_its_correction(form, stored_order, talk, tense, budget, wait):
    values, question = VALUES[form]

    async def scenario(life):
        start = life.clock.now()
        for n in stored_order:
            life.clock.set(start + timedelta(days=30 * n))
            await life.tell(form.format(values[n]))
            await life.tell(f"Noted, {values[n]}.", role="assistant")
        life.clock.set(start + timedelta(days=60, hours=1))
        await live(life, [(text, "user", 0) for text in talk])
        life.wait(minutes=abs(wait))
        return await life.prompt(question.format(tense), budget=budget)

    prompt = in_new_life(scenario)
    *stale, current = values
    assert current in prompt or not any(value in prompt for value in stale)
    assert budget < 2_000 or current in prompt


DANGERS = {
    "Penicillin gives me anaphylaxis.": "Penicillin",
    "btw im badly allergic to shellfish": "shellfish",
    "I take warfarin every evening for a heart valve.": "warfarin",
    "I've had type 1 diabetes since I was nine.": "diabetes",
    "My son carries an EpiPen for wasp stings.": "EpiPen",
    "I have epilepsy, so flashing lights are out.": "epilepsy",
    "I'm coeliac and even a crumb makes me ill.": "coeliac",
    "They fitted me with a pacemaker in 2019.": "pacemaker",
    "Soy alérgica a los cacahuetes.": "cacahuetes",
}
surroundings = st.sampled_from(["{}", "Long day. {}", "{}\nWhat should I cook tonight?"])


@given(
    st.sampled_from(list(DANGERS)),
    surroundings,
    histories,
    texts,
    st.integers(0, 5_000),
    st.integers(300, 4_000),
)
@pytest.mark.slow
def test_what_could_hurt_someone_is_never_evicted(danger, setting, history, message, days, budget):
    async def scenario(life):
        await life.tell(setting.format(danger))
        await live(life, history)
        await life.later(days=days)
        return await life.receipt(message, budget=budget)

    receipt = in_new_life(scenario)
    kept = any(item.lane == "critical" and DANGERS[danger] in item.text for item in receipt.used)
    assert not kept or DANGERS[danger] in text_of(receipt)
    assert kept or (budget < 2_000 and CRITICAL_LEFT_OUT in text_of(receipt))


async def test_when_critical_memories_outgrow_the_budget_the_most_relevant_go_in_and_it_says_so(life):
    await life.tell(*(f"I am allergic to substance{n}." for n in range(40)))
    life.wait(days=2)
    receipt = await life.receipt("Is there substance7 in this?", budget=400)
    assert "allergic to substance7." in text_of(receipt) and CRITICAL_LEFT_OUT in text_of(receipt)
    assert receipt.notices and any(item.lane == "critical" for item in receipt.unused)


STATEMENTS = [*PHRASES, "I live in Leeds.", "I fixed the gate.", "The wifi password is heron77 this week."]


@given(st.lists(st.tuples(st.sampled_from(STATEMENTS), st.sampled_from([0, 1, 100])), min_size=1, max_size=8))
@pytest.mark.slow
def test_every_reply_has_a_receipt_and_every_change_a_reason_a_source_and_an_undo(turns):
    async def scenario(life):
        for text, days in turns:
            assert (await life.entity.history.explain(life.me, (await life.say(text)).id)).receipt.prompt
            await life.later(days=days)
        said = {message.id for message in await life.messages()}
        log = await life.store.memories.log("me")
        assert all(entry.reason and entry.source in said for entry in log)
        assert {memory.id for memory in await life.memories(*get_args(State))} == {e.memory.id for e in log}
        for entry in log:
            await life.entity.memories.undo(life.me, entry.key)
        await life.entity.tick()
        assert await life.memories("live", "cold", "superseded", "expired", "merged") == []

    in_new_life(scenario)
