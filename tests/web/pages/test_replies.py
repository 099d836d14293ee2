"""Thinking, Continue, the receipt's figures and the budget's settings, in a real browser."""

import pytest
from playwright.async_api import expect

from support.browser import send
from support.model_server import ModelServer, Reply

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_cut_reply_with_thinking_is_continued(page, server, model, gate):
    await server.entity.models.choose_for_memory(None, enabled=False)
    model.queue(Reply("Once upon a ti", reasoning="A <b>tale</b>", hit_limit=True, gate=gate), "upon a time.")
    await page.goto(server.url)
    await send(page, "Tell me a story")
    thought = page.get_by_text("A <b>tale</b>")
    await expect(page.locator(".assistant .prose")).to_have_text("Once")
    await expect(thought).to_be_hidden()
    await page.locator(".thinking summary").click()
    gate.set()
    await expect(page.locator(".spent")).to_contain_text("written")
    await expect(thought).to_be_visible()
    await page.locator(".why").click()
    await expect(page.locator("#receipt")).to_contain_text("The provider counted")
    await page.get_by_role("button", name="Continue", exact=True).click()
    await expect(page.locator(".assistant .prose")).to_have_text("Once upon a time.")
    await expect(page.locator(".message.user")).to_have_count(1)
    await expect(page.locator(".thinking")).to_contain_text("A <b>tale</b>")
    await expect(page.locator(".spent")).to_have_text("7 tokens written")
    await expect(page.locator("#receipt")).to_contain_text("has been replaced")


@pytest.mark.parametrize(
    ("kind", "words"), [("ollama", "was not asked"), ("openrouter", "stayed on this machine")]
)
async def test_a_model_that_was_never_reached_is_not_said_to_have_been(page, server, kind, words):
    with ModelServer(kind) as mock:
        await server.use(mock)
    await page.goto(server.url)
    await send(page, "Hello")
    await expect(page.locator(".byline")).to_contain_text(words)


async def test_settings_explain_the_ceiling_and_keep_a_fixed_budget_and_the_limits(page, server, model):
    await page.goto(f"{server.url}/settings#budget")
    await expect(page.locator("#ceiling")).to_contain_text("8,000 tokens")
    await page.get_by_role("radio", name="Fixed").check()
    await page.get_by_label("Most tokens in one prompt").fill("5000")
    await page.get_by_label("Most tokens from a hosted model").fill("1000")
    for section in ("#budget", "#replies"):
        await page.locator(section).get_by_role("button", name="Save").click()
        await expect(page.locator(f"{section} output")).to_have_text("Saved")
    settings = await server.entity.settings()
    assert (settings.automatic, settings.budget, settings.hosted_reply_tokens) == (False, 5_000, 1_000)
