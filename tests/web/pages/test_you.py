"""The page "What I know about you", and background use in Settings, in a real browser."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.browser import PHONE, check_view
from support.live_server import live_server

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_profile_keeps_an_aspect_together_and_the_demo_keeps_its_heading_on_a_phone(page, tmp_path):
    async with live_server(tmp_path, demo=True) as server:
        await server.tell("I have a dog called Rex.", "My cat is called Miso.", "I grew up in Hull.")
        await page.set_viewport_size(PHONE)
        await page.goto(f"{server.url}/you")
        await expect(page.locator(".aspect")).to_have_text(["Household", "Household", "Background"])
        await page.goto(f"{server.url}/memory")
        assert await page.locator("h1").evaluate("each => each.scrollWidth <= each.clientWidth")


async def test_reading_and_correcting_what_it_knows(page, tmp_path):
    clock = ManualClock(datetime(2026, 3, 1, 9, tzinfo=UTC))
    async with live_server(tmp_path, clock=clock) as server:
        await server.tell("I live in Leeds.", "My cat is called Miso.")
        await server.tell("When I send an invoice, I total the timesheet and copy in <b>Marit</b>.")
        for _ in range(3):
            clock.advance(timedelta(days=7))
            await server.tell("I went swimming.")
        await page.goto(f"{server.url}/you")

        workflows = page.get_by_role("region", name="Workflows")
        await expect(workflows.locator(".steps")).to_contain_text("<b>Marit</b>")
        await workflows.locator(".correct summary").click()
        await check_view(page, "textarea")
        await workflows.get_by_role("textbox", name="Steps").fill("Total the hours. Copy in Olu.")
        await workflows.get_by_role("button", name="Save").click()
        await expect(workflows.locator(".steps")).to_contain_text("Copy in Olu")

        await page.set_viewport_size(PHONE)
        await page.get_by_role("button", name="Not true: Tends to go swimming on Sundays.").click()
        await expect(page.get_by_role("button", name="Restore")).to_be_visible()
        await page.get_by_role("button", name="Leave out: I live in Leeds.").click()
        await check_view(page, "text=Home, left out")
        assert (await server.entity.insights.findings(await server.entity.person())) == []

        await server.entity.store.usage.reserve(clock.now().date(), "summaries", 9)
        await page.goto(f"{server.url}/settings")
        await page.get_by_label("Most calls in a day").fill("1")
        await page.get_by_label("Most calls in a day").press("Enter")
        await expect(page.get_by_text("cap is reached")).to_be_visible()
        await expect(page.get_by_role("row", name="Summaries 1 0 Unknown")).to_be_visible()
