"""Projects, in a real browser."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from support.browser import PHONE, check_view, loaded, send
from support.live_server import live_server

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNTER = "".join(f"def count_{n}(text):\n    return len(text.split()) + {n}\n\n" for n in range(8))


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    async with live_server(tmp_path) as running:
        yield running


async def test_the_chat_shows_its_project_and_a_page_has_its_state(page, server):
    await page.set_viewport_size(PHONE)
    await page.goto(server.url)
    shown = page.locator(".project-name")
    await expect(shown).to_have_count(0)
    await send(page, "I'm writing a novel called Saltmarsh. We still need to decide on the narrator.")
    await expect(shown).to_contain_text("Saltmarsh")
    await page.get_by_role("button", name="Leave this project").click()
    await expect(shown).to_contain_text("No project")
    await page.get_by_role("button", name="Undo the change of project").click()
    await expect(shown).to_contain_text("Saltmarsh")
    await server.tell("For Saltmarsh we decided on the present tense.")
    await server.tell("Saltmarsh's word counter, count.py:\n```python\n" + COUNTER + "```")

    await shown.click()
    await check_view(page, "#project-menu")
    await page.get_by_role("link", name="Open this project").click()
    await expect(page.locator("section:has(h3:text('Open questions'))")).to_contain_text("the narrator")
    await expect(page.locator("section:has(h3:text('Decisions'))")).to_contain_text("present tense")
    await expect(page.locator("section:has(h3:text('Documents'))")).to_contain_text("count.py")
    await loaded(page.get_by_text("Rename or remove"))
    await page.get_by_text("Rename or remove").click()
    await page.get_by_label("Name", exact=True).fill("<b>Brine</b>")
    await page.get_by_role("button", name="Rename").click()
    await expect(page.locator("#project h2")).to_have_text("<b>Brine</b>")
    await check_view(page, "#project")

    await page.get_by_role("link", name="All projects").click()
    await page.wait_for_load_state()
    await page.get_by_label("New project").fill("Allotment")
    await page.get_by_role("button", name="Add project").click()
    await expect(page.locator("#projects li")).to_have_count(2)
    await page.goto(server.url)
    await shown.click()
    await page.get_by_role("button", name="Allotment").click()
    await expect(shown).to_contain_text("Allotment")
