"""The map, and the pages of a topic and a subject, in a real browser."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_view, device

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_map_is_browsed_by_keyboard_and_corrected_on_a_phone(browser, lived):
    async with device(browser, viewport=PHONE) as page:
        await page.goto(f"{lived.url}/memory/map")
        await check_view(page, ".picture.narrow")
        await page.get_by_role("link", name="Miso, your cat").focus()
        await page.keyboard.press("Enter")
        await page.wait_for_url("**/subject?*")
        await page.get_by_label("Another name").fill("Mimi")
        await page.get_by_role("button", name="Add alias").click()
        await check_view(page, "[aria-label='Remove “Mimi”']")

        await page.goto(f"{lived.url}/memory/topic?id=identity")
        await page.get_by_text("Rename, merge or refile").click()
        await page.get_by_label("Name", exact=True).fill("Me")
        await page.get_by_role("button", name="Rename").click()
        await expect(page.locator(".subject h2")).to_have_text("Me")
        await check_view(page, ".amend")
        await page.get_by_role("button", name="Undo: renamed").click()
        await expect(page.locator(".subject h2")).to_have_text("About you")
