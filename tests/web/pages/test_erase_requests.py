"""From "forget that I…" in the chat to the erasure itself."""

import pytest
from playwright.async_api import expect

from support.browser import send
from support.live_server import live_server

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_asking_in_the_chat_leads_to_the_preview(tmp_path, page):
    async with live_server(tmp_path) as server:
        await server.tell("I smoke cigars")
        await page.goto(server.url)
        await send(page, "forget that I smoke cigars")
        await page.get_by_role("link", name="Choose what to erase").click()
        await expect(page.get_by_label("Words to forget")).to_have_value("smoke cigars")
        await page.get_by_role("button", name="Preview").click()
        await expect(page.locator("#erasing")).to_contain_text("I smoke cigars")
        assert await server.memory("cigars")
