from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.live_server import live_server

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_chat_shows_where_the_work_stood_once_its_sitting_is_over(tmp_path, page):
    clock = ManualClock(datetime(2026, 3, 1, 9, tzinfo=UTC))
    async with live_server(tmp_path / "quilting", clock=clock) as server:
        await server.tell("Help me design a quilt for the <b>Harrogate</b> show. We settled on hexagons.")
        await server.tell("The quilt will be indigo. Tomorrow we choose the wadding.")
        await page.goto(server.url)
        await expect(page.locator(".message")).to_have_count(4)
        await expect(page.locator(".handoff")).to_have_count(0)

        clock.advance(timedelta(hours=3))
        await page.reload()
        await page.get_by_text("Where the work stood").click()
        await expect(page.locator(".handoff")).to_contain_text("Tomorrow we choose the wadding.")
        await expect(page.locator(".handoff")).to_contain_text("<b>Harrogate</b>")
        await expect(page.locator(".handoff dt")).to_have_text(
            ["What was being done", "Decided along the way", "Where the work stopped"]
        )
        await expect(page.locator("dt:text('Decided') + dd")).to_have_text("We settled on hexagons.")
