import pytest

from perdure.engine.model.errors import BadInput
from support.life import text_of
from support.model_server import ModelServer
from support.postgres import rows_if_asked


def bytes_of(life):
    files = b"".join(path.read_bytes() for path in life.folder.iterdir())
    return (files + rows_if_asked(life.folder)).lower()


async def forget(life, text):
    erasure = await life.entity.forgetting.preview_text(life.me, text)
    await life.entity.forgetting.erase(life.me, erasure)
    return erasure


async def test_what_is_erased_is_gone_from_every_byte(life):
    await life.say("I keep bees. I attend the Quillfeather fertility clinic. My cat is Miso.")
    await life.say("Which clinic do I attend?")
    with ModelServer("ollama") as server:
        server.queue("Good luck at your fertility clinic. Shall we talk of bees?")
        await life.use(server)
        await life.entity.models.choose_for_memory(None, enabled=False)
        replies = [await life.say("I have the clinic soon")]
        for ask in ("Is {} open today?", "Who runs {}?", "Is there a bus to {}?", "What does {} cost?"):
            replies.append(await life.say(ask.format("QUILLFEATHER Lodge")))
            await life.later(days=1)
    assert await life.memories(kinds=["facet"]) and b"quillfeath" in bytes_of(life)

    await forget(life, "quillfeather")
    assert b"quillfeath" not in bytes_of(life) and b"fertil" not in bytes_of(life)
    assert (await life.messages())[0].text == "I keep bees. [erased] My cat is Miso."
    assert (await life.messages())[5].text == "[erased] Shall we talk of bees?"
    for reply in replies:
        assert "uillfeather" not in repr(await life.entity.history.explain(life.me, reply.id))
    life.wait(days=2)
    assert 'My cat is Miso."' in await life.prompt("What is my cat called?")
    await life.store.check()


async def test_a_preview_changes_nothing(life):
    await life.tell("I owe Bram 900 euros.")
    erasure = await life.entity.forgetting.preview_text(life.me, "bram")
    assert [each.pieces for each in erasure.redactions] == [["I owe Bram 900 euros."]]
    assert await life.texts() == ["I owe Bram 900 euros."]


async def test_erasing_a_memory_takes_its_rewordings_and_leaves_the_rest_of_the_sentence(life):
    await life.tell("I love hiking and I keep bees.", "I really love hiking!")
    hiking, _ = await life.memories()
    await life.entity.forgetting.erase(
        life.me, await life.entity.forgetting.preview_memory(life.me, hiking.id)
    )
    assert b"hik" not in bytes_of(life)
    [bees] = await life.memories()
    [(message, span)] = (await life.entity.memories.story(life.me, bees.id)).sources
    assert message.text[span.start : span.end] == "I keep bees."


async def test_an_erased_correction_does_not_revive_what_it_corrected(life):
    await life.tell("I live in Leeds.", "I live in Porto.")
    await forget(life, "Porto")
    life.wait(days=2)
    for question in ("Where do I live?", "Where did I live before?"):
        assert "Leeds" not in text_of(await life.receipt(question))


async def test_words_that_were_edited_away_are_erased_too(life):
    message = await life.tell("My code word is Zanzibar.")
    await life.finish(await life.entity.conversation.edit(life.me, message.id, "I keep bees."))
    [memory] = await life.memories()
    for wording in ("I keep bees in Zanzibar.", "I keep wasps."):
        await life.entity.memories.edit(life.me, memory.id, wording)
    await forget(life, "zanzibar")
    assert b"zanzibar" not in bytes_of(life) and await life.texts() == ["I keep wasps."]


async def test_it_erases_only_the_askers_words_and_can_be_taught_again(life):
    dag = await life.entity.person("dag")
    await life.tell("I owe Bram 900 euros.", person=dag)
    await life.tell("I owe Bram 900 euros.")
    await forget(life, "Bram")
    assert (await life.texts(), await life.texts(person=dag)) == ([], ["I owe Bram 900 euros."])
    await life.tell("I owe Bram 900 euros.")
    assert await life.texts() == ["I owe Bram 900 euros."]


@pytest.mark.parametrize("text", ["", "  ", "\\"])
async def test_forgetting_nothing_is_refused(life, text):
    with pytest.raises(BadInput):
        await life.entity.forgetting.preview_text(life.me, text)
