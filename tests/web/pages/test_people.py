import re

import pytest
from playwright.async_api import expect

from support.browser import DESKTOP, PHONE, check_view, device, loaded, send
from support.people import PASSWORD, turn_on

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def sign_in(page, username, password=PASSWORD):
    await page.get_by_label("Username").fill(username)
    await page.get_by_label("Password").fill(password)
    await page.get_by_role("button", name="Sign in").click()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
async def test_inviting_joining_signing_out_and_signing_in(browser, server, viewport):
    await server.tell("I live in Tromsund.")
    async with device(browser, viewport=viewport) as noor, device(browser, viewport=viewport) as dag:
        await noor.goto(f"{server.url}/settings")
        await noor.get_by_label("Username").fill("noor")
        await noor.get_by_label("New password").fill(PASSWORD)
        await noor.get_by_role("button", name="Set a password").click()
        await expect(noor.get_by_text("Password saved")).to_be_in_viewport()
        await loaded(noor.get_by_label("Who to invite"))
        await noor.get_by_label("Who to invite").fill("Dag")
        await noor.get_by_role("button", name="Make an invitation").click()
        await check_view(noor, "text=opens only on this machine")
        await noor.get_by_role("link", name="Data", exact=True).click()
        await expect(noor.locator("#contents [aria-current]")).to_have_text("Data")

        await dag.goto(await noor.get_by_label("Invitation link").input_value())
        await check_view(dag, ".signed-out")
        await dag.get_by_label("Username").fill("dag")
        await dag.get_by_label("Password").fill(PASSWORD)
        await dag.get_by_role("button", name="Make my account").click()
        await expect(dag.locator("#welcome")).to_be_visible()
        await expect(dag.locator("body")).not_to_contain_text("Tromsund")

        await noor.goto(f"{server.url}/memory")
        await check_view(noor, "main h1")
        await noor.goto(f"{server.url}/memory/story?id={(await server.memory('Tromsund')).id}")
        await noor.get_by_role("button", name="Share with everyone").click()
        await expect(noor.get_by_role("button", name="Stop sharing")).to_be_visible()
        await send(dag, "Where does Noor live?")
        await expect(dag.locator("#transcript")).to_contain_text("noor shared this")
        await dag.get_by_role("textbox", name="Message", exact=True).fill("Half a thought")
        await dag.goto(f"{server.url}/memory/shared")
        await check_view(dag, "text=Tromsund")

        if viewport == PHONE:
            await dag.get_by_role("button", name="Menu").click()
        await dag.get_by_role("button", name="Sign out").click()
        await sign_in(dag, "dag", "not the password")
        await check_view(dag, "text=do not match")
        assert "Half a thought" not in await dag.evaluate("JSON.stringify(localStorage)")
        await sign_in(dag, "dag")
        await expect(dag.locator("#transcript")).to_contain_text("Where does Noor live?")


async def test_a_draft_survives_an_ended_sign_in_and_both_devices_agree(browser, server):
    owner = await turn_on(server.entity)
    async with device(browser) as laptop, device(browser, viewport=PHONE) as phone:
        await laptop.goto(server.url)
        await sign_in(laptop, "noor")
        box = laptop.get_by_role("textbox", name="Message", exact=True)
        await expect(box).to_be_visible()
        [cookie] = await server.entity.credentials.held(owner, "cookie")
        await laptop.route("**/events*", lambda route: None)  # As if asleep: it hears nothing.
        await laptop.reload()
        await box.fill("Fourth")
        await phone.goto(server.url)
        await sign_in(phone, "noor")
        for text in ("First", "Second", "Third"):
            await send(phone, text)

        await server.entity.credentials.revoke(owner, "cookie", cookie.id)
        await box.press("Enter")
        await expect(laptop.get_by_label("Username")).to_be_visible()
        await laptop.unroute_all(behavior="ignoreErrors")
        await sign_in(laptop, "noor")
        await expect(box).to_have_value("Fourth")
        await box.press("Enter")
        for page in (laptop, phone):
            said = page.locator("#transcript").get_by_text(re.compile("^(First|Second|Third|Fourth)$"))
            await expect(said).to_have_text(["First", "Second", "Third", "Fourth"])

        # A page that is listening leaves by itself.
        await server.entity.accounts.set_password(owner, "noor", "another long one")
        await expect(phone.get_by_label("Username")).to_be_visible()
