"""Plans, and being spoken to first, in a real browser."""

from datetime import UTC, datetime, timedelta

import pytest
import pytest_asyncio
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.browser import DESKTOP, PHONE, check_view, device, send
from support.live_server import live_server
from support.outside import calendar

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Headless Chromium has nowhere to show a notification, and never puts a tab out of sight.
NOTIFICATIONS = """
window.notified = [];
window.Notification = class {
  static permission = "granted";
  constructor(title, { body }) { notified.push(body); }
};"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    async with live_server(tmp_path, clock=ManualClock(datetime(2026, 3, 3, 10, tzinfo=UTC))) as running:
        yield running


async def an_hour_passes(server):
    server.entity.clock.set(server.entity.clock.now() + timedelta(hours=1))
    await server.entity.tick()


async def test_a_reminder_arrives_live_and_is_finished_by_button(page, server):
    await page.add_init_script(NOTIFICATIONS)
    await page.goto(server.url)
    await send(page, "Remind me in an hour to call Mum")
    await expect(page.locator(".plan-notes")).to_contain_text("Planned call Mum Tue 3 Mar")
    await an_hour_passes(server)
    reminder = page.locator(".message:has(.spoke-first)")
    await expect(reminder).to_contain_text("Reminder: call Mum.")
    await reminder.get_by_role("button", name="Why this message").click()
    await check_view(page, "#explanation")
    await reminder.get_by_role("button", name="Done").click()
    await expect(reminder.locator(".answered")).to_have_text("Done")
    assert await server.entity.plans.pending(await server.entity.person()) == []
    assert await page.evaluate("notified") == ["Reminder: call Mum."]
    await expect(page.locator(".remark")).to_have_count(0)


async def test_other_pages_show_a_card_and_tabs_out_of_sight_notify_once(page, server):
    await server.tell("Remind me in an hour to call Mum")
    await page.context.add_init_script(NOTIFICATIONS)
    tabs = [page, await page.context.new_page()]
    for tab, path in zip(tabs, ("/memory", "/settings"), strict=True):
        await tab.goto(server.url + path)
    await an_hour_passes(server)
    for tab in tabs:
        await expect(tab.locator(".remark")).to_contain_text("call Mum")
    await check_view(tabs[1], ".remark")
    await tabs[1].get_by_role("button", name="Snooze").click()
    await tabs[1].get_by_role("button", name="In an hour").click()
    for tab in tabs:
        await expect(tab.locator(".remark")).to_contain_text("Snoozed until")
    assert sum([await tab.evaluate("notified.length") for tab in tabs]) == 1

    await tabs[1].close()
    await page.evaluate("localStorage.clear()")
    await page.reload()
    await page.evaluate(HIDE)
    await an_hour_passes(server)  # This also sends the first reminder again, as a changed message.
    await expect(page.locator(".remark .answers")).to_be_visible()
    await expect(page.locator(".remark")).to_have_count(1)
    assert await page.evaluate("notified.length") == 1


async def test_a_tab_whose_storage_lags_does_not_notify_again(page, server):
    await server.tell("Remind me in an hour to call Mum")
    await page.context.add_init_script(NOTIFICATIONS + "Storage.prototype.getItem = () => null;")
    tabs = [page, await page.context.new_page()]
    for tab in tabs:
        await tab.goto(f"{server.url}/memory")
    await an_hour_passes(server)
    for tab in tabs:
        await expect(tab.locator(".remark")).to_contain_text("call Mum")
    assert sum([await tab.evaluate("notified.length") for tab in tabs]) == 1


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
async def test_a_plan_is_made_edited_dropped_and_reopened(browser, server, viewport):
    async with device(browser, viewport=viewport) as page:
        await page.goto(f"{server.url}/plans")
        await check_view(page, ".empty")
        await page.get_by_role("button", name="New plan").click()
        await page.get_by_role("textbox", name="What").fill("Water the ferns")
        await page.get_by_label("Date").fill("2026-01-05")
        await page.get_by_role("button", name="Save", exact=True).click()
        await expect(page.locator("#plan-form .problem")).to_contain_text("has passed")
        await check_view(page, "#plan-form")
        await page.get_by_role("combobox", name="Repeat").select_option("every 2 weeks")
        await page.get_by_role("button", name="Save", exact=True).click()
        await expect(page.locator("#upcoming")).to_contain_text("Mon 16 Mar · every 2 weeks")

        await page.get_by_role("button", name="Edit").click()
        await page.get_by_label("On a cue").check()
        await page.get_by_label("When I mention").fill("the balcony")
        await page.keyboard.press("Enter")
        await expect(page.locator("#cued")).to_contain_text("When you mention the balcony")
        await page.get_by_role("button", name="Drop").click()
        await page.get_by_role("button", name="Reopen").click()
        await check_view(page, "#cued")


async def test_the_other_reading_is_a_button_and_the_form_keeps_the_whole_rule(page, server):
    await page.goto(server.url)
    await send(page, "Remind me every day at 7 until 20 March to turn the cheese")
    await expect(page.locator(".plan-notes")).to_contain_text("The last is on Fri 20 Mar 2026, 07:00")
    await page.get_by_role("button", name="No, every day at 19:00").click()
    await expect(page.locator(".plan-other")).to_have_count(0)
    await page.goto(f"{server.url}/plans")
    await page.get_by_role("button", name="Edit: turn the cheese").click()
    await expect(page.get_by_label("Repeat until")).to_have_value("2026-03-20")
    await page.get_by_label("Also at").fill("21:30")
    await page.get_by_label("Except on").fill("2026-03-10")
    await page.get_by_role("button", name="Save", exact=True).click()
    await expect(page.locator(".plan")).to_contain_text(
        "every day at 19:00 and 21:30 until Fri 20 Mar 2026, except Tue 10 Mar 2026"
    )


async def test_the_page_opens_with_the_days_and_offers_a_brief(page, server, tmp_path):
    event = "UID:1 | DTSTART:20260303T140000Z | DURATION:PT1H | SUMMARY:<b>Dentist</b>"
    (tmp_path / "own.ics").write_text(calendar(event, "UID:2 | DTSTART;VALUE=DATE:20260305 | SUMMARY:Fair"))
    me = await server.entity.person()
    await server.entity.senses.turn_on(me, "calendar", str(tmp_path / "own.ics"))
    await page.goto(server.url)
    await send(page, "Remind me in an hour to call Mum")
    await expect(page.locator(".plan-notes")).to_contain_text("call Mum")
    await page.goto(f"{server.url}/plans")
    await expect(page.locator("#days li")).to_contain_text(["call Mum", "<b>Dentist</b>", "Fair"])
    await page.locator("#brief").get_by_label("Every day").check()
    await page.get_by_label("Give it at").fill("09:30")
    async with page.expect_response("**/plans/brief"):
        await page.get_by_role("button", name="Save brief").click()
    await server.entity.tick()
    await page.goto(server.url)
    await expect(page.locator(".message:has(.spoke-first)")).to_contain_text("Dentist")


async def test_a_repeat_is_skipped_paused_and_resumed_by_button(page, server):
    await page.goto(server.url)
    await send(page, "Remind me every day at 7am to stretch")
    await expect(page.locator(".plan-notes")).to_contain_text("stretch")
    await page.goto(f"{server.url}/plans")
    row = page.locator("li.plan")
    await row.get_by_role("button", name="Skip").click()
    await expect(row).to_contain_text("not on Wed 4 Mar")
    await row.get_by_role("button", name="Restore").click()
    await expect(row).to_contain_text("Tomorrow")
    await row.get_by_role("button", name="Pause").click()
    await expect(page.locator("#paused")).to_contain_text("paused until you resume it")
    await row.get_by_role("button", name="Resume").click()
    await expect(page.locator("#upcoming")).to_contain_text("Tomorrow")
