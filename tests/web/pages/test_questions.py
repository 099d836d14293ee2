"""Unsure memories, a model's labels and long lists of memories, in a real browser."""

from dataclasses import replace
from datetime import timedelta

import pytest
from playwright.async_api import expect

from perdure.engine.memory.curation import PAGE
from perdure.engine.model.memory import Change
from support.browser import DESKTOP, PHONE, check_view, device

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def doubt(server, *words):
    """Make these the only unsure memories."""
    for memory in await server.entity.memories.unsure(await server.entity.person()):
        await server.amend(memory.text, unsure=False)
    for each in words:
        await server.amend(each, critical=True, unsure=True)


async def flags(server, words):
    memory = await server.memory(words)
    return memory.critical, memory.unsure


async def test_a_question_under_a_message_is_answered_either_way_and_undone(page, lived):
    await page.goto(lived.url)
    await doubt(lived, "Miso")
    message = page.locator(".message.user", has_text="allergic to sesame")
    question, answer = message.locator(".question"), message.locator(".answer")
    await expect(question).to_contain_text("Always keep “My cat is called Miso")
    for tap, says, critical in [("No,", "Now an ordinary memory", False), ("Yes,", "Always kept", True)]:
        await question.get_by_role("button", name=tap).click()
        await expect(answer).to_contain_text(says)
        await expect(question).to_have_count(0)
        assert await flags(lived, "Miso") == (critical, False)
        await answer.get_by_role("button", name="Undo").click()
        await expect(answer).to_have_count(0)
        assert await flags(lived, "Miso") == (True, True)


async def test_the_chat_points_to_old_questions_which_are_cleared_and_restored_at_once(page, lived):
    lived.entity.clock.set(lived.entity.clock.now() + timedelta(days=2))
    await page.goto(lived.url)
    await doubt(lived, "Miso", "Porto", "sesame")
    await expect(page.get_by_text("Should 3 things that you said always be kept?")).to_be_visible()
    await page.get_by_role("link", name="Have a look").click()
    await page.wait_for_url("**/memory?*")
    rows = page.locator("#unsure li")
    await rows.filter(has_text="sesame").get_by_role("button", name="Yes,").click()
    await page.get_by_role("button", name="No to all 2").click()
    await expect(rows).to_have_count(0)
    assert [await flags(lived, each) for each in ("Miso", "Porto")] == [(False, False)] * 2
    await page.get_by_role("button", name="Undo: no to all").click()
    await expect(rows).to_have_count(2)
    assert await flags(lived, "sesame") == (True, False)


async def test_clearing_spares_what_the_page_did_not_show(lived):
    await doubt(lived, "Miso", "sesame")
    await lived.http.post("/memory/clear", data={"ids": f"{(await lived.memory('Miso')).id} gone"})
    assert [await flags(lived, each) for each in ("Miso", "sesame")] == [(False, False), (True, True)]


async def test_undoing_a_long_list_restores_it_all_even_once_it_has_gone_cold(lived):
    entity, person = lived.entity, await lived.entity.person()
    like = replace(await lived.memory("Miso"), critical=True, unsure=True)
    many = [replace(like, id=f"m{n}", text=f"Doubt {n}") for n in range(450)]
    await entity.ticker.commit(person.id, [Change(None, None, each) for each in many])
    await entity.memories.clear(person, {each.id for each in many})
    [middle] = await entity.memories.log(person, about="m225")
    entity.clock.set(entity.clock.now() + timedelta(days=800))
    await entity.tick()
    assert (await lived.memory("Doubt 449")).state == "cold"
    await entity.memories.undo(person, middle.key)
    assert {each.id for each in await entity.memories.unsure(person)} >= {each.id for each in many}


async def test_a_label_is_marked_as_the_models_beside_the_persons_words(page, lived):
    await lived.amend("Porto", label="Lives in <b>Portugal</b>")
    porto = await lived.memory("portugal")
    for path, holder in [
        ("memory", ".memories li"),
        (f"memory/story?id={porto.id}", ".subject"),
        ("you", ".known"),
    ]:
        await page.goto(f"{lived.url}/{path}")
        label = page.locator(holder, has_text="I moved to Porto").locator(".label")
        await expect(label).to_have_text("In the model’s words: Lives in <b>Portugal</b>")


async def test_older_and_newer_turn_the_page_of_a_search(page, lived):
    like = await lived.memory("Miso")
    many = [replace(like, id=f"m{n}", text=f"Shelf {n}") for n in range(PAGE + 2)]
    await lived.entity.ticker.commit(like.person, [Change(None, None, each) for each in many])
    await page.goto(f"{lived.url}/memory?q=shelf")
    await page.get_by_role("button", name="Older").click()
    await expect(page.locator(".memories .words")).to_have_text(["Shelf 1", "Shelf 0"])
    await page.get_by_role("button", name="Newer").click()
    await expect(page.locator(".memories li")).to_have_count(PAGE)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_questions_are_accessible_and_fit(browser, lived, viewport):
    await doubt(lived, "Miso", "Porto")
    story = f"memory/story?id={(await lived.memory('Miso')).id}"
    async with device(browser, viewport=viewport) as page:
        for path, ready in [("", ".question"), ("memory", "#unsure li"), (story, ".question")]:
            await page.goto(f"{lived.url}/{path}")
            await check_view(page, ready)


async def test_a_line_counts_the_messages_still_to_be_read_again(page, lived):
    entity, person = lived.entity, await lived.entity.person()
    ids = [message.id for message in await lived.messages() if message.role == "user"]
    await page.goto(lived.url)
    later = entity.clock.now() + timedelta(hours=1)
    await entity.store.jobs.add(person.id, ids, "reread", later)
    line = page.get_by_text("Reading your old messages again")
    await expect(line).to_contain_text("8 to go")
    entity.clock.set(later)
    await expect(line).to_have_count(0)
