"""The healer repairs what it can, asks about little, and never overrules the person."""

import pytest

from perdure.engine.features.repair import healer
from perdure.engine.model.errors import NotFound
from perdure.engine.model.memory import change
from support.reading import MISJUDGED

JOBS = ("I'm a teacher.", "I'm a translator.")
BEES = "The light is lovely this evening."


async def heal(life, *days):
    """Say these on successive days, then have the healer read the whole history, again if it has before."""
    for text in days:
        life.wait(days=1)
        await life.tell(text)
    await life.entity.map.filer.tick()
    await life.store.healing.advance("me", healer.Progress(), life.clock.now())
    await life.entity.healer.heal(life.me)


async def queue(life, person=None):
    return [(c.earlier.text, c.later.text) for c in await life.entity.conflicts.queue(person or life.me)]


async def settle(life, answer, person=None):
    [conflict] = await life.entity.conflicts.queue(life.me)
    await life.entity.conflicts.settle(person or life.me, conflict.earlier.id, conflict.later.id, answer)


async def undo_last(life, by):
    entry = next(each for each in await life.store.memories.log("me") if each.by == by)
    await life.entity.memories.undo(life.me, entry.key)


async def test_it_waits_for_enough_activity_and_reads_a_bounded_stretch(life, monkeypatch):
    monkeypatch.setattr(healer, "_MESSAGES", 12)
    await life.tell(*["ok"] * (healer.ENOUGH_MESSAGES - 3), *JOBS)
    await life.entity.tick()
    assert (await life.store.healing.progress("me")).at is None
    await life.tell("ok")
    for expected in ([], [JOBS]):
        await life.entity.tick()
        assert await queue(life) == expected


@pytest.mark.parametrize(
    ("earlier", "later", "asked"),
    [
        (*JOBS, True),
        ("My dentist is Dr Rao.", "My dentist is Dr Lim.", True),
        ("My yoga class is on Monday.", "My pottery class is on Friday.", False),
        ("I have a cat.", "I have a dog.", False),
        ("My sister is a nurse.", "I'm a translator.", False),
        ("I'm a teacher.", "I'm also a translator.", False),
        ("I ran 5 km yesterday.", "I ran 8 km yesterday.", False),
    ],
)
async def test_only_a_probable_conflict_is_queued(life, earlier, later, asked):
    await heal(life, earlier, later)
    assert await queue(life) == [(earlier, later)] * asked


async def test_a_plain_contradiction_is_settled_without_asking(life):
    await heal(life, "I don't drink coffee.", "I drink black coffee.")
    assert (await life.texts(), await queue(life)) == (["I drink black coffee."], [])


@pytest.mark.parametrize(("answer", "holding"), [("both", JOBS), ("earlier", JOBS[:1]), ("later", JOBS[1:])])
async def test_an_answer_holds_through_healing_and_rebuilding_until_it_is_undone(life, answer, holding):
    await heal(life, *JOBS)
    before = await life.memories()
    await settle(life, answer)
    await heal(life)
    async for _ in life.entity.rebuilder.rebuild(life.me):
        pass
    assert (tuple(await life.texts()), await queue(life)) == (holding, [])
    life.wait(days=1)
    await life.tell(*["ok"] * 30)
    prompt = await life.prompt("Am I a teacher or a translator?")
    assert tuple(job for job in JOBS if job in prompt) == holding
    await undo_last(life, "person")
    assert (await life.memories(), await queue(life)) == (before, [JOBS])


async def test_a_conflict_is_its_person_s_alone_and_goes_with_an_erasure(life):
    await heal(life, *JOBS)
    dag = await life.entity.person("dag")
    assert await queue(life, dag) == []
    with pytest.raises(NotFound):
        await settle(life, "later", dag)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "translator"))
    assert await life.store.database.read.all("SELECT * FROM conflicts") == []


async def test_a_model_s_link_is_a_flag_and_an_undone_one_is_not(life):
    pair = ("I keep bees.", "I keep hens.")
    await heal(life, *pair)
    assert await queue(life) == []
    old, new = await life.memories()
    unlinked = change(None, old, revised_by=())
    linked = change("linked", unlinked.after, source=new.sources[0], by="model", revised_by=(new.id,))
    await life.store.memories.apply("me", [unlinked, linked], life.clock.now())
    await heal(life)
    assert await queue(life) == [pair]
    await undo_last(life, "model")
    await heal(life)
    assert await queue(life) == []


@MISJUDGED
async def test_a_conflict_is_seen_however_the_earlier_is_put(life):
    pair = ("My bees live on the allotment.", "I keep the bees by the orchard.")
    await heal(life, *pair)
    assert await queue(life) == [pair]


async def test_duplicates_are_merged_once(life):
    said = ["I love hiking.", "I really love hiking!", "I love hiking with Tom."]
    await life.tell(*said)
    [twin] = await life.memories("merged")
    await life.store.memories.apply(
        "me", [change(None, twin, state="live", successor=None)], life.clock.now()
    )
    await heal(life)
    assert await life.texts("merged") in ([said[0]], [said[1]])
    await undo_last(life, "healer")
    await heal(life)
    assert await life.texts() == said


async def test_what_was_insisted_on_is_remembered_once(life):
    await heal(life, BEES)
    assert await life.texts() == []
    await life.tell("Don't forget that.")
    await heal(life)
    assert BEES in await life.texts()
    await undo_last(life, "healer")
    await heal(life)
    assert BEES not in await life.texts()


async def test_the_reader_is_asked_only_about_a_link_that_is_not_yet_queued(life, monkeypatch):
    await life.tell("I have a cat.", "I have a dog.", "I love hiking.", "I love cycling.", *JOBS)
    reader, asked = life.entity.reading.reader, []
    compare = reader.compare
    monkeypatch.setattr(reader, "compare", lambda pairs: asked.extend(pairs) or compare(pairs))
    await heal(life)
    await heal(life)
    assert (asked, await queue(life)) == ([JOBS], [JOBS])


async def test_a_memory_is_refiled_but_not_after_the_person_has_put_it_back(life):
    await heal(life, "I repaired the kayak rudder with epoxy.", "My sourdough starter needs rye flour.")
    map, (kayak, bread) = life.entity.map, await life.memories()

    async def topic_of(memory):
        return (await life.store.topics.filings("me", ids=[memory.id]))[0].topic

    home, wrong = await topic_of(kayak), await topic_of(bread)
    await map.refile(life.me, kayak.id, wrong, by="tick")
    await heal(life, "Is the harbour crane working?")
    assert await topic_of(kayak) == home
    await map.undo(life.me, (await map.log(life.me))[0].key)
    await heal(life, "Is the harbour crane fixed?")
    assert await topic_of(kayak) == wrong


async def test_topics_that_have_grown_alike_are_merged_once(life, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("perdure.engine.features.topics.sorting.BELONGS", 9)
        await heal(life, "Is the kayak rudder epoxy?", "Was the kayak rudder epoxy?")
    map = life.entity.map
    assert [each.sittings for each in await map.topics(life.me)] == [2]
    await map.undo(life.me, (await map.log(life.me))[0].key)
    await heal(life, "Is the harbour crane working?")
    assert len(await life.store.topics.all("me")) == 3
