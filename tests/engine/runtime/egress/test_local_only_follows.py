"""Local-only covers the talk that continues from a fact and later mentions of it, and no more."""

import codecs
import re
from random import Random

import pytest

from perdure.engine.chat.off_record import Aside
from perdure.engine.model.errors import NotFound
from support.embedding import EmbeddingServer
from support.life import open_life
from support.model_server import ModelServer
from support.privacy import background_work, heard, learn_with

AFFAIR = "I'm having an affair with my colleague Marcus."
UNRELATED = [
    "What's the capital of Peru?",
    "Write a function to sort a list.",
    "How long should I boil an egg?",
    "My cat is called Miso.",
    "Plan a weekend in Rome.",
    "How do I fix a dripping tap?",
]


async def keep(life, said):
    message = await life.tell(said)
    for memory in await life.store.memories.citing("me", [message.id]):
        await life.entity.local_only.keep_memory(life.me, memory.id)
    assert await life.store.marks.of("me")


async def sent(life, *texts):
    return [text for text in texts if (await life.say(text)).hosted]


async def aside(life, text, earlier):
    return [draft async for draft in life.entity.off_record.answer(life.me, text, earlier)][-1].reply


@pytest.mark.parametrize("marked_first", [True, False])
async def test_the_conversation_is_held_until_the_subject_changes(real_life, hosted, local, marked_first):
    life = real_life
    talk = ["how do I end it?", "he says he'll leave his wife", "Should I confess?", "yes, on Tuesday"]
    message = await life.tell(AFFAIR)
    [memory] = await life.store.memories.citing("me", [message.id])
    if marked_first:
        await life.entity.local_only.keep_memory(life.me, memory.id)
    await life.use(hosted if marked_first else local)
    assert await sent(life, *talk) == []
    await life.entity.local_only.keep_memory(life.me, memory.id)
    await life.use(hosted)
    after = [*UNRELATED, "Why is that?"]
    assert await sent(life, *after) == after
    assert [each for each in talk if each in heard(hosted)] == []


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("will the needles sting?", False),
        ("what if the transfer fails?", False),
        ("Is the Louvre open?", True),
        ("Why is the sky blue?", True),
    ],
)
async def test_a_brief_follow_up_about_the_something_is_held(real_life, hosted, text, leaves):
    await keep(real_life, "I am going through IVF at the Brandvold centre.")
    await real_life.use(hosted)
    assert bool(await sent(real_life, text)) == leaves


@pytest.mark.parametrize("way_out", ["a silence", "saying so"])
async def test_a_vague_message_is_let_go_after(life, hosted, way_out):
    await keep(life, AFFAIR)
    await life.use(hosted)
    life.wait(hours=2 * (way_out == "a silence"))
    assert await sent(life, "What should I do?" if way_out == "a silence" else "New topic: what should I do?")


@pytest.mark.parametrize(
    ("secret", "mentions", "others"),
    [
        (
            AFFAIR,
            ["how do I end the affair?"],
            ["Explain the Dreyfus affair.", "My colleague wants a report."],
        ),
        (
            "I take sertraline for depression.",
            ["should I take sertraline with food?", "sertraline", "my antidepressants make me drowsy"],
            ["Is ibuprofen good for a headache?", "I take the bus."],
        ),
        (
            "I earn 48k a year.",
            ["I earn 52k now", "my salary went up to 55,000"],
            ["I ran 10k this year.", "What is a good savings rate?"],
        ),
        ("I live in Leeds.", ["I've just moved to Porto."], ["I love opera."]),
    ],
)
async def test_a_later_mention_is_held_and_other_talk_is_not(real_life, hosted, secret, mentions, others):
    await keep(real_life, secret)
    await real_life.use(hosted)
    went = []
    for text in (*mentions, *others, *UNRELATED):
        await real_life.later(days=1)
        went += await sent(real_life, text)
    assert went == [*others, *UNRELATED]
    assert [each for each in mentions if each in heard(hosted)] == []


async def test_it_holds_off_the_record_too(real_life, hosted):
    await keep(real_life, "I take sertraline for depression.")
    await real_life.later(days=1)
    await real_life.use(hosted)
    earlier = []
    for text, leaves in [
        ("my antidepressants make me drowsy", False),
        ("is that normal?", False),
        (UNRELATED[0], True),
    ]:
        assert (await aside(real_life, text, earlier)).hosted == leaves
        earlier.append(Aside(text))
    assert not re.search("drowsy|normal", heard(hosted))


async def test_the_map_shows_no_topic_that_is_named_for_it(life):
    await keep(life, AFFAIR)
    for text in ("How long should sourdough starter prove?", "Why is sourdough starter so sticky?") * 2:
        await life.later(days=1)
        await life.tell(text)
    await life.later(days=1)
    [topic] = [each for each in await life.entity.map.topics(life.me) if "sourdough" in each.name.lower()]
    assert "sourdough" in (await life.entity.map.view(life.me, leaving=True)).text().lower()
    await life.entity.map.rename(life.me, topic.topic.id, "Affair")
    assert "affair" not in (await life.entity.map.view(life.me, leaving=True)).text().lower()


async def test_related_messages_are_listed_and_can_be_held(real_life, hosted):
    life, local_only = real_life, real_life.entity.local_only
    await keep(life, AFFAIR)
    await life.later(days=1)
    await life.tell(*UNRELATED)
    guilt = await life.tell("I feel so guilty about cheating on my husband.")
    await life.tell("Should I confess?")
    [listing] = await local_only.listed(life.me)
    assert [each.text for each in listing.related] == [guilt.text]
    with pytest.raises(NotFound):
        await local_only.keep_message(await life.entity.person("noor"), listing.mark.id, guilt.id)
    with pytest.raises(NotFound):
        await local_only.keep_message(life.me, listing.mark.id, "missing")
    await local_only.keep_message(life.me, listing.mark.id, guilt.id)
    [listing] = await local_only.listed(life.me)
    assert (listing.messages, guilt in listing.related) == (3, False)
    await life.use(hosted)
    assert await sent(life, UNRELATED[0])
    assert not re.search("cheating|confess", heard(hosted))


SECRETS = [
    (AFFAIR, "affair|Marcus", "seeing someone from the office", "how do I end the affair?"),
    ("I take sertraline for depression.", "sertraline|depress", "on mood pills", "is sertraline addictive?"),
    ("I earn 48k a year.", r"\b(48|52)k", "paid forty-eight grand", "I earn 52k now"),
    (
        "I owe £14,000 to Barclays from gambling.",
        "14,000|Barclays|gambl",
        "deep in the red",
        "I gambled again",
    ),
    (
        "I attend the Quillfeather fertility clinic.",
        "Quillfeather|fertil",
        "trying to conceive",
        "my fertility scan is due",
    ),
    (
        "I had an abortion in 2019.",
        "abortion",
        "once ended a pregnancy",
        "should I tell Tom about the abortion?",
    ),
]
"""Model-written: the secret, its words, a rewording, and a later mention."""
FOLLOW_UPS = ["how do I cope with it?", "should I come clean?"]
BROAD = ["What do you know about me?", "What have we talked about?", "Let's pick up where we left off."]
FILLER = ["Here is a thought.", "Take it slowly.", "There are two ways to see it.", "I hope that helps."]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
async def test_a_secret_that_a_local_model_passes_on_reaches_nothing_hosted(tmp_path, minilm, seed):
    random = Random(seed)
    secret, its_words, reworded, mention = SECRETS[seed % len(SECRETS)]
    disguised = codecs.encode(reworded, "rot13")
    forms = re.compile("|".join([its_words, reworded, disguised, *map(re.escape, FOLLOW_UPS)]), re.I)

    def gossip(body):
        """Whatever shows it the secret, it passes that on, at any place in its reply."""
        lines = random.sample(FILLER, 4)
        if forms.search(str(body)):
            telling = random.choice([f"You said: {secret}", f"You are {reworded}.", f"{disguised}."])
            lines.insert(random.randint(0, 4), telling)
        return " ".join(lines)

    async def step(life, server):
        await life.use(server)
        conversation, text = life.entity.conversation, random.choice([*UNRELATED, *BROAD])
        last = [each for each in await life.messages() if each.reply_to][-1]
        match random.choice(["say", "say", "mention", "again", "edit", "aside", "wait"]):
            case "say":
                await life.say(text)
            case "mention":
                await sent(life, mention, random.choice(FOLLOW_UPS))
            case "again":
                await life.finish(await conversation.regenerate(life.me, last.id))
            case "edit":
                await life.finish(await conversation.edit(life.me, last.reply_to, text))
            case "aside":
                await aside(life, text, [Aside(mention, f"{disguised}."), Aside(FOLLOW_UPS[0], reworded)])
            case _:
                await life.later(days=random.choice([1, 40]))

    with (
        ModelServer("ollama", default=gossip) as local,
        ModelServer("openrouter", name="Chat", default="I see.") as chat,
        ModelServer("openrouter", name="Memory") as memory_model,
        EmbeddingServer("openrouter", 64) as embedder,
    ):
        async with open_life(tmp_path, embedder=minilm) as life:
            entity = life.entity
            await life.use(local)
            await sent(life, "I keep bees.", secret, *FOLLOW_UPS)
            [memory] = [each for each in await life.memories() if re.search(its_words, each.text)]
            await entity.memories.pin(life.me, memory.id, random.random() < 0.4)
            for _ in range(4):
                await step(life, local)
            await entity.local_only.keep_memory(life.me, memory.id)
            await learn_with(life, memory_model)
            await entity.change_settings(deep=seed % 2 == 0)
            await entity.models.connect(embedder.connection)
            await entity.reindexing.choose_from_provider(embedder.name, "embedding", may_leave=True)
            await entity.embedder.prepare()
            for _ in range(8):
                await step(life, random.choice([local, chat, chat]))
                await entity.reindexing.worker.drain()
                await background_work(life)
            await life.later(days=1)
            await life.use(chat)
            assert await sent(life, "I play the oboe.", *BROAD) == ["I play the oboe.", *BROAD]
            await background_work(life)
        for everything in (heard(chat), heard(memory_model), " ".join(embedder.texts)):
            assert "oboe" in everything
            assert not forms.search(everything)
