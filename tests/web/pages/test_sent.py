"""The Privacy page and zero data retention, in a real browser."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.browser import check_view
from support.life import START
from support.live_server import live_server
from support.model_server import ModelServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    """The page counts by the day, so midnight must not pass."""
    async with live_server(tmp_path, clock=ManualClock(START)) as running:
        yield running


async def test_what_was_sent_leads_to_its_receipt(page, server):
    with ModelServer("openrouter") as hosted:
        await server.use(hosted)
        await page.goto(f"{server.url}/settings")
        await page.get_by_role("button", name="Require zero data retention").click()
        await expect(page.get_by_role("button", name="Stop requiring zero")).to_be_visible()
        await server.say("My PIN is 4821. Is that <b>bad</b>?")
        await server.say("Thanks")
        assert hosted.requests[0]["provider"]["zdr"] is True
    await page.get_by_role("link", name="See what has been sent").click()
    await expect(page.locator(".sent tbody tr")).to_contain_text(hosted.url.split("/")[2])
    await page.get_by_text("2 receipts").click()
    await check_view(page, "text=Receipt 1")
    await page.get_by_role("link", name="Receipt 1").click()
    await expect(page.locator(".sent-prompt")).to_contain_text("My PIN is [masked]. Is that <b>bad</b>?")
    assert (await server.http.get("/privacy?before=soon")).status_code == 400
