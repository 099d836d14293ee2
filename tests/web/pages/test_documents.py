"""The Documents page, in a real browser."""

import pytest
from playwright.async_api import expect

from support.browser import PHONE, check_view
from support.documents import keep

pytestmark = pytest.mark.asyncio(loop_scope="session")

VERSIONS = [f"def fire(kiln):\n    kiln.heat({heat})\n    return '<b>done</b>'" for heat in (900, 1000, 1200)]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def test_versions_are_compared_copied_downloaded_renamed_and_regrouped(page, server):
    await keep(server.entity, "letter", "Letter", "Dear Ines,\n\nThe pots are ready.", language="")
    await keep(server.entity, "kiln", "kiln.py", *VERSIONS)
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await page.goto(f"{server.url}/plans")
    await page.get_by_role("link", name="Documents").click()
    await expect(page.locator("#documents .words")).to_have_text(["kiln.py", "Letter"])
    await page.get_by_role("link", name="kiln.py").click()
    await expect(page.locator("pre")).to_have_text(VERSIONS[2])

    await page.get_by_role("link", name="What changed").click()
    await expect(page.locator("#differences")).to_have_text("From version 2 to version 3")
    await page.get_by_label("Changes from").select_option("1")
    await button(page, "Show").click()
    await expect(page.locator("del")).to_have_text("kiln.heat(900)")
    await expect(page.locator("ins")).to_have_text("kiln.heat(1200)")
    await page.set_viewport_size(PHONE)
    await check_view(page, ".differences")

    await page.locator("[name=version]").select_option("2")
    await button(page, "Show").click()
    await expect(page.locator(".notice")).to_contain_text("earlier version")
    await page.wait_for_load_state()
    await button(page, "Copy").click()
    assert await page.evaluate("navigator.clipboard.readText()") == VERSIONS[1]
    async with page.expect_download() as started:
        await page.get_by_role("link", name="Download").click()
    download = await started.value
    assert download.suggested_filename == "kiln-v2.py"
    assert (await download.path()).read_text() == VERSIONS[1] + "\n"

    await page.get_by_label("Name", exact=True).fill("<i>oven</i>")
    await button(page, "Rename").click()
    await expect(page.locator(".subject h2")).to_have_text("<i>oven</i>")

    await button(page, "Move").click()
    await expect(page.locator(".outlook")).to_contain_text("Version 1 of 1")
    await expect(page.locator("pre")).to_have_text(VERSIONS[1])
    await page.wait_for_load_state()
    await expect(page.locator("[name=to]:invalid")).to_have_value("")  # No merge by one stray tap.
    await page.get_by_label("Grouped wrongly?").select_option("kiln")
    await button(page, "Move").click()
    await expect(page.locator(".outlook")).to_contain_text("Version 3 of 3")

    await server.entity.conversation.edit(await server.entity.person(), "kiln-3", "Never mind.")
    await expect(page.locator("pre")).to_have_text(VERSIONS[1])
