"""Senses in a browser."""

from datetime import timedelta

import pytest
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.browser import PHONE, check_view, device, send
from support.life import START
from support.live_server import live_server
from support.outside import Answer, current

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_sense_is_turned_on_goes_stale_and_recovers(tmp_path, outside, page):
    clock = ManualClock(START)
    async with live_server(tmp_path, environ=outside.environ, clock=clock) as server:
        await page.goto(f"{server.url}/settings")
        await page.get_by_label("Place", exact=True).fill("Lyon")
        await page.get_by_role("button", name="Find").click()
        await check_view(page, "#places .button")
        await page.get_by_role("button", name="Lyon Rhône-Alpes, France").click()
        await page.get_by_role("button", name="Turn on Weather").click()
        side = page.locator(".readings")
        await expect(side).to_contain_text("9 °C, light rain")
        await expect(side.get_by_role("link", name="Open-Meteo")).to_be_visible()
        await page.get_by_label("Your units").select_option("imperial")
        await expect(side).to_contain_text("49 °F")

        await page.goto(server.url)
        await expect(side).to_contain_text("Fresh")
        good, outside.answers["/weather"] = outside.answers["/weather"], Answer(status=503)
        clock.advance(timedelta(hours=3))
        await expect(side).to_contain_text("Stale")
        await expect(side).to_contain_text("3 hours ago")
        await send(page, "Do you know the weather?")
        await page.get_by_role("button", name="Why this answer").click()
        await check_view(page, ".receipt .freshness-stale")
        await expect(page.locator(".receipt").get_by_role("link", name="Open-Meteo")).to_be_visible()

        await page.goto(f"{server.url}/settings")
        await check_view(page, "#channels .retry")
        outside.answers["/weather"] = good
        await page.get_by_role("button", name="Try now").click()
        await expect(side).to_contain_text("Fresh")


async def test_a_calendar_and_a_persona_are_set_up_on_a_phone(tmp_path, outside, browser):
    async with (
        live_server(tmp_path, environ=outside.environ, clock=ManualClock(START)) as server,
        device(browser, viewport=PHONE) as page,
    ):
        await page.goto(f"{server.url}/settings")
        await page.get_by_text("Add a calendar").click()
        for path, outcome in [("missing", "nothing at that address"), ("calendar?key=s3cret", "Dentist")]:
            await page.get_by_label("Calendar address").fill(f"{outside.url}/{path}")
            await page.get_by_role("button", name="Add calendar").click()
            await expect(page.locator("#senses")).to_contain_text(outcome)
        await check_view(page, "#channels .freshness-fresh")
        assert "s3cret" not in (await server.http.get("/settings")).text

        await page.get_by_role("button", name="City").click()
        form = page.locator("form:has(.personas)")
        await form.get_by_role("button", name="Save").click()
        await expect(form).to_contain_text("Saved")
        assert (await server.entity.settings()).persona.startswith("You are a city")


async def test_the_self_page_shows_what_it_has_lived_through(tmp_path, outside, page):
    clock = ManualClock(START)
    async with live_server(tmp_path, environ=outside.environ, clock=clock) as server:
        await outside.turn_on(server.entity, "air")
        [channel] = await server.entity.senses.channels(await server.entity.person())
        for fine in [8] * 8 + [150] * 5:
            outside.answers["/air"] = current(pm2_5=fine)
            clock.advance(timedelta(days=1))
            await server.entity.senses.poller.poll(channel)

        await page.goto(f"{server.url}/self")
        facet = page.locator(".facet", has_text="smoke and haze in Lyon")
        await facet.get_by_text("5 observations").click()
        await check_view(page, ".observations li")
        await facet.get_by_role("button", name="Mute").click()
        await expect(facet).to_contain_text("Muted")


async def test_bad_settings_are_refused(tmp_path, outside):
    place = {"name": "Lyon", "latitude": "45", "longitude": "4", "zone": "UTC"}
    async with live_server(tmp_path, environ=outside.environ) as server:
        for path, fields, status in [
            ("home", place | {"latitude": "nan"}, 400),
            ("home", place | {"longitude": "east"}, 400),
            ("home", place | {"zone": "Mars/Olympus"}, 400),
            ("on", {"sense": "smell"}, 400),
            ("on", {"sense": "feed", "address": " "}, 400),
            ("units", {"units": "cubits"}, 400),
            ("off", {"id": "gone"}, 404),
            ("facet", {"id": "gone", "to": "on"}, 404),
            ("home", place, 200),
        ]:
            assert (await server.http.post(f"/senses/{path}", data=fields)).status_code == status, fields
