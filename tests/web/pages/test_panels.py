"""Everything around the conversation, in a real browser."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.browser import DESKTOP, PHONE, check_view, device, send
from support.live_server import live_server
from support.model_server import ModelServer, Reply

pytestmark = pytest.mark.asyncio(loop_scope="session")

RICH = "# Plan\n\nSee [this](https://example.com).\n\n```python\nx = 1  # one\n```\n\n| a |\n|---|\n| 1 |"


async def test_why_this_answer_leads_back_to_a_message_from_long_ago(page, tmp_path):
    clock = ManualClock(datetime(2019, 3, 3, 9, tzinfo=UTC))
    async with live_server(tmp_path, clock=clock) as server:
        await server.say("I am allergic to sesame.", "D1:1/allergy")
        await server.seed(80, step=timedelta(days=21))
        clock.set(datetime(2026, 3, 3, 9, tzinfo=UTC))
        await page.goto(server.url)
        await send(page, "Am I allergic to sesame?")
        await page.get_by_role("button", name="Why this answer").click()

        panel = page.get_by_role("dialog", name="Why this answer")
        await expect(panel.get_by_role("img", name="The full history")).to_be_visible()
        await panel.get_by_text("The exact prompt").click()
        await expect(panel.locator("pre").first).to_contain_text("I am allergic to sesame.")
        item = panel.get_by_role("listitem").filter(has_text="I am allergic to sesame.")
        await expect(item).to_contain_text("Always")
        await item.locator("summary").click()
        await expect(item).to_contain_text("tokens")
        await item.get_by_role("link", name="Show in conversation").click()

        await expect(page.locator(".revealed .said")).to_have_text("I am allergic to sesame.")
        await expect(page.locator(".revealed")).to_be_in_viewport()
        await expect(page.locator("#m-n1 .divider")).to_have_text(
            "Wed 22 January 2020, 00:00 · after 3 weeks"
        )
        await send(page, "Thanks!")
        await expect(page.locator(".said", has_text="Thanks!")).to_be_in_viewport()


async def test_search_and_jump_to_a_date_on_a_phone(browser, server):
    await server.seed(200, step=timedelta(hours=1))
    await server.say("The spare key is under the blue pot.")
    async with device(browser, viewport=PHONE) as page:
        await page.goto(server.url)
        await page.get_by_role("button", name="Search").click()
        await page.get_by_label("Or jump to").fill("2020-01-03")
        await page.get_by_role("button", name="Go").click()
        await expect(page.get_by_text("Note 48", exact=True)).to_be_in_viewport()

        await page.get_by_role("button", name="Search").click()
        await page.keyboard.type("spare key")
        await page.get_by_role("link", name="blue pot").click()
        await expect(page.get_by_role("dialog")).to_be_hidden()
        await expect(page.locator(".said", has_text="blue pot")).to_be_in_viewport()


async def test_switching_provider_in_mid_conversation_keeps_the_memory(page, tmp_path):
    with (
        ModelServer("ollama", models=["small"]) as local,
        ModelServer("openrouter", models=[f"vendor/big-{n}" for n in range(200)]) as hosted,
    ):
        found = {
            "PERDURE_DETECT": local.url,
            "OPENROUTER_API_KEY": hosted.key,
            "OPENROUTER_BASE_URL": hosted.url,
        }
        async with live_server(tmp_path, environ=found) as server:
            choice, bylines = page.locator("#model-choice"), page.locator(".byline")
            await page.goto(server.url)
            await page.get_by_role("button", name="Use Ollama").click()
            await expect(choice).to_contain_text("small")
            await send(page, "My cat is called Miso.")
            await expect(bylines).to_have_text(["small on this machine"])

            await choice.click()
            await page.get_by_role("button", name="Use OpenRouter").click()
            await expect(page.locator(".option")).to_have_count(202)
            assert (await server.entity.settings()).chat_model.model == "small"
            await page.get_by_label("Filter models").fill("BIG-137")
            await expect(page.locator(".option:visible")).to_have_count(1)
            await page.keyboard.press("Enter")
            await expect(choice).to_contain_text("vendor/big-137")
            await send(page, "What is my cat called?")
            await expect(bylines.nth(1)).to_have_text("vendor/big-137 left this machine")
            assert "Miso" in str(hosted.requests[0]["messages"])

            await choice.click()
            await page.get_by_role("button", name="Recall mode quotes").click()
            await expect(page.get_by_role("link", name="connect a model")).to_be_visible()


async def test_settings_are_saved_and_their_problems_shown_in_place(page, server):
    await page.goto(f"{server.url}/settings")
    character, you = page.get_by_role("region", name="Character"), page.get_by_role("region", name="You")
    await character.get_by_label("Persona").fill("You are a lighthouse keeper.")
    await character.get_by_role("button", name="Save").click()
    await expect(character.get_by_role("status")).to_have_text("Saved")
    assert (await server.entity.settings()).persona == "You are a lighthouse keeper."

    await you.get_by_role("combobox", name="Time zone", exact=True).fill("Mars/Olympus")
    await you.get_by_role("button", name="Save").click()
    await expect(you.get_by_role("alert")).to_contain_text("not a time zone")

    await page.get_by_label("Dark").check()
    with ModelServer("lmstudio") as studio:
        await page.get_by_text("Add a provider", exact=True).click()
        await page.get_by_label("Kind").select_option("LM Studio")
        await page.get_by_role("textbox", name="Address", exact=True).fill(studio.url)
        await page.get_by_role("button", name="Connect").click()
        await expect(page.locator("#connect")).to_be_hidden()
        await page.get_by_role("link", name="Choose a model").click()
        await expect(page.get_by_role("button", name=studio.model)).to_be_visible()
    await expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_every_view_is_accessible_in_both_themes_and_fits(browser, server, model, viewport):
    model.queue(RICH, Reply("Two words", error="upstream closed"))
    await server.say("Make a plan " + "long" * 60)
    await server.say("And another plan")
    async with device(browser, viewport=viewport) as page:
        await page.goto(server.url)
        await page.locator("#model-choice").click()
        await check_view(page, "form > .option")
        await page.keyboard.press("Escape")
        await page.get_by_role("button", name="Why this answer").last.click()
        await page.get_by_text("The exact prompt").click()
        await check_view(page, ".receipt pre")
        await page.keyboard.press("Escape")
        await expect(page.get_by_role("button", name="Why this answer").last).to_be_focused()
        await page.get_by_role("button", name="Search").click()
        await page.keyboard.type("plan")
        await check_view(page, ".results a")
        await page.goto(f"{server.url}/settings")
        await page.get_by_text("Add a provider", exact=True).click()
        await check_view(page, "#connect")
