"""Turning deep recall on, and reading what it did, in a browser."""

from datetime import timedelta

import pytest
from playwright.async_api import expect

from support.browser import check_view, send
from support.model_server import ModelServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_why_this_answer_shows_all_that_deep_recall_did(page, lived, chat):
    entity = lived.entity
    await entity.tick()
    entity.clock.advance(timedelta(days=3))
    await page.goto(f"{lived.url}/settings")
    await expect(
        page.get_by_role("radiogroup", name="Deep recall").get_by_label("Off", exact=True)
    ).to_be_checked()
    for bad in ({"mode": "deeper", "tokens": "0"}, {"mode": "on", "tokens": "-1"}):
        assert (await lived.http.post("/settings/deep", data=bad)).is_client_error
    await page.get_by_label("On, with an opening sentence").check()
    async with page.expect_response("**/settings/deep"):
        await page.get_by_label("Extra tokens").press("Enter")

    await lived.use(chat)
    await page.goto(lived.url)
    await send(page, "Tell me something that I would enjoy hearing")
    await expect(page.locator(".prose").last).to_have_text("Let me think back. Sticky, mostly.")
    await lived.settled()
    await page.reload()
    await page.get_by_role("button", name="Why this answer").last.click()
    panel = page.locator(".deep")
    for part in ("1 call", "Let me think back.", "Their main pastime", "added", "asked for this search"):
        await expect(panel).to_contain_text(part)
    await check_view(page, ".deep")


@pytest.fixture
def chat():
    with ModelServer(default=scripted) as server:
        yield server


def scripted(body):
    asked = body["messages"][-1]["content"]
    if "<map>" in asked:
        return (
            '<opening>Let me think back.</opening><topic reason="Their main pastime">sourdough</topic>'
            '<fact reason="A move would matter">where I live</fact><dates>1999</dates>'
        )
    return "<search_memory>cat</search_memory>" if "<search_memory>" in asked else "Sticky, mostly."
