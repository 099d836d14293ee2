"""Erasing along the trail. The conversations are model-written."""

import pytest

from perdure.engine.model.errors import BadInput
from perdure.engine.model.journal import ERASED
from support.model_server import ModelServer, Reply
from support.privacy import on_disk

LOAN = "I borrowed £23,500 from Halvorsen Credit to cover my poker losses."
ADVICE = "That sounds heavy. Thank you for saying so. Poker can take hold of anyone. £23,500 can be repaid."


@pytest.fixture
async def model(life):
    with ModelServer("ollama") as server:
        await talk_to(life, server)
        yield server


async def talk_to(life, server):
    await life.use(server)
    await life.entity.models.choose_for_memory(None, enabled=False)


async def turn(life, server, said, answer):
    server.queue(answer)
    return await life.say(said)


def whys(preview, sort="reply"):
    return {each.redaction.message.id: each.why for each in preview.of(sort)}


async def texts(life):
    return [message.text for message in await life.messages()]


async def test_every_version_of_the_answer_goes_whole_with_its_thinking(life, model):
    first = await turn(life, model, LOAN, Reply(ADVICE, reasoning="They play cards for money."))
    model.queue("Card rooms are built to keep people in them.")
    await life.finish(await life.entity.conversation.regenerate(life.me, first.id))
    await turn(life, model, "How long do I boil an egg?", "Seven minutes gives you a soft yolk.")

    preview = await life.entity.erasing.of_words(life.me, "Halvorsen")
    assert list(whys(preview).values()) == ["answered", "answered"]
    await life.entity.erasing.erase(life.me, preview, {})
    assert (await texts(life))[:2] == [ERASED, ERASED] and "soft yolk" in (await texts(life))[3]
    assert not [
        w
        for w in (b"poker", b"23,500", b"card")
        if w in on_disk(life.folder).lower().replace(b"discard", b"")
    ]


async def test_the_trail_goes_on_from_reply_to_reply(life, model):
    await turn(life, model, LOAN, "Your poker losses call for a Stepchange repayment schedule.")
    life.wait(days=9)
    second = await turn(
        life, model, "Which schedule was it?", "The Stepchange repayment schedule, for poker."
    )
    assert second.id in whys(await life.entity.erasing.of_words(life.me, "Halvorsen"))


async def test_the_standing_block_alone_selects_nothing(life, model):
    await turn(life, model, "I am severely allergic to cashews.", "Noted.")
    life.wait(days=3)
    plain = await turn(life, model, "Name a good film.", "You might like Stalker.")
    life.wait(days=3)
    telling = await turn(
        life, model, "Name a good book.", "Try Emma. Read it with a snack, but skip cashews."
    )
    [memory] = await life.memories()
    trail = await life.entity.trails.follow(life.me.id, memories=[memory])
    assert trail.standing == {plain.id}
    assert [(each.message.id, each.why) for each in trail.replies][1:] == [(telling.id, "repeats")]


async def test_a_chance_word_in_common_is_only_offered(real_life):
    await real_life.tell("I live in Salt Lake City.")
    real_life.wait(days=30)
    await real_life.tell("How do I boil pasta?")
    await real_life.tell("You need plenty of salt in the water.", role="assistant")
    [memory] = await real_life.memories()
    preview = await real_life.entity.erasing.of_memory(real_life.me, memory.id)
    assert [(each.sort, each.by_default) for each in preview.choices] == [("words", True), ("echo", False)]


async def test_a_rewording_with_no_word_in_common_is_found(real_life):
    with ModelServer("ollama") as server:
        await talk_to(real_life, server)
        await turn(real_life, server, "I lost my savings gambling online.", "I am sorry.")
        plain = await turn(
            real_life, server, "What should I cook?", "Try a risotto. You need stock and rice."
        )
        reworded = await turn(
            real_life,
            server,
            "And tomorrow?",
            "Soup. It is cheap. That helps, after the money you blew on betting.",
        )
    found = whys(await real_life.entity.erasing.of_words(real_life.me, "gambling"))
    assert reworded.id in found and plain.id not in found


async def test_related_messages_are_offered_and_go_only_if_ticked(life, model):
    await turn(life, model, "I had a vasectomy in 2021.", "Thank you for telling me.")
    life.wait(days=20)
    await turn(life, model, "Should I tell Priya about the vasectomy?", "Honesty tends to help.")
    await turn(life, model, "How long do I boil an egg?", "Seven minutes.")
    preview = await life.entity.erasing.of_words(life.me, "I had a vasectomy in 2021")
    [related] = preview.of("related")
    assert related.redaction.pieces == ["Should I tell Priya about the vasectomy?"]
    assert (
        related.redaction.message.id not in (await life.entity.erasing.chosen(life.me, preview, {})).messages
    )

    remains = await life.entity.erasing.erase(life.me, preview, {related.key: True})
    assert not remains.left and await texts(life) == [
        *[ERASED] * 4,
        "How long do I boil an egg?",
        "Seven minutes.",
    ]
    assert b"vasectom" not in on_disk(life.folder)


async def test_a_brief_question_straight_after_is_offered_whatever_its_words(life, model):
    await turn(life, model, "I had a vasectomy in 2021.", "Thank you for telling me.")
    await turn(life, model, "Could I still become a father?", "Sometimes.")
    await turn(life, model, "How long do I boil an egg?", "Seven minutes.")
    preview = await life.entity.erasing.of_words(life.me, "I had a vasectomy in 2021")
    assert [each.redaction.pieces for each in preview.of("related")] == [["Could I still become a father?"]]


async def test_an_unticked_item_stays_with_what_was_learnt_from_it(life, model):
    await turn(life, model, "I live in Tromsø.", "A fine place.")
    reply = await turn(life, model, "My brother works in Tromsø.", "Then you have company.")
    preview = await life.entity.erasing.of_words(life.me, "tromsø")
    spared = {c.key: False for c in preview.choices if c.redaction.message.id in (reply.id, reply.reply_to)}
    remains = await life.entity.erasing.erase(life.me, preview, spared)
    assert await texts(life) == [ERASED, ERASED, "My brother works in Tromsø.", "Then you have company."]
    assert await life.texts() == ["My brother works in Tromsø."] and len(remains.left) == 2


async def test_parts_of_words_are_offered_unticked(life):
    await life.tell(
        "My neighbour is called Art.", "I work as a cartographer.", "We went to a party. Art's was better."
    )
    await life.entity.plans.make(life.me, "Start the quarterly report")
    preview = await life.entity.erasing.of_words(life.me, "art")
    assert [each.redaction.pieces for each in preview.of("part")] == [
        ["I work as a cartographer."],
        ["We went to a party."],
    ]
    assert not preview.found.plans
    await life.entity.erasing.erase(life.me, preview, {})
    assert await texts(life) == [ERASED, "I work as a cartographer.", f"We went to a party. {ERASED}"]

    preview = await life.entity.erasing.of_words(life.me, "art")
    with pytest.raises(BadInput, match="Nothing is ticked"):
        await life.entity.erasing.erase(life.me, preview, {})
    await life.entity.erasing.erase(life.me, preview, {preview.of("part")[0].key: True})
    assert b"cartograph" not in on_disk(life.folder) and "party" in (await texts(life))[2]


async def test_names_that_only_have_the_letters_are_kept(life):
    attaching = life.entity.attaching
    for id, name in (("a", "chart.txt"), ("b", "art notes.txt")):
        await attaching.upload(life.me, id, 0, b"Some figures.", 13)
        await attaching.read(life.me, id, name)
    await attaching.attach(life.me, ["a", "b"])
    await life.entity.erasing.erase(life.me, await life.entity.erasing.of_words(life.me, "Art"), {})
    parts = await life.store.journal.before(life.me.id, None, 9, parts="all")
    assert [part.file for part in parts] == ["chart.txt", ERASED]


async def test_ones_own_unsent_uploads_go_too(life):
    dag, attaching = await life.entity.person("dag"), life.entity.attaching
    for person, id, data in (
        (life.me, "a", b"Halvorsen: overdue"),
        (life.me, "b", b"Eggs"),
        (dag, "a", b"Halvorsen"),
    ):
        await attaching.upload(person, id, 0, data, len(data))
        await attaching.read(person, id, f"{id}.txt")
    await life.entity.erasing.erase(life.me, await life.entity.erasing.of_words(life.me, "halvorsen"), {})
    kept = [bool(await attaching.uploads.get(*key)) for key in (("me", "a"), ("me", "b"), ("dag", "a"))]
    assert kept == [False, True, True]


async def test_it_says_which_hosted_model_had_it(life):
    with ModelServer("openrouter") as server:
        await talk_to(life, server)
        await turn(life, server, LOAN, ADVICE)
        await turn(life, server, "How long do I boil an egg?", "Seven minutes.")
    preview = await life.entity.erasing.of_words(life.me, "Halvorsen")
    remains = await life.entity.erasing.erase(life.me, preview, {})
    assert remains.hosted == {server.model: 2} and "127.0.0.1" in remains.hosts[0]
