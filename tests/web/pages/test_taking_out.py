import pytest
from playwright.async_api import expect

from support.embedding import EmbeddingServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_hosted_embedder_is_used_only_after_its_warning_is_answered(server, page):
    await server.tell("I keep bees.")
    with EmbeddingServer("openrouter", 64) as provider:
        await server.entity.models.connect(provider.connection)
        await page.goto(f"{server.url}/settings")
        form = page.locator("#embedder-choice")
        await form.get_by_label("A provider’s").check()
        await form.get_by_role("textbox").fill("embedding")
        await form.get_by_role("button", name="Save").click()
        await expect(form).to_contain_text("Text would leave this machine")
        assert "I keep bees." not in provider.texts
        await form.get_by_role("button", name="Send it all").click()
        await expect(form).to_contain_text("Your history is indexed")
        assert "I keep bees." in provider.texts


async def test_the_button_downloads_an_export(server, page):
    await server.tell("I keep bees.")
    await page.goto(f"{server.url}/settings")
    async with page.expect_download() as started:
        await page.get_by_role("link", name="Download an export").click()
    text = (await (await started.value).path()).read_text("utf-8")
    assert text.startswith('{"perdure_export":2')
    assert "I keep bees." in text


async def test_erasing_names_the_backup_that_still_holds_it(server, page):
    await server.tell("I owe Bram 900 euros.")
    backup = await server.entity.store.backups.make(server.entity.clock.now())
    await page.goto(f"{server.url}/memory")
    await page.locator('[hx-get="/forget"]').first.click()
    dialog = page.locator("#erasing-body")
    await dialog.get_by_role("textbox").fill("Bram")
    await page.keyboard.press("Enter")
    await dialog.get_by_role("button", name="Erase", exact=True).click()
    await expect(dialog).to_contain_text(backup.name)
