"""An answer from the server that reaches the chat after the person, or the stream, has moved on."""

import asyncio
from dataclasses import replace

import pytest
from playwright.async_api import expect

from support.browser import device, send

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def hold(page, pattern):
    """A queue that gets the next such request once the server has answered it. The page still waits."""
    held, routes = asyncio.Queue(), []

    async def keep(route):
        routes.append(route)
        if len(routes) == 1:
            held.put_nowait((route, await route.fetch()))
        else:
            await route.continue_()

    await page.route(pattern, keep)  # With `times=1`, Playwright would let go of what other routes hold.
    return held


async def release(route, response):
    await route.fulfill(response=response)


async def test_the_welcome_card_leaves_the_focus_where_the_person_has_put_it(page, server):
    held = await hold(page, "**/welcome")
    await page.goto(server.url)
    await send(page, "Hello")
    answer = await held.get()
    await page.locator("#picker summary").click()
    await expect(page.get_by_label("Filter models")).to_be_focused()
    await release(*answer)
    await expect(page.locator("#welcome")).to_have_count(0)
    await expect(page.get_by_label("Filter models")).to_be_focused()


async def test_why_this_answer_opens_though_its_reply_was_redrawn_meanwhile(browser, lived):
    await lived.entity.save_person(replace(await lived.entity.person(), zone="UTC"))
    async with device(browser, timezone_id="Asia/Bangkok") as page:
        zones, whys = await hold(page, "**/zone"), await hold(page, "**/why?*")
        await page.goto(lived.url)
        opener = page.get_by_role("button", name="Why this answer").last
        await opener.click()
        why = await whys.get()
        await release(*await zones.get())
        await expect(page.locator(".user time").first).to_have_text("16:00")
        await release(*why)
        await expect(page.get_by_role("dialog", name="Why this answer")).to_be_visible()
        await page.keyboard.press("Escape")
        await expect(opener).to_be_focused()


async def test_an_old_answer_does_not_undo_what_the_stream_has_brought(page, server):
    held = await hold(page, "**/regions")
    await page.goto(server.url)
    await page.get_by_role("button", name="Skip").click()
    answer = await held.get()
    await server.entity.change_settings(name="Wren")
    await expect(page.locator(".brand")).to_have_text("Wren")
    async with page.expect_request_finished(lambda request: request.url.endswith("/regions")):
        await release(*answer)
    await send(page, "Hello")
    await expect(page.locator(".brand")).to_have_text("Wren")
