"""The promises, as properties."""

from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.journal import checked_text
from perdure.engine.settings import MIN_BUDGET
from perdure.engine.text.tokens import count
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
        return type(life.entity.embedder)().embed

    in_new_life(scenario)


@given(histories, texts, st.integers(MIN_BUDGET, 400) | st.integers(400, 5_000), st.text(max_size=4_000))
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
