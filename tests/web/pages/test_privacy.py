"""Off the record, local-only and installing, in a browser."""

import json

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE, check_view, device, loaded, send
from support.model_server import ModelServer, Refusal, Reply
from support.privacy import heard, on_disk

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_off_the_record_keeps_nothing_anywhere(browser, server, model, viewport, gate, tmp_path):
    await server.tell("My cat is called Miso.")
    await server.entity.models.choose_for_memory(None, enabled=False)
    model.queue("Zanzibar is **warm**.", Refusal(400, "No."), Reply("Miso can come too.", gate=gate))
    async with device(browser, viewport=viewport) as page:
        await page.goto(server.url)
        box, switch = page.get_by_role("textbox", name="Message", exact=True), page.get_by_role("switch")
        asides = page.locator("#asides")
        await box.fill("Zanzibar")
        await switch.click()
        await send(page, "I am moving to Zanzibar.")
        await expect(asides.locator("strong")).to_have_text("warm")
        await asides.get_by_text("Why this answer").click()
        await check_view(page, "#asides .items")
        await asides.get_by_text("Why this answer").click()
        await send(page, "Really?")
        await expect(asides.get_by_role("alert")).to_be_visible()
        await send(page, "Can my cat come?")
        await expect(asides.locator(".prose").last).to_have_text("Miso")
        await check_view(page, "#stop")
        await page.get_by_role("button", name="Stop").click()
        await expect(asides.locator(".pulse")).to_have_count(0)
        assert all(each in json.dumps(model.requests[-1]) for each in ("moving to Zanzibar", "warm", "Miso"))

        await box.fill("More on Zanzibar")
        assert "Zanzibar" not in await page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        await page.reload()
        await expect(switch).to_be_checked()
        await expect(asides.locator(".message")).to_have_count(0)
        await box.fill("Zanzibar again")
        await switch.click()
        await expect(box).to_have_value("")
        await send(page, "Back again.")
    assert len(await server.settled()) == 4
    assert b"zanzibar" not in on_disk(tmp_path).lower()


@pytest.mark.parametrize(
    "earlier", ["{", "7", "[1]", '[{"said": 1, "reply": "", "hosted": true}]', "[" * 9_999], ids=len
)
async def test_unreadable_earlier_turns_are_refused(server, earlier):
    assert (await server.http.post("/off-record", data={"text": "Hi", "earlier": earlier})).status_code == 400


async def test_making_a_memory_and_a_topic_local_only(page, server):
    await server.tell("I attend the Quillfeather clinic.")
    await server.tell("My cat is called Miso.")
    await server.tell("The clinic car park shuts early on weekdays, says the sign by the gate.")
    await server.tell("Name a river in Peru.")
    await page.goto(f"{server.url}/memory/story?id={(await server.memory('Quillfeather')).id}")
    await page.get_by_role("button", name="Make local-only").click()
    await page.get_by_role("link", name="local-only", exact=True).click()
    await loaded(page.get_by_label("A topic"))
    await page.get_by_label("A topic").fill("salary")
    await page.get_by_role("button", name="Make local-only").click()
    await expect(page.locator("#marks .card")).to_have_count(2)
    await check_view(page, "text=any that names Quillfeather")
    await page.get_by_role("button", name="Hold “The clinic car park").click()
    await expect(page.locator("#marks")).not_to_contain_text("car park")
    await page.get_by_role("region", name="salary").get_by_role("button").click()
    await expect(page.locator("#marks .card")).to_have_count(1)
    with ModelServer("openrouter") as hosted:
        await server.use(hosted)
        await page.goto(server.url)
        await send(page, "What do you know about me?")
        await expect(page.get_by_text("left this machine")).to_be_visible()
        await page.locator(".why").last.click()
        await expect(page.locator(".unused")).to_contain_text("Local-only, and this model is hosted")
        assert "Quillfeather" not in heard(hosted)


async def test_chromium_finds_it_installable(page, server):
    await page.goto(server.url)
    tools = await page.context.new_cdp_session(page)
    manifest = await tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    problems = (await tools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {each["errorId"] for each in problems} <= {"in-incognito"}
    for icon in json.loads(manifest["data"])["icons"]:
        png = (await server.http.get(icon["src"])).content
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]
