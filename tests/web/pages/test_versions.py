"""Versions of a message, and pages that stay open while things change elsewhere."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from perdure.evals.clock import ManualClock
from support.browser import PHONE, check_view, device, send
from support.live_server import live_server
from support.model_server import ModelServer, Reply

pytestmark = pytest.mark.asyncio(loop_scope="session")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page):
    return page.locator("#composer textarea")


async def another_tab(page, server):
    tab = await page.context.new_page()
    await tab.goto(server.url)
    return tab


async def test_one_steps_between_versions_of_a_reply_and_of_a_message(page, server, model):
    await server.entity.models.choose_for_memory(None, enabled=False)
    model.queue("Green", "Black", "Strong")
    bodies, mine, reply = page.locator(".body"), page.locator(".user"), page.locator(".assistant")
    await page.goto(server.url)
    await send(page, "Tea?")
    await button(page, "Regenerate").click()
    await expect(reply.locator(".versions")).to_have_text("2 / 2")
    await button(page, "Previous version").click()
    await expect(bodies).to_have_text(["Tea?", "Green"])

    await button(page, "Edit").click()
    await page.get_by_label("Edit your message").fill("Coffee?")
    await page.keyboard.press("Enter")
    await expect(bodies).to_have_text(["Coffee?", "Strong"])
    await expect(page.locator(".editor")).to_have_count(0)
    await button(mine, "Previous version").click()
    await expect(bodies).to_have_text(["Tea?", "Green"])
    await page.reload()
    await expect(page.locator(".versions")).to_have_text(["1 / 2", "1 / 2"])
    await page.set_viewport_size(PHONE)
    await check_view(page, ".versions")
    await button(reply, "Next version").click()
    await expect(bodies).to_have_text(["Tea?", "Black"])


async def test_regenerating_and_stopping_or_with_the_model_down_keeps_the_reply(page, server, gate):
    bodies = page.locator(".body")
    with ModelServer("ollama") as model:
        await server.use(model)
        model.queue("Green", Reply("Late", gate=gate, gate_after=0))
        await page.goto(server.url)
        await send(page, "Tea?")
        await button(page, "Regenerate").click()
        await expect(bodies).to_have_text(["Tea?", ""])
        await button(page, "Stop").click()
        await expect(bodies).to_have_text(["Tea?", "Green"])
        gate.set()

    await button(page, "Regenerate").click()
    for _ in range(2):
        await expect(page.locator(".failed")).to_contain_text("so this one stays")
        await expect(bodies).to_have_text(["Tea?", "Green"])
        await page.reload()


async def test_each_tab_keeps_its_own_draft_and_a_closed_tab_leaves_its_own(page, server):
    await page.goto(server.url)
    await box(page).fill("Mine")
    await page.goto(f"{server.url}/settings")
    other = await another_tab(page, server)
    await expect(box(other)).to_have_value("")
    await send(other, "Theirs")
    await box(other).fill("Unfinished")
    await page.goto(server.url)
    await page.reload()
    await expect(box(page)).to_have_value("Mine")
    await box(page).press("Enter")
    await expect(page.locator(".said")).to_have_text(["Theirs", "Mine"])
    await expect(box(other)).to_have_value("Unfinished")

    async with other.expect_event("close"):
        await other.close(run_before_unload=True)
    await page.wait_for_function("() => JSON.stringify(localStorage).includes('Unfinished')")
    await expect(box(await another_tab(page, server))).to_have_value("Unfinished")
    await expect(box(await another_tab(page, server))).to_have_value("")


async def test_an_editor_outlasts_a_redrawing_and_an_edit_from_elsewhere(page, server):
    await server.tell("I am allergic to sesame.")
    message, editor = page.locator(".user"), page.get_by_label("Edit your message")
    await page.goto(server.url)
    await button(page, "Edit").click()
    await editor.fill("I am allergic to")
    revision = await message.get_attribute("data-revision")
    await server.amend("sesame", pinned=True)
    await expect(message).not_to_have_attribute("data-revision", revision)
    await page.keyboard.type(" pine")

    person, id = await server.entity.person(), await message.get_attribute("data-id")
    await server.entity.conversation.edit(person, id, "Never mind.")
    await expect(page.locator(".said")).to_have_text("Never mind.")
    await page.keyboard.type(" nuts.")
    await page.keyboard.press("Enter")
    await expect(page.locator(".said")).to_have_text("I am allergic to pine nuts.")
    await expect(editor).to_have_count(0)


@pytest.mark.parametrize("by_card", [True, False])
async def test_a_stale_welcome_card_changes_nothing(page, server, by_card):
    async with page.expect_response("**/zone"):
        await page.goto(server.url)
    if by_card:
        await page.get_by_label("What will you call me?").fill("Stale")
        await server.http.post("/welcome", data={"entity": "Wren"})
    else:
        await server.entity.change_settings(name="Wren")
    await send(page, "Hello")
    await expect(page.locator("#welcome")).to_have_count(0)
    assert (await server.entity.settings()).name == "Wren"


@pytest.mark.parametrize("first_try_lost", [False, True])
async def test_the_zone_is_known_before_the_first_message_is_read(browser, tmp_path, first_try_lost):
    clock = ManualClock(datetime(2026, 3, 2, 9, tzinfo=UTC))
    async with (
        live_server(tmp_path, clock=clock) as server,
        device(browser, timezone_id="Asia/Bangkok") as page,
    ):
        if first_try_lost:
            await page.route("**/zone", lambda route: route.abort(), times=1)
        await page.goto(server.url)
        await send(page, "Remind me to buy stamps tomorrow at 5pm")
        await expect(page.locator(".user time").first).to_have_text("16:00")
        await expect(page.locator(".assistant")).to_contain_text("17:00")
        [plan] = await server.entity.store.plans.pending("me")
        assert plan.due_at == datetime(2026, 3, 3, 10, tzinfo=UTC)


async def test_learning_the_zone_leaves_a_fold_and_a_sheet_open(browser, lived):
    await lived.entity.save_person(replace(await lived.entity.person(), zone="UTC"))
    opened = asyncio.Event()

    async def hold(route):
        await opened.wait()
        await route.continue_()

    async with device(browser, viewport=PHONE, timezone_id="Asia/Bangkok") as page:
        await page.route("**/zone", hold)
        await page.goto(lived.url)
        await page.locator(".notes summary").click()
        await page.get_by_role("button", name="Why this answer").last.click()
        await expect(page.locator(".sheet[open]")).to_be_visible()
        opened.set()
        await expect(page.locator(".user time").first).to_have_text("16:00")
        await expect(page.locator(".notes[open], .sheet[open]")).to_have_count(2)


async def test_another_name_for_the_same_zone_redraws_nothing(browser, lived):
    await lived.entity.save_person(replace(await lived.entity.person(), zone="Etc/UTC"))
    async with device(browser, timezone_id="UTC") as page:
        asked = []
        page.on("request", lambda request: asked.append((request.method, urlsplit(request.url).path)))
        await page.goto(lived.url)
        await send(page, "Is spelt good for sourdough?")
        assert ("POST", "/zone") in asked
        assert ("GET", "/messages") not in asked
