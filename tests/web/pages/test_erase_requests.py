"""From "forget that I…" in the chat to the erasure itself, and what must not stay on an open page."""

import pytest
from playwright.async_api import expect

from support.browser import device, send
from support.live_server import live_server
from support.people import PASSWORD, invited, stored_bytes, turn_on

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_asking_in_the_chat_puts_the_preview_one_tap_away(tmp_path, page):
    async with live_server(tmp_path) as server:
        await server.tell("I smoke cigars", "I live in Tromsund")
        await page.goto(server.url)
        await send(page, "forget that I smoke cigars")
        await page.get_by_role("button", name="Undo withholding").click()
        await expect(page.locator("#messages")).to_contain_text("in use again")
        assert not (await server.memory("cigars")).muted
        await send(page, "please erase what I said about cigars")
        await page.get_by_role("link", name="Choose what to erase").wait_for()
        await page.get_by_role("link", name="Choose what to erase").click()
        await expect(page.locator("#erasing")).to_contain_text("I smoke cigars")
        assert (await server.memory("cigars")).muted
        await page.locator("#erasing").get_by_role("button", name="Erase", exact=True).click()
        await expect(page.locator("#erasing")).to_contain_text("It is erased")
        assert b"cigars" not in stored_bytes(tmp_path)
        assert await server.memory("Tromsund")


async def test_off_the_record_the_page_changes_nothing(tmp_path, page):
    async with live_server(tmp_path) as server:
        await server.tell("I live in Tromsund")
        await page.goto(server.url)
        writes = []
        page.on("request", lambda request: request.method == "POST" and writes.append(request.url))
        await page.locator(".message.user").hover()
        await page.get_by_role("button", name="Edit", exact=True).click()
        await page.locator(".editor textarea").fill("I live in Zanzibar")
        await page.get_by_role("switch").click()
        await page.locator(".editor textarea").press("Enter")
        await expect(page.locator(".editor .problem")).to_contain_text("off the record")
        await page.locator("#messages .message.assistant").hover()
        await page.get_by_role("button", name="Regenerate").click()
        await expect(page.locator("#toast")).to_contain_text("off the record")
        assert [url for url in writes if not url.endswith("/zone")] == []
        await page.get_by_role("switch").click()
        await page.locator(".editor textarea").press("Enter")
        await expect(page.locator(".message.user .body")).to_have_text("I live in Zanzibar")


async def test_the_server_refuses_an_edit_that_an_off_the_record_page_lets_through(server, page):
    await server.tell("I live in Tromsund")
    await page.add_init_script("addEventListener('htmx:confirm', (event) => event.stopPropagation(), true)")
    await page.goto(server.url)
    await page.locator(".message.user").hover()
    await page.get_by_role("button", name="Edit", exact=True).click()
    await page.locator(".editor textarea").fill("I live in Zanzibar")
    await page.get_by_role("switch").click()
    async with page.expect_response(lambda response: response.status == 403):
        await page.locator(".editor textarea").press("Enter")
    await expect(page.locator(".editor .problem")).to_contain_text("off the record")
    assert not any("Zanzibar" in message.text for message in await server.settled())


async def test_stopping_a_share_reaches_the_other_persons_open_chat(tmp_path, browser):
    async with live_server(tmp_path) as server, device(browser) as page:
        await server.tell("I live in Tromsund.")
        owner, memory = await turn_on(server.entity), await server.memory("Tromsund")
        await invited(server.entity, "dag")
        await server.entity.sharing.share(owner, memory.id)
        await page.goto(server.url)
        await page.get_by_label("Username").fill("dag")
        await page.get_by_label("Password").fill(PASSWORD)
        await page.get_by_role("button", name="Sign in").click()
        await send(page, "Where does Noor live?")
        await expect(page.locator("#messages")).to_contain_text("Tromsund")
        await page.get_by_role("button", name="Why this answer").click()
        await expect(page.locator("#receipt")).to_contain_text("Tromsund")
        await server.entity.sharing.unshare(owner, memory.id)
        await expect(page.locator("#messages")).not_to_contain_text("Tromsund")
        await expect(page.locator("body")).not_to_contain_text("Tromsund")
