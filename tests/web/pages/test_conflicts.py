"""Settling a contradiction, in a real browser."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_view, device

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_contradiction_is_settled_on_a_phone_and_undone_in_the_log(browser, server):
    await server.tell("I'm a teacher.", "I'm a translator.")
    await server.entity.tick()
    await server.entity.healer.heal(await server.entity.person())
    async with device(browser, viewport=PHONE) as page:
        await page.goto(f"{server.url}/memory")
        await check_view(page, ".conflict")
        await page.get_by_role("button", name="That one: “I'm a translator.”").click()
        await expect(page.locator(".conflict")).to_have_count(0)
        assert (await server.memory("teacher")).state == "superseded"

        await page.goto(f"{server.url}/log")
        await page.get_by_role("button", name="Undo: settled “I'm a teacher.”").click()
        await expect(page.locator(".change.undone")).to_have_count(2)
        await page.goto(f"{server.url}/memory")
        await page.get_by_role("button", name="Both true").click()
        await expect(page.locator(".conflict")).to_have_count(0)
        assert (await server.memory("teacher")).state == "live"
