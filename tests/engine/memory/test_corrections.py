"""Memories, the map and plans list and undo their corrections in one way."""

import pytest

from perdure.engine.model.errors import NotFound


async def muted(life):
    await life.tell("I keep bees.")
    [memory] = await life.memories()
    await life.entity.memories.mute(life.me, memory.id, True)

    async def stands():
        return (await life.entity.memories.story(life.me, memory.id)).memory.muted

    return life.entity.memories, memory.id, "You muted it", stands


async def renamed(life):
    await life.tell("My sister Inês lives in Porto.")
    [card] = await life.entity.subjects.find(life.me, "Inês")
    await life.entity.subjects.rename(life.me, card.subject.id, "Nessa")

    async def stands():
        return (await life.entity.subjects.card(life.me, card.subject.id)).name == "Nessa"

    return life.entity.map, card.subject.id, "Renamed", stands


async def dropped(life):
    plan = await life.entity.plans.make(life.me, "Call Mum")
    await life.entity.plans.drop(life.me, plan.id)

    async def stands():
        return not await life.entity.plans.pending(life.me)

    return life.entity.plans, plan.id, "Dropped", stands


each_kind = pytest.mark.parametrize("correct", [muted, renamed, dropped])


@each_kind
async def test_a_correction_gives_its_reason_and_is_undone_once(life, correct):
    part, id, reason, stands = await correct(life)
    [made] = await part.log(life.me, about=id, limit=1)
    assert (made.about, made.reason, made.undoable) == (id, reason, True)
    assert await stands()

    await part.undo(life.me, made.key)
    [after] = await part.log(life.me, key=made.key)
    assert (after.undone, after.undoable, await stands()) == (True, False, False)

    log = await part.log(life.me)
    await part.undo(life.me, made.key)
    assert await part.log(life.me) == log


@each_kind
async def test_nobody_else_can_list_or_undo_a_correction(life, correct):
    part, _, _, stands = await correct(life)
    dag, [made] = await life.entity.person("dag"), await part.log(life.me, limit=1)
    assert await part.log(dag) == []
    with pytest.raises(NotFound):
        await part.undo(dag, made.key)
    assert await stands()


@each_kind
async def test_a_log_lists_only_what_was_asked_for(life, correct):
    part, *_ = await correct(life)
    latest, *earlier = await part.log(life.me)
    assert await part.log(life.me, before=latest.key) == earlier
    assert await part.log(life.me, about="another") == await part.log(life.me, sources=["another"]) == []
