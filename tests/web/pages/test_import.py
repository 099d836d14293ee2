"""Importing in a real browser."""

import asyncio
import random

import pytest
from playwright.async_api import expect

from perdure.adapters.sql.imports import SqlImports
from support.browser import DESKTOP, PHONE, check_view, device
from support.exports import chatgpt, zipped

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def choose(page, name, data):
    await page.get_by_label("Export files").set_input_files({"name": name, "mimeType": "", "buffer": data})
    await page.get_by_role("button", name="Import", exact=True).click()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_zip_is_sent_in_parts_and_reported_on(browser, server, model, viewport):
    export = {
        "conversations.json": [chatgpt("I restore clocks.", "Lovely."), {"mapping": None, "create_time": 1}],
        "photo.png": random.Random(0).randbytes(3_000_000),
    }
    async with device(browser, viewport=viewport) as page:
        await page.goto(f"{server.url}/import")
        await expect(page.get_by_role("checkbox")).not_to_be_checked()
        await choose(page, "<b>notes.txt", b"Dear diary")
        await expect(page.locator("#imports")).to_contain_text("<b>notes.txt holds no conversations")
        await choose(page, "chatgpt-export.zip", zipped(export))
        await expect(page.locator("#imports")).to_contain_text("Imported 2 messages from ChatGPT")
        await expect(page.locator(".failed-notes")).to_contain_text("conversations.json, entry 2")
        await check_view(page, "#imports section:not([data-busy])")
        await page.goto(server.url)
        await expect(page.locator(".message.user")).to_contain_text("I restore clocks.")


async def test_an_unfinished_upload_can_be_stopped(page, server):
    await server.http.post("/import", data={"name": "large.zip", "size": 10})
    await page.goto(f"{server.url}/import")
    await page.get_by_role("button", name="Stop").click()
    await expect(page.locator("#imports article")).to_contain_text("Stopped")


async def test_undated_lines_show_no_date_and_their_import_can_be_undone(page, server):
    await page.goto(f"{server.url}/import")
    await choose(page, "notes.jsonl", b'{"role": "user", "text": "I restore clocks."}')
    await expect(page.locator(".changed-notes")).to_contain_text("1 message: had no date")
    await page.goto(server.url)
    await expect(page.locator("#messages")).to_contain_text("Undated")
    await page.goto(f"{server.url}/import")
    page.once("dialog", lambda dialog: dialog.accept())
    await page.get_by_role("button", name="Undo").click()
    await expect(page.locator("#imports")).to_contain_text("Removed the 1 message that notes.jsonl had added")
    await page.goto(server.url)
    await expect(page.locator(".message.user")).to_have_count(0)


async def test_the_end_of_an_undo_shows_though_the_store_changed_meanwhile(page, server, monkeypatch):
    finish, begun, looked = SqlImports.finish_undo, asyncio.Event(), asyncio.Event()

    async def finish_late(*given):
        begun.set()
        await looked.wait()
        await finish(*given)

    monkeypatch.setattr(SqlImports, "finish_undo", finish_late)
    await page.goto(f"{server.url}/import")
    await choose(page, "notes.jsonl", b'{"role": "user", "text": "I restore clocks."}')
    await expect(page.locator("#imports section:not([data-busy]) .headline")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    await page.get_by_role("button", name="Undo").click()
    await asyncio.wait_for(begun.wait(), 30)
    for _ in range(2):  # The second look starts only once the first is over.
        async with page.expect_response("**/import/status"):
            await page.dispatch_event("body", "store-changed")
    looked.set()
    await expect(page.locator("#imports")).to_contain_text("Removed the 1 message")
