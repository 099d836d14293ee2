"""An invited person's own calendar, in a browser."""

import pytest
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.browser import device
from support.life import START
from support.live_server import live_server
from support.people import client, invited, turn_on

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_an_invited_person_adds_and_removes_a_calendar_within_the_owners_limit(
    tmp_path, outside, browser
):
    async with (
        live_server(tmp_path, environ=outside.environ, clock=ManualClock(START)) as server,
        device(browser) as owners,
        device(browser) as page,
    ):
        people = await turn_on(server.entity), await invited(server.entity, "sam")
        for tab, person in zip((owners, page), people, strict=True):
            async with client(server.url, server.entity, person) as http:
                cookies = [{"name": k, "value": v, "url": server.url} for k, v in http.cookies.items()]
            await tab.context.add_cookies(cookies)
            await tab.goto(f"{server.url}/settings")
        await expect(page.get_by_text("Add a feed")).to_have_count(0)
        await page.get_by_text("Add a calendar").click()
        await page.get_by_label("Calendar address").fill(f"{outside.url}/calendar")
        await page.get_by_role("button", name="Add calendar").click()
        await expect(page.locator("#senses")).to_contain_text("Only a public https:// address")
        assert not outside.requests

        async with owners.expect_response("**/senses/addresses"):
            await owners.get_by_label("Calendars that invited people may add").select_option("network")
        await page.get_by_role("button", name="Add calendar").click()
        await expect(page.locator("#channels")).to_contain_text("Dentist")
        page.on("dialog", lambda dialog: dialog.accept())
        await page.get_by_role("button", name="Turn off Calendar").click()
        await expect(page.locator("#channels")).not_to_contain_text("Dentist")
