"""Deep recall from message to receipt, with a scripted model for memory and another for chat."""

import asyncio
import threading
import time

import pytest

from perdure.engine.chat.deep.dive import SEARCHED
from perdure.engine.chat.deep.marker import INVITATION
from perdure.engine.context.briefing import Briefing
from perdure.engine.context.prompt import NOTHING_FOUND
from perdure.engine.model.journal import IMPORTED
from perdure.engine.model.settings import ModelChoice
from support.life import eventually, text_of
from support.model_server import ModelServer, Overflow, Refusal, Reply
from support.privacy import heard, learn_with, on_disk
from support.real_models import real_ollama

RUDDER = "I repaired the kayak rudder with epoxy."
STARTER = "My sourdough starter needs rye flour."
KEY = "My spare key is under the blue pot."
CLINIC = "I attend the Quillfeather fertility clinic."
VAGUE = "How did my mending go?"
KAYAK = '<topic reason="It was mended">kayak</topic>'
OPENING = "<opening>Let me think back.</opening>"


async def live(life, *days):
    for text in days:
        await life.tell(text)
        await life.later(days=2)


async def turn(life, text=VAGUE):
    reply = await life.say(text)
    return reply, await life.store.receipts.get(life.me.id, reply.id)


async def aside(life, text=VAGUE, briefing=None):
    return [d async for d in life.entity.off_record.answer(life.me, text, (), briefing or Briefing())][-1]


@pytest.fixture
def chat():
    with ModelServer(name="Chat", default="It held.") as server:
        yield server


@pytest.fixture
def hosted():
    with ModelServer("openrouter", default="<nothing/>") as server:
        yield server


@pytest.fixture
async def scout(life, chat):
    await live(life, RUDDER, STARTER, "I live in Leeds.", KEY)
    with ModelServer(name="Scout", default="<nothing/>") as server:
        await life.use(chat)
        await learn_with(life, server)
        await life.entity.change_settings(deep=True, deep_opening=True)
        yield server


async def test_it_is_off_until_chosen_and_not_spent_on_small_talk_or_chores(life, chat, scout):
    assert (await turn(life, "Thanks!"))[1].deep is None
    await aside(life, briefing=Briefing(chore=True))
    await life.entity.change_settings(deep=False)
    assert (await turn(life))[1].deep is None
    assert not scout.requests
    assert "epoxy" not in heard(chat)
    assert "search_memory" not in heard(chat)


@pytest.mark.parametrize(
    ("tag", "text", "found"),
    [
        ("topic", "kayak", RUDDER),
        ("fact", "spare key", KEY),
        ("search", "rye flour", STARTER),
        ("dates", "2026-03-04", STARTER),
    ],
)
async def test_each_kind_of_lookup_adds_what_ordinary_recall_missed(life, chat, scout, tag, text, found):
    assert found not in await life.prompt(VAGUE)
    scout.queue(f'<{tag} reason="Just in case">{text}</{tag}><topic>astronomy</topic>')
    reply, receipt = await turn(life)
    assert reply.text == "It held."
    assert RUDDER in heard(scout)
    assert VAGUE in heard(scout)
    assert [turn["content"] for turn in chat.requests[0]["messages"]] == [t.content for t in receipt.prompt]
    assert found in text_of(receipt)
    assert NOTHING_FOUND not in text_of(receipt)
    assert [(each.text, each.reason, each.added) for each in receipt.deep.lookups] == [
        (text, "Just in case", 1),
        ("astronomy", "", 0),
    ]
    assert (await life.entity.background_model.report()).today["deep recall"].calls == receipt.deep.calls == 1


@pytest.mark.slow
async def test_picks_evict_nothing_and_keep_to_the_budget(life, scout):
    await live(life, "I am allergic to sesame.")
    await life.tell(*(f"My mending of sock {n} took {n + 3} evenings of darning." for n in range(12)))
    await life.later(days=2)
    scout.default, added = KAYAK + "<search>darning sock</search><search>rye</search>", {}
    for budget, extra in [(128, 0), (150, 0), (300, 0), (300, 200), (450, 0), (2_000, 0)]:
        await life.entity.change_settings(budget=budget, deep_tokens=extra, deep=False)
        ordinary = (await aside(life)).receipt
        await life.entity.change_settings(deep=True)
        deep = (await aside(life)).receipt
        assert deep.used[: len(ordinary.used)] == ordinary.used
        assert deep.tokens <= deep.budget == budget + extra
        assert text_of(deep).count("sock 5 ") <= 1
        added[budget, extra] = RUDDER in text_of(deep)
    assert (added[300, 0], added[300, 200], added[2_000, 0]) == (False, True, True)


async def test_a_pick_brings_the_correction_and_not_the_stale_fact(life, scout):
    await live(life, "I moved to Porto.")
    scout.queue("<search>Leeds</search>")
    prompt = text_of((await turn(life, "Suggest an outing."))[1])
    assert "Porto" in prompt
    assert "Leeds" not in prompt


@pytest.mark.parametrize(
    ("step", "setback"),
    [
        ("The capital of France is Paris.", "nonsense"),
        (Reply("<topic>kay", hit_limit=True), "nonsense"),
        (Reply("Well. " * 90, gate=threading.Event(), gate_after=80), "nonsense"),
        (Refusal(400), "failed"),
        (Reply(KAYAK, error="upstream closed"), "failed"),
        (Reply(KAYAK, gate=threading.Event()), "timeout"),
        (None, "cap"),
    ],
)
async def test_a_setback_leaves_ordinary_recall(life, scout, step, setback):
    life.entity.deep.patience = 1 if setback == "timeout" else 30
    await life.entity.background_model.set_cap(5 if step else 0)
    scout.default = step
    reply, receipt = await turn(life)
    assert (reply.status, reply.text, receipt.deep.setback) == ("complete", "It held.", setback)
    assert RUDDER not in text_of(receipt)
    assert receipt.deep.calls == (await life.entity.background_model.report()).calls_today == bool(step)


async def test_an_answer_that_runs_on_is_used_as_far_as_it_is_whole(life, scout):
    scout.queue(Reply(KAYAK + "<search>ry", hit_limit=True))
    assert [(each.text, each.added) for each in (await turn(life))[1].deep.lookups] == [("kayak", 1)]


async def test_the_cold_area_takes_one_more_call_and_never_a_third(life, scout):
    scout.default = '<cold reason="Not listed"/>' + KAYAK
    assert (await aside(life)).receipt.deep.calls == 1  # There is no cold area yet.
    life.wait(days=400)
    await live(life, *(f"Is the zq{c}a near the zq{c}o or the zq{c}u?" for c in "bdfgkmn" * 2))
    scout.requests.clear()
    scout.queue('<cold reason="Not listed"/>')
    receipt = (await aside(life)).receipt
    assert ["kayak" in str(each).lower() for each in scout.requests] == [False, True]
    assert RUDDER in text_of(receipt)
    assert [each.kind for each in receipt.deep.lookups] == ["cold", "topic"]

    scout.queue("<cold/><search>rye</search>", Refusal(400))
    receipt = (await aside(life)).receipt
    assert (receipt.deep.setback, STARTER in text_of(receipt)) == ("failed", True)


@pytest.mark.slow
async def test_the_opening_shows_while_the_rest_is_prepared_and_reads_as_one_reply(life, chat, scout):
    gate = threading.Event()
    scout.queue(Reply([OPENING, KAYAK], gate=gate))
    chat.queue("Let me think back. It held.")
    exchange = await life.entity.conversation.send(life.me, VAGUE)

    async def shown():
        return (await life.messages())[-1].text

    assert await eventually(shown) == "Let me think back."
    assert not chat.requests
    gate.set()
    assert (await life.finish(exchange)).text == "Let me think back. It held."
    assert "already begun" in str(chat.requests[-1])


async def test_an_overflow_keeps_the_opening_and_asks_the_memory_model_no_more(life, chat, scout):
    scout.queue(OPENING + KAYAK)
    chat.queue(Overflow())
    assert (await life.say(VAGUE)).text == "Let me think back. It held."
    assert (len(scout.requests), len(chat.requests)) == (1, 2)


async def test_an_opening_is_left_out_if_it_tells_or_is_not_wanted(life, scout):
    scout.queue("<opening>You used epoxy.</opening>" + KAYAK)
    draft = await aside(life)
    assert (draft.reply.text, draft.receipt.deep.opening_refused) == ("It held.", True)
    scout.default = OPENING + KAYAK
    assert (await aside(life, briefing=Briefing("Answer in JSON."))).reply.text == "It held."
    await life.entity.change_settings(deep_opening=False)
    assert (await aside(life)).reply.text == "It held."


async def test_the_answering_model_gets_one_further_search(life, chat, scout):
    scout.queue(OPENING + KAYAK)
    chat.queue(
        Reply(
            list("`<search_memory>rye flour</search_memory>` I guess"), gate=threading.Event(), gate_after=45
        ),
        Reply(list("With rye.<search_memory>Leeds</search_memory> Truly.")),
    )
    reply, receipt = await turn(life)
    first, second = (each["messages"][-1]["content"] for each in chat.requests)
    assert reply.text == "Let me think back. With rye. Truly."
    assert [part in first for part in (INVITATION, RUDDER, STARTER, SEARCHED)] == [True, True, False, False]
    assert [part in second for part in (INVITATION, RUDDER, STARTER, SEARCHED)] == [False, True, True, True]
    assert [(each.kind, each.added) for each in receipt.deep.lookups] == [("topic", 1), ("further", 1)]
    assert await asyncio.to_thread(chat.hung_up.wait, 10)


async def test_a_late_search_carries_on_and_a_model_that_only_searches_fails(life, chat, scout):
    chat.queue("One moment. <search_memory>rye", "With rye.")
    assert (await life.say(VAGUE)).text == "One moment. With rye."
    chat.default = "<search_memory>rye</search_memory>"
    reply = await life.say(VAGUE)
    assert (reply.status, reply.text, len(chat.requests)) == ("failed", "", 4)


async def test_a_hosted_model_for_memory_sees_only_what_may_leave(life, scout, hosted):
    await live(
        life, CLINIC, "My sister Zuleika lives in Harrogate.", "My dog Pumpernickel loves the estuary."
    )
    await live(life, *["My camera tripod " + "wobbles " * 13 + "4111 1111 1111 1111."] * 2)
    await life.tell("Remember that the marimba mallets need new yarn.", id=f"{IMPORTED}1")
    await life.later(days=2)
    local_only, private = (
        life.entity.local_only,
        ("quillfeather", "zuleika", "4111", "marimba", "sourdough"),
    )
    whole = (await life.entity.map.text(life.me, cold=True)).lower()
    assert [word for word in private if word not in whole] == []
    [clinic] = [memory for memory in await life.memories() if "Quillfeather" in memory.text]
    [bread] = [t for t in await life.entity.map.topics(life.me) if t.ledger and t.ledger[0].text == STARTER]
    await local_only.keep_memory(life.me, clinic.id)
    await local_only.keep_topic(life.me, "Harrogate")
    await local_only.keep_filed(life.me, bread.topic.id, "Baking")
    await learn_with(life, hosted)
    await life.say(VAGUE)
    assert [word for word in private if word in heard(hosted).lower()] == []
    assert "Pumpernickel" in heard(hosted)
    assert (await turn(life, "When is my Quillfeather visit?"))[1].deep.setback == "held"
    assert (await aside(life)).receipt.deep.setback == "hosted"
    assert len(hosted.requests) == 1


async def test_nothing_local_only_reaches_a_hosted_chat_model_by_pick_search_or_opening(life, scout, hosted):
    await live(life, CLINIC)
    await life.entity.local_only.keep_topic(life.me, "fertility")
    scout.default = "<opening>Babies take a while.</opening><search>clinic</search>"
    draft = await aside(life)
    assert (draft.reply.text, CLINIC in text_of(draft.receipt)) == ("It held.", True)
    await life.use(hosted)
    scout.requests.clear()
    hosted.queue("<search_memory>clinic</search_memory>", "I cannot say.")
    _, receipt = await turn(life)
    assert "Quillfeather" not in heard(hosted) + heard(scout)
    assert any(item.text == CLINIC and "Local-only" in item.reason for item in receipt.unused)


@pytest.mark.sqlite
async def test_off_the_record_it_works_and_writes_nothing(life, chat, scout):
    before = life.folder.joinpath("perdure.db-wal").read_bytes()
    scout.queue(KAYAK)
    chat.queue("<search_memory>rye</search_memory>")
    prompt = text_of((await aside(life)).receipt)
    assert (RUDDER in prompt, STARTER in prompt) == (True, True)
    assert life.folder.joinpath("perdure.db-wal").read_bytes() == before
    await life.entity.background_model.set_cap(0)
    assert (await aside(life)).receipt.deep.setback == "cap"


async def test_erasing_takes_even_a_paraphrase_out_of_the_trace(life, scout):
    scout.queue('<search reason="They own a paddleboat">astronomy</search>')
    reply = await life.say(VAGUE)
    assert b"paddleboat" in on_disk(life.folder)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "kayak"))
    assert b"paddleboat" not in on_disk(life.folder)
    assert (await life.store.receipts.get(life.me.id, reply.id)).deep.erased


async def test_another_persons_map_and_picks_are_their_own(life, chat, scout):
    noor = await life.entity.person("noor")
    await life.tell("My cello bow needs rosin.", person=noor)
    await life.later(days=2)
    scout.queue(KAYAK + "<dates>2026</dates><search>epoxy</search>")
    await life.say(VAGUE, noor)
    assert "rosin" in heard(scout)
    assert "epoxy" not in heard(scout) + heard(chat)


@pytest.mark.live
async def test_with_a_tiny_real_model_it_recalls_all_that_ordinary_recall_does(life, chat):
    """SmolLM2 reads the map. The answers are scripted, since it is the contexts that are compared."""
    await live(life, RUDDER, STARTER, "I live in Leeds.", "I am allergic to sesame.")
    questions = {
        "Where do I live?": "Leeds",
        "What did I repair the rudder with?": "epoxy",
        "Which flour does my starter need?": "rye",
    }
    with real_ollama() as (connection, name):
        await life.use(chat)
        await life.entity.models.connect(connection)
        await life.entity.models.choose_for_memory(ModelChoice(connection.name, name))
        traces, deadline = [], time.monotonic() + 50
        for question, evidence in questions.items():
            await life.entity.change_settings(deep=False)
            ordinary = (await aside(life, question)).receipt
            await life.entity.change_settings(deep=True)
            life.entity.deep.patience = max(1, deadline - time.monotonic())  # A busy machine is slow.
            draft = await aside(life, question)
            assert draft.receipt.used[: len(ordinary.used)] == ordinary.used
            assert evidence in text_of(draft.receipt)
            assert draft.reply.text == "It held."
            traces.append(draft.receipt.deep)
    print(*traces, sep="\n")
    assert any(trace.setback in (None, "nonsense") for trace in traces), "The model never answered in time."
