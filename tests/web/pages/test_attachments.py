"""Attaching files, in a real browser."""

import pytest
from playwright.async_api import expect

from support.attachments import PNG, pdf
from support.browser import check_view, send

pytestmark = pytest.mark.asyncio(loop_scope="session")

HAND_OVER = """([type, name]) => {
    const data = new DataTransfer();
    data.items.add(new File(["A few words."], name));
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    const event = type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options);
    document.querySelector("#composer textarea").dispatchEvent(event);
}"""


async def choose(page, name, data):
    async with page.expect_file_chooser() as chooser:
        await page.get_by_role("button", name="Attach files").click()
    await (await chooser.value).set_files({"name": name, "mimeType": "application/x-any", "buffer": data})


async def test_files_are_attached_refused_cited_and_erased(server, page):
    await page.goto(server.url)
    box, chips = page.locator("#composer textarea"), page.locator("#file-chips li")
    problem = page.locator("#composer .problem")
    await box.fill("Still here")
    await choose(page, "scan.pdf", pdf([""]))
    await expect(problem).to_contain_text("scan.pdf was not attached. It has no text")
    await expect(box).to_have_value("Still here")

    await page.evaluate(HAND_OVER, ["drop", "dropped.txt"])
    await page.evaluate(HAND_OVER, ["paste", "pasted.txt"])
    await page.get_by_role("button", name="Remove dropped.txt").click()
    await choose(page, "boat.png", PNG)
    await choose(page, "lease.pdf", pdf(["A lease.", "The mooring fee is 412 euros."]))
    await expect(chips).to_contain_text(["pasted.txt", "boat.png", "2 pages"])
    await send(page, "How much is the mooring fee?")
    await expect(page.locator(".assistant")).to_contain_text("lease.pdf, page 2")
    await expect(page.locator(".message .file-chip")).to_have_text(["pasted.txt", "boat.png", "lease.pdf"])
    await expect(page.locator(".attached img")).to_have_js_property("naturalWidth", 1)
    await expect(chips).to_have_count(0)
    await page.evaluate(HAND_OVER, ["drop", "next.txt"])
    await check_view(page, ".attached")

    await page.get_by_role("link", name="Erase lease.pdf").click()
    await page.locator("#erasing").get_by_role("button", name="Erase", exact=True).click()
    await expect(page.locator("#erasing .preview")).to_have_count(0)
    await page.goto(server.url)
    await expect(page.locator("#messages")).not_to_contain_text("412 euros")

    await page.get_by_role("switch", name="Off the record").click()
    await page.evaluate(HAND_OVER, ["drop", "secret.txt"])
    await expect(problem).to_contain_text("off the record")
    await expect(chips).to_have_count(0)
