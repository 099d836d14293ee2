"""The conversation, in a real browser."""

import httpx
import pytest
from playwright.async_api import expect

from support.browser import PHONE, device, send
from support.live_server import live_server
from support.model_server import ModelServer, Reply

pytestmark = pytest.mark.asyncio(loop_scope="session")

RECIPE = "Mix flour and water, then rest.\n\nBake it.\n\n```python\nflour = 500\n\nwater = 350\n```"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def test_a_newcomer_is_welcomed_and_remembered_across_a_restart(browser, tmp_path):
    async with device(browser, timezone_id="Asia/Bangkok") as page:
        box = page.locator("#composer textarea")
        async with live_server(tmp_path) as server:
            await page.goto(server.url)
            await page.get_by_label("What should I call you?").fill("Noor")
            await page.get_by_label("What will you call me?").fill("Wren")
            await button(page, "Begin").click()
            await expect(page.locator(".brand")).to_have_text("Wren")
            await expect(box).to_be_focused()
            await send(page, "I am allergic to sesame.")
            await expect(page.locator(".assistant")).to_contain_text("Recall mode")
            person = await server.entity.person()
            assert (person.name, person.zone) == ("Noor", "Asia/Bangkok")

        await box.fill("What am I allergic to?")
        await box.press("Enter")
        await expect(page.locator("#composer .problem")).to_contain_text("not answering")

        async with live_server(tmp_path, port=httpx.URL(server.url).port):
            await box.press("Enter")
            await expect(page.locator(".assistant").nth(1)).to_contain_text("allergic to sesame")
            await expect(page.locator("#offline")).to_be_empty()


async def test_a_reply_survives_reloads_reaches_a_second_device_and_is_read_out_once(
    browser, page, server, model, gate
):
    await server.entity.models.choose_for_memory(None, enabled=False)
    model.queue(Reply(RECIPE, gate=gate, gate_after=5, delay=0.01))
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await page.goto(server.url)
    await send(page, "A recipe, please")
    for _ in range(2):
        await expect(page.locator(".prose")).to_have_text("Mix flour and water, then")
        await page.reload()

    async with device(browser, viewport=PHONE) as phone:
        await phone.goto(server.url)
        await expect(button(phone, "Stop")).to_be_visible()
        gate.set()
        for each in (page, phone):
            await expect(each.locator(".assistant")).to_have_attribute("data-status", "complete")
            await expect(each.locator("#announcer p")).to_contain_text(["water = 350"])
            await expect(each.locator("#announcer p")).to_have_count(1)

    await button(page, "Copy code").click()
    assert await page.evaluate("navigator.clipboard.readText()") == "flour = 500\n\nwater = 350\n"
    assert len(model.requests) == 1


async def test_an_error_in_mid_stream_keeps_the_words_and_retry_does_not_repeat_mine(page, server):
    with ModelServer("openrouter") as hosted:
        await server.use(hosted)
        hosted.queue(Reply("Two words", error="upstream closed"), "A whole answer.")
        await page.goto(server.url)
        await send(page, "Tell me a story")
        await expect(page.locator(".failed")).to_contain_text("upstream closed")
        await expect(page.locator(".prose")).to_have_text("Two words")
        await button(page, "Retry").click()
        await expect(page.locator(".body")).to_have_text(["Tell me a story", "A whole answer."])

    assert str(hosted.requests[1]["messages"]).count("Tell me a story") == 1
    assert all(request["max_tokens"] for request in hosted.requests)


async def test_stop_regenerate_and_edit_each_keep_the_order(page, server, model, gate):
    await server.entity.models.choose_for_memory(None, enabled=False)
    model.queue(Reply("Half an answer", gate=gate), "Second answer", "Another go", "About coffee")
    bodies = page.locator(".body")
    await page.goto(server.url)
    await send(page, "Tea?")
    await expect(bodies).to_have_text(["Tea?", "Half"])
    await button(page, "Stop").click()
    await expect(page.locator(".stopped")).to_be_visible()
    await send(page, "Cake?")
    await expect(bodies).to_have_text(["Tea?", "Half", "Cake?", "Second answer"])

    await button(page, "Regenerate").first.click()
    await expect(bodies).to_have_text(["Tea?", "Another go", "Cake?", "Second answer"])
    await expect(page.locator(".assistant").first).to_be_focused()

    await button(page, "Edit").first.click()
    await page.get_by_label("Edit your message").fill("Coffee?")
    await page.keyboard.press("Enter")
    await expect(bodies).to_have_text(["Coffee?", "About coffee", "Cake?", "Second answer"])


async def test_a_draft_survives_a_lost_acknowledgement_and_a_reload_and_is_stored_once(page, server):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    box = page.locator("#composer textarea")
    await page.goto(server.url)
    await page.route("**/send", lose_the_answer, times=1)
    await box.fill("Line one\nline two")
    await box.press("Enter")
    await expect(page.locator("#composer .problem")).not_to_be_empty()
    await page.reload()
    await expect(box).to_have_value("Line one\nline two")
    await box.press("Enter")
    await expect(box).to_have_value("")
    assert [m.text for m in await server.settled() if m.role == "user"] == ["Line one\nline two"]


async def test_a_stale_tab_catches_up_in_order(page, server):
    await page.route("**/events*", lambda route: route.abort())
    await page.goto(server.url)
    for text in ("One", "Two", "Three"):
        await server.say(text)
    await page.unroute("**/events*")
    await send(page, "Four")
    await expect(page.locator(".said")).to_have_text(["One", "Two", "Three", "Four"])
    await expect(page.locator("#welcome")).to_be_hidden()


async def test_enter_that_converts_a_word_does_not_send(page, server):
    box, sent = page.locator("#composer textarea"), []
    page.on("request", lambda request: request.url.endswith("/send") and sent.append(request))
    await page.goto(server.url)
    await box.fill("あしたはあめ")
    await box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    await box.dispatch_event("keydown", {"key": "Enter", "isComposing": False, "keyCode": 229})
    await send(page, "明日は雨")
    await expect(page.locator(".said")).to_have_text(["明日は雨"])
    assert len(sent) == 1


async def test_a_long_history_loads_in_pages_and_holds_its_place_while_a_reply_streams(
    page, server, model, gate
):
    async def top_of(id):
        return (await page.locator(f"#m-{id} .body").bounding_box())["y"]

    await server.seed(100_000)
    model.queue(Reply("A line.\n\n" * 40, gate=gate, gate_after=2))
    response = await page.goto(server.url)
    assert len(await response.body()) < 60_000
    await send(page, "Hello")
    await expect(page.locator("[data-status=writing]")).to_contain_text("A line.")

    before = await page.evaluate("""() => {
        document.getElementById("transcript").scrollTop = 0;
        return document.querySelector("#m-n99970 .body").getBoundingClientRect().y;
    }""")
    await expect(page.locator(".message")).to_have_count(62)
    gate.set()
    await expect(page.locator(".message").last).to_have_attribute("data-status", "complete")
    assert await top_of("n99970") == pytest.approx(before, abs=1.5)

    for first in range(99_940, 99_700, -30):
        await page.evaluate("document.getElementById('transcript').scrollTop = 0")
        await expect(page.locator(f"#m-n{first - 30}")).to_be_attached()
    await expect(page.locator(".message")).to_have_count(240)
    await button(page, "Latest").click()
    await expect(page.get_by_role("button", name="Why this answer")).to_be_in_viewport()
    assert (await server.messages())[-1].size.tokens <= 4_000
