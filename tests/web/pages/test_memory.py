"""Notes, the Memory, Self and Log pages, and erasing, in a real browser."""

import pytest
from playwright.async_api import expect

from perdure.engine.model.settings import ModelChoice
from support.browser import DESKTOP, PHONE, check_view, device, loaded, send
from support.model_server import ModelServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    await loaded(button)
    await button.click()


async def forget_words(page, words):
    await press(page, "Forget some words")
    await expect(page.get_by_label("Words to forget")).to_be_focused()
    await page.keyboard.type(f"{words}\n")


async def erase_elsewhere(server, text):
    person, forgetting = await server.entity.person(), server.entity.forgetting
    await forgetting.erase(person, await forgetting.preview_text(person, text))


async def test_a_note_says_what_was_remembered_and_undoes_it(page, server):
    await page.goto(server.url)
    notes = page.locator(".notes")
    await send(page, "I live in Leeds.")
    await expect(notes).to_contain_text("Remembered I live in Leeds")
    await send(page, "I moved to Porto.")
    await expect(notes.last).to_contain_text("in place of I live in Leeds")
    await expect(notes.first).to_contain_text("Replaced on")
    await notes.last.get_by_role("button", name="Undo").click()
    await expect(notes).to_have_count(1)
    await expect(notes).not_to_contain_text("Replaced on")
    assert (await server.memory("Leeds")).state == "live"

    await send(page, "I am allergic to sesame. I keep bees. The wifi password is otter42 this week.")
    await expect(notes.last.locator("summary")).to_have_text("Remembered 3 things 1 always kept")
    await notes.last.locator("summary").click()
    await notes.last.get_by_role("button", name="bees").click()
    await expect(notes.last).to_contain_text("Remembered 2 things")
    await expect(notes.last.get_by_text("Kept until")).to_be_visible()


async def test_a_memory_is_found_edited_pinned_muted_and_erased(page, lived):
    await page.goto(f"{lived.url}/memory")
    rows, tags = page.locator(".memories li"), page.locator(".subject .tag")
    await page.get_by_label("All", exact=True).check()
    await page.get_by_label("Search memories").fill("miso")
    await expect(rows).to_have_count(1)
    assert "miso" not in page.url
    await rows.click()
    await expect(page.locator(".sources mark")).to_contain_text("My cat is called Miso")
    await page.go_back()
    await expect(rows).to_have_count(1)
    await rows.click()

    await press(page, "Edit")
    await page.get_by_label("Wording").fill("My cat is called Mochi.")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("heading", name="Mochi")).to_be_visible()
    await press(page, "Pin")
    await expect(page.get_by_role("button", name="Unpin", exact=True)).to_be_focused()
    await press(page, "Mark as critical")
    await expect(tags).to_have_text(["Always kept", "Pinned"])
    await press(page, "Mute")
    await expect(tags).to_have_text(["Muted"])
    await page.get_by_role("button", name="Undo: muted").click()
    await expect(tags).to_have_text(["Always kept", "Pinned"])

    await press(page, "Erase…")
    await expect(page.get_by_role("group", name="What will be erased")).to_contain_text("Miso")
    await expect(page.locator(".cuts del").first).to_have_text("My cat is called Miso.")
    await expect(page.locator(".cuts").first).to_contain_text("allergic to sesame")
    await press(page, "Erase")
    await expect(page.locator("#story")).to_have_text("That memory no longer exists.")
    await press(page, "Done")
    await expect(rows.filter(has_text="sesame")).to_be_visible()
    await expect(rows.filter(has_text="cat")).to_have_count(0)


async def test_the_preview_is_changed_item_by_item_and_says_what_remains(page, server, model):
    await server.entity.models.choose_for_memory(None, enabled=False)
    model.queue("That is hard. Be kind to yourself.", "Perhaps, in time.", "Enjoy it.")
    await server.tell("Al asked me for a divorce.", "Should I contest the divorce?", "I walk to the canal.")
    await page.goto(f"{server.url}/memory")
    await forget_words(page, "Al")
    await expect(page.get_by_label("That is hard")).to_be_checked()
    await expect(page.get_by_label("I walk to the canal")).not_to_be_checked()
    await page.get_by_label("Should I contest").check()
    await page.get_by_label("That is hard").uncheck()
    await press(page, "Erase")
    await expect(page.get_by_role("group", name="What remains")).to_contain_text("That is hard")
    left = [each.text for each in await server.messages() if each.text != "[erased]"]
    assert left == ["That is hard. Be kind to yourself.", "I walk to the canal.", "Enjoy it."]


async def test_erased_words_leave_every_open_page(browser, page, lived):
    await lived.tell("Where did I live before?")
    await page.goto(lived.url)
    await page.get_by_role("button", name="Search").click()
    await page.keyboard.type("live")
    await expect(page.locator("#results")).to_contain_text("Leeds")
    await page.get_by_role("button", name="Why this answer").last.click()
    await expect(page.locator("#receipt")).to_contain_text("Leeds")
    async with device(browser) as other:
        await other.goto(f"{lived.url}/memory?show=all")
        await forget_words(other, "leeds")
        await expect(other.locator(".preview")).to_contain_text("Leeds")
        await erase_elsewhere(lived, "leeds")
        for each in (page, other):
            await expect(each.locator("body")).not_to_contain_text("Leeds")
    assert "Leeds" not in await page.content()


async def test_a_facet_shows_its_evidence_and_can_be_muted_and_erased(page, lived):
    await page.goto(f"{lived.url}/self")
    facet = page.locator(".facet")
    await expect(facet).to_contain_text("Came up on 4 days")
    await facet.get_by_text("Evidence").click()
    await press(page, "Mute")
    await expect(facet.locator(".tag")).to_have_text("Muted")
    await expect(facet.locator("mark:visible")).to_have_text(["sourdough"] * 4)

    await page.get_by_role("link", name="Log").click()
    await page.wait_for_url("**/log")
    await expect(page.locator(".change", has_text="Noticed")).to_contain_text("Upkeep")
    await page.get_by_role("button", name="Undo: muted").click()
    await expect(page.locator(".change.undone")).to_contain_text("You muted it")

    await page.get_by_role("link", name="Self").click()
    await press(page, "Erase…")
    await press(page, "Erase")
    await press(page, "Done")
    await expect(facet).to_have_count(0)


async def test_routine_upkeep_is_folded_in_the_log(page, lived):
    await lived.tell("My cat is called Miso.")
    await page.goto(f"{lived.url}/log")
    routine = page.locator(".routine").first
    await expect(routine.get_by_role("link", name="Miso").first).to_be_hidden()
    await routine.locator("summary").click()
    await expect(routine.get_by_role("link", name="Miso").first).to_be_visible()
    await check_view(page, ".routine[open]")


async def test_choosing_a_hosted_model_for_learning_says_that_messages_leave(page, server):
    with ModelServer("openrouter", models=["vendor/big"]) as hosted:
        await server.entity.models.connect(hosted.connection)
        await page.goto(f"{server.url}/settings")
        learning = page.get_by_role("region", name="Learning")
        await expect(learning.get_by_label("Automatic")).to_be_checked()
        await learning.get_by_label("A model of your choice").check()
        await expect(learning.get_by_text("will leave this machine")).to_be_hidden()
        await learning.get_by_label("Model for learning").select_option("vendor/big (hosted)")
        await check_view(page, ".learners .notice")
        await learning.get_by_role("button", name="Save").click()
        await expect(learning.get_by_role("status")).to_have_text("Saved")
    assert (await server.entity.settings()).memory_model == ModelChoice(hosted.name, "vendor/big")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_every_view_of_memory_is_accessible_in_both_themes_and_fits(browser, lived, viewport):
    porto = await lived.memory("Porto")
    async with device(browser, viewport=viewport) as page:
        await page.goto(lived.url)
        await page.locator(".notes summary").click()
        await check_view(page, ".notes[open]")
        for path, ready in [("memory?show=all", ".memories"), ("self", ".facet"), ("log", ".change")]:
            await page.goto(f"{lived.url}/{path}")
            await check_view(page, ready)
        await page.goto(f"{lived.url}/memory/story?id={porto.id}")
        await check_view(page, ".periods")
        await press(page, "Erase…")
        await check_view(page, ".preview")
