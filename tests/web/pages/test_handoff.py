import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_chat_shows_where_the_work_stood_once_its_sitting_is_over(server, page):
    await server.tell("Help me design a quilt for the <b>Harrogate</b> show.")
    await server.tell("A log cabin pattern in indigo would suit it.", role="assistant")
    await server.tell("Indigo is good. Tomorrow we choose the wadding.")
    await page.goto(server.url)
    await expect(page.locator(".message")).to_have_count(3)
    await expect(page.locator(".handoff")).to_have_count(0)

    server.wait(days=1)
    await page.reload()
    await page.get_by_text("Where the work stood").click()
    await expect(page.locator(".handoff")).to_contain_text("Tomorrow we choose the wadding.")
    await expect(page.locator(".handoff")).to_contain_text("<b>Harrogate</b>")
    await page.screenshot(path="/tmp/handoff.png")
