import pytest
from playwright.async_api import expect

from support.browser import device

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_link_is_shown_once_and_can_be_revoked(page, server):
    await page.goto(f"{server.url}/plans")
    await page.get_by_role("button", name="Make a link").click()
    link = await page.get_by_label("Your link").input_value()
    assert (await server.http.get(link)).text.startswith("BEGIN:VCALENDAR")
    await expect(page.locator("#subscription")).to_have_count(1)
    await page.reload()
    await expect(page.get_by_label("Your link")).to_have_count(0)
    await page.get_by_role("button", name="Revoke the link").click()
    await expect(page.get_by_role("button", name="Make a link")).to_be_visible()
    assert (await server.http.get(link)).status_code == 404


async def test_the_order_of_dates_comes_from_the_browser(browser, server):
    async with device(browser, locale="en-AU", timezone_id="America/Chicago") as page:
        async with page.expect_response("**/zone"):
            await page.goto(server.url)
        await page.goto(f"{server.url}/settings")
        await expect(page.get_by_label("Dates in figures")).to_have_value("en-AU")
    assert not (await server.entity.person()).month_first
