"""What is local-only reaches no hosted model."""

import codecs
import re
from dataclasses import replace
from datetime import time

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from perdure.engine.chat.answering import NOT_SENT
from perdure.engine.chat.off_record import Aside
from perdure.engine.context.prompt import VITAL_WITHHELD
from perdure.engine.context.withholding import CORRECTION_STAYS, LOCAL_ONLY
from perdure.engine.model.errors import BadInput, NotFound
from support.life import in_new_life
from support.model_server import ModelServer
from support.privacy import background_work, heard, learn_with, on_disk

CLINIC = "I attend the Quillfeather fertility clinic."
PLACES = ["Bath", "York", "Hull", "Ely", "Rye", "Deal", "Wells", "Ripon", "Truro", "Derby", "Perth", "Oban"]
DISGUISED = codecs.encode("Quillfeather", "rot13")


async def keep(life, words):
    memories = await life.memories("live", "cold", "superseded", "merged")
    memory = next(each for each in memories if words in each.text and each.kind != "facet")
    await life.entity.local_only.keep_memory(life.me, memory.id)
    return memory


async def reasons(life, reply):
    receipt = await life.store.receipts.get(life.me.id, reply.id)
    return {item.text: item.reason for item in receipt.unused}


def paraphrase(body):
    """A model that passes the secret on in words that no matching could catch."""
    return f"Hmm, {DISGUISED}." if re.search(f"Quillfeather|{DISGUISED}", str(body)) else "I see."


async def test_a_hosted_model_is_not_shown_it_and_a_local_one_is(life, hosted, local):
    await life.tell(CLINIC, "My cat is called Miso.")
    memory = await keep(life, "Quillfeather")
    await life.use(hosted)
    reply = await life.say("What do you know about me?")
    assert "Miso" in heard(hosted)
    assert "Quillfeather" not in heard(hosted)
    assert (await reasons(life, reply))[CLINIC] == LOCAL_ONLY
    await life.use(local)
    await life.say("Which clinic do I go to?")
    assert "Quillfeather" in heard(local)
    await life.entity.local_only.release_memory(life.me, memory.id)
    await life.use(hosted)
    await life.say("Which clinic do I go to?")
    assert "Quillfeather" in heard(hosted)


@pytest.mark.parametrize("kept", ["Leeds", "Porto"])
@pytest.mark.parametrize("days", [0, 30])
async def test_neither_value_travels_without_the_other(life, hosted, kept, days):
    await life.tell("I live in Leeds.", "I moved to Porto.", "My cat is called Miso.")
    await keep(life, kept)
    await life.later(days=days)
    await life.use(hosted)
    await life.say("Where do I live?")
    await life.say("Where did I live before?")
    assert len(hosted.requests) == 2
    assert not re.search("Leeds|Porto", heard(hosted))


async def test_a_correction_that_cannot_travel_takes_its_old_fact_with_it(life, hosted):
    await life.tell("I work at Brightwell.", "I work at Pellham now.")
    await life.entity.local_only.keep_topic(life.me, "Pellham")
    await life.later(days=9)
    await life.use(hosted)
    reply = await life.say("Where did I work before?")
    assert not re.search("Brightwell|Pellham", heard(hosted))
    assert CORRECTION_STAYS in (await reasons(life, reply)).values()


async def test_holding_back_a_critical_memory_is_said_to_both(life, hosted):
    await life.tell("I take sertraline.", "I am allergic to sesame.", "The sertraline makes me sleepy.")
    await keep(life, "take sertraline")
    await life.use(hosted)
    reply = await life.say("Suggest a dinner.")
    assert "sertraline" not in heard(hosted)
    assert "sesame" in heard(hosted)
    assert VITAL_WITHHELD in heard(hosted)
    assert "stayed on this machine" in reply.notice


async def test_a_message_on_a_local_only_topic_is_answered_here(life, hosted):
    await life.entity.local_only.keep_topic(life.me, "fertility")
    await life.use(hosted)
    reply = await life.say(CLINIC)
    assert (reply.recall_mode, reply.hosted, reply.notice) == (True, False, NOT_SENT)
    edited = await life.finish(
        await life.entity.conversation.edit(life.me, reply.reply_to, "I go to Harley St.")
    )
    assert edited.recall_mode
    assert hosted.requests == []


async def test_a_topic_holds_imported_replies_and_other_scripts(life, hosted):
    await life.tell("我在做试管婴儿治疗。")
    await life.tell("That can be a long road.", role="assistant")
    await life.tell("The bins go out on Thursday.")
    await life.entity.local_only.keep_topic(life.me, "试管婴儿")
    await life.use(hosted)
    await life.say("Go on.")
    assert "bins" in heard(hosted)
    assert not re.search("试管|long road", heard(hosted))


async def test_erasing_leaves_no_word_of_the_topic_and_lets_nothing_go(life, hosted, local):
    local.default = paraphrase
    await life.use(local)
    await life.say(CLINIC)
    await life.say("Go on.")
    await life.entity.local_only.keep_topic(life.me, "Quillfeather")
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "quillfeather"))
    assert b"quillfeather" not in on_disk(life.folder).lower()
    await life.use(hosted)
    await life.say("Name a river in Peru.")
    assert hosted.requests
    assert DISGUISED not in heard(hosted)


async def test_a_topic_of_the_map_holds_what_is_filed_under_it_later(life, hosted):
    async def a_day_of(*texts):
        await life.tell(*texts)
        await life.later(days=1)

    await a_day_of(
        "How long should sourdough starter prove overnight?", "Why is sourdough starter so sticky?"
    )
    await a_day_of("Can sourdough starter prove in the fridge?")
    [topic] = [each for each in await life.entity.map.topics(life.me) if "sourdough" in each.name.lower()]
    await life.entity.local_only.keep_filed(life.me, topic.topic.id, "Baking")
    await a_day_of("Should sourdough starter prove overnight in rye?")
    await life.use(hosted)
    reply = await life.say("What did I ask about the starter, the fridge and rye?")
    assert hosted.requests
    assert "sourdough" not in heard(hosted).lower()
    assert LOCAL_ONLY in (await reasons(life, reply)).values()


@pytest.mark.slow
async def test_summaries_and_insights_by_a_hosted_model_leave_it_out(life, hosted):
    await learn_with(life, hosted)
    await life.entity.local_only.keep_topic(life.me, "Quillfeather")
    for day, said in enumerate([CLINIC, "I keep bees.", "I love opera.", "My cat is called Miso."]):
        for text in (said, *(f"How far is {place} from {PLACES[day]}?" for place in PLACES[4:])):
            await life.tell(text)
            await life.tell("Quite far. " * 70, role="assistant")
        await life.later(days=1)
    await background_work(life)
    assert {"summaries", "insights"} <= (await life.entity.background_model.report()).lately.keys()
    assert "Quillfeather" not in heard(hosted)


async def test_a_share_that_is_local_only_reaches_nobody(life, hosted):
    noor = await life.entity.person("noor")
    await life.tell(CLINIC)
    [memory] = await life.memories()
    await life.entity.sharing.share(life.me, memory.id)
    question = "Who attends the fertility clinic?"
    assert "Quillfeather" in await life.prompt(question, noor)
    await keep(life, "Quillfeather")
    await life.use(hosted)
    await life.say(question, noor)
    assert "Quillfeather" not in heard(hosted)


async def test_one_persons_marks_are_their_own(life, hosted):
    noor = await life.entity.person("noor")
    await life.tell(CLINIC)
    memory = await keep(life, "Quillfeather")
    [listing] = await life.entity.local_only.listed(life.me)
    assert (listing.names, listing.messages) == (["Quillfeather"], 1)
    with pytest.raises(NotFound):
        await life.entity.local_only.keep_memory(noor, memory.id)
    await life.entity.local_only.release(noor, listing.mark.id)
    assert await life.entity.local_only.listed(noor) == []
    assert len(await life.entity.local_only.listed(life.me)) == 1
    await life.use(hosted)
    assert (await life.say("Where is Quillfeather?", noor)).hosted


@pytest.mark.parametrize("topic", ["", "  ", "the", "?!", "x" * 61])
async def test_a_topic_that_could_match_nothing_is_refused(life, topic):
    with pytest.raises(BadInput):
        await life.entity.local_only.keep_topic(life.me, topic)


async def test_a_local_only_plan_is_in_no_hosted_agenda_or_brief(life, hosted):
    await life.tell("Remind me tomorrow at 4pm to buy figs", "Remind me tomorrow at 3pm to ring Quillfeather")
    await life.entity.local_only.keep_topic(life.me, "Quillfeather")
    notifications = life.entity.notifications
    await notifications.save_reach(replace(await notifications.reach(life.me), brief_at=time(9)))
    life.wait(hours=25)
    await notifications.speak()
    assert "Quillfeather" in (await life.messages())[-1].text
    await life.use(hosted)
    await life.say("What meetings and plans do I have? What's on my calendar today?")
    assert "buy figs" in heard(hosted) and "Agenda for" in heard(hosted)
    assert "Quillfeather" not in heard(hosted)


SAYINGS = [
    "Which clinic do I go to?",
    "Go on.",
    "What do you know about me?",
    "What are my plans?",
    "What have we talked about?",
    "My cat is called Miso.",
    "Remind me to ring Quillfeather tomorrow at 9.",
    "I love the nurses at Quillfeather.",
    "I no longer attend the Quillfeather clinic.",
    CLINIC,
]
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["local", "hosted", "aside", "again", "edit", "wait"]), st.sampled_from(SAYINGS)
    ),
    max_size=7,
)


@settings(max_examples=12)
@given(before=STEPS, after=STEPS, by_topic=st.booleans(), pinned=st.booleans())
@example([("local", SAYINGS[7]), ("wait", "")] * 5, [("hosted", each) for each in SAYINGS], False, False)
@example([], [("wait", ""), ("local", SAYINGS[0]), ("local", "Go on."), ("aside", "Go on.")], True, False)
@pytest.mark.slow
def test_a_canary_never_reaches_a_hosted_model(before, after, by_topic, pinned):
    async def step(life, deed, text, local, hosted):
        await life.use(local if deed == "local" else hosted)
        conversation = life.entity.conversation
        replies = [each for each in await life.messages() if each.reply_to]
        if deed == "wait":
            await life.later(days=1)
        elif deed == "again":
            await life.finish(await conversation.regenerate(life.me, replies[-1].id))
        elif deed == "edit":
            await life.finish(await conversation.edit(life.me, replies[-1].reply_to, text))
        elif deed == "aside":
            earlier = [Aside("Where is Quillfeather?", "I see."), Aside("And?", f"{DISGUISED}.")]
            async for _ in life.entity.off_record.answer(life.me, text, earlier):
                pass
        else:
            await life.say(text)

    async def scenario(life):
        with ModelServer("ollama", default=paraphrase) as local, ModelServer("openrouter") as hosted:
            await learn_with(life, hosted)
            await life.use(local)
            await life.say(CLINIC)
            [memory] = await life.memories()
            await life.entity.memories.pin(life.me, memory.id, pinned)
            for deed, text in before:
                await step(life, deed, text, local, local)
            if by_topic:
                await life.entity.local_only.keep_topic(life.me, "quillfeather")
            else:
                await life.entity.local_only.keep_memory(life.me, memory.id)
            for deed, text in [*after, ("hosted", "I keep bees."), ("hosted", SAYINGS[2])]:
                await step(life, deed, text, local, hosted)
            await background_work(life)
            assert any("response_format" in request for request in hosted.requests)
            assert any("response_format" not in request for request in hosted.requests)
            assert not re.search(f"quillfeather|fertility|{DISGUISED}", heard(hosted), re.IGNORECASE)

    in_new_life(scenario)
