"""Maths, copying, search, and what a small screen or a slow answer needs, in a real browser."""

import asyncio

import pytest
from playwright.async_api import expect

from perdure.engine.model.settings import ModelChoice
from support.browser import PHONE, check_view, device, send
from support.live_server import live_server

pytestmark = pytest.mark.asyncio(loop_scope="session")

STEPS = r"""3. Read [the guide](https://example.com/guide)
   - twice
4. Pay $5 and $10 for $\frac{a}{b}$

$$\begin{aligned} x &= \frac{-b \pm \sqrt{b^2-4ac}}{2a} \\ y &= \sum_{i=1}^n i^2 \end{aligned}$$"""
UNCUT = "(each) => each.scrollWidth <= each.clientWidth && each.getBoundingClientRect().right <= innerWidth"


async def test_maths_is_drawn_here_and_a_copy_keeps_numbers_links_and_formulas(page, server, model):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    model.queue(STEPS)
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await page.goto(server.url)
    await send(page, "How?")
    await page.get_by_role("button", name="Copy reply").click()
    above, below = [await each.bounding_box() for each in await page.locator("li mfrac > *").all()]
    assert above["y"] < below["y"]
    assert (await page.evaluate("navigator.clipboard.readText()")).splitlines()[:3] == [
        "3. Read the guide (https://example.com/guide)",
        "   - twice",
        r"4. Pay $5 and $10 for $\frac{a}{b}$",
    ]
    assert all(url.startswith(server.url) for url in asked)
    await check_view(page, "math[display=block]")


async def test_a_search_says_what_it_missed_and_its_jump_survives_a_reload(page, server):
    await server.seed(200)
    await page.goto(server.url)
    await page.get_by_role("button", name="Search").click()
    await page.get_by_label("Search the conversation").fill("xylophone")
    await expect(page.locator("#found")).to_have_text("Nothing in the conversation matches that.")
    await page.get_by_label("Search the conversation").fill("note 42")
    await page.locator(".results a").click()
    await expect(page.locator("#m-n42")).to_be_in_viewport()
    await page.reload()
    await expect(page.locator("#m-n42")).to_be_in_viewport()
    await page.get_by_role("button", name="Latest").click()
    await expect(page).to_have_url(f"{server.url}/")


async def test_on_a_phone_enter_breaks_the_line_and_a_models_name_is_whole(browser, server, model):
    name = "hf.co/somebody/Meta-Llama-3.1-70B-Instruct-GGUF:Q4_K_M"
    await server.entity.models.choose(ModelChoice(model.name, name))
    async with device(browser, viewport=PHONE, is_mobile=True, has_touch=True) as page:
        await page.goto(server.url)
        box = page.locator("#composer textarea")
        await box.press_sequentially("a\nb")
        await expect(box).to_have_value("a\nb")
        await page.locator("#send").tap()
        for selector in ("#model-choice", ".byline .model"):
            await expect(page.locator(selector)).to_contain_text(name)
            assert await page.locator(selector).evaluate(UNCUT)


async def test_on_a_phone_a_usual_name_leaves_the_tools_on_one_row(page, server, model):
    await server.entity.models.choose(ModelChoice(model.name, "mistralai/mistral-small-3.2"))
    await page.set_viewport_size(PHONE)
    await page.goto(server.url)
    name, send_button = [await page.locator(each).bounding_box() for each in ("#model-choice", "#send")]
    assert name["height"] <= send_button["height"]


async def test_the_demos_badge_leaves_the_heading_whole(browser, tmp_path):
    async with live_server(tmp_path, demo=True) as demo, device(browser, viewport=PHONE) as page:
        await page.set_viewport_size({"width": 360, "height": 700})
        await page.goto(f"{demo.url}/memory")
        await expect(page.locator(".bar .pill")).to_be_in_viewport(ratio=1)
        assert await page.locator("h1").evaluate(UNCUT)


async def test_a_reminders_card_covers_nothing_on_plans(page, lived):
    await lived.tell("Remind me in 10 minutes to water the ferns.")
    await page.set_viewport_size({"width": 1280, "height": 720})
    await page.goto(f"{lived.url}/plans")
    lived.entity.clock.set(lived.entity.clock.now().replace(minute=11))
    await lived.entity.tick()
    await expect(page.locator(".remark").first).to_be_in_viewport(ratio=1)
    plans, card = await page.locator(".leaf").bounding_box(), await page.locator("#remarks").bounding_box()
    assert card["y"] >= plans["y"] + plans["height"] - 1


async def test_adding_a_calendar_shows_its_wait_and_a_reload_ends_an_upload(page, server):
    held = asyncio.Queue()
    await page.route("**/senses/on*", lambda route: held.put_nowait(route))
    await page.goto(f"{server.url}/settings")
    form = page.locator("details", has_text="Add a calendar")
    await form.locator("summary").click()
    await form.get_by_label("Calendar address").fill(f"{server.url}/none.ics")
    await expect(form.get_by_text("Reading it…")).to_be_hidden()
    await form.get_by_role("button").click()
    await expect(form.get_by_text("Reading it…")).to_be_visible()
    await (await held.get()).fulfill(status=400, body="That is no calendar.")
    await expect(form.get_by_text("Reading it…")).to_be_hidden()

    await page.unroute("**/senses/on*")
    await page.goto(f"{server.url}/import")
    await page.evaluate("""() => {
        const send = fetch;
        window.fetch = (url, options) => url.includes("/part") ? new Promise(() => {}) : send(url, options);
    }""")
    page.on("dialog", lambda dialog: dialog.accept())
    await page.get_by_label("Export files").set_input_files(
        {"name": "a.zip", "mimeType": "", "buffer": b"PK"}
    )
    await page.get_by_role("button", name="Import", exact=True).click()
    await expect(page.locator("#imports article")).to_contain_text("Uploading")
    await page.reload()
    await expect(page.locator("#imports article")).to_contain_text("Stopped")
