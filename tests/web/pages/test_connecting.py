"""Connecting a vendor from Settings."""

import pytest
from playwright.async_api import expect

from perdure.engine.model.settings import ModelChoice
from support.browser import check_view
from support.live_server import live_server
from support.vendors import VendorServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_keys_of_one_vendor_are_connected_chosen_and_removed(page, tmp_path):
    with VendorServer("gemini", key="found") as vendor:
        environ = {"GEMINI_API_KEY": "found", "GEMINI_BASE_URL": vendor.url}
        async with live_server(tmp_path, environ=environ) as server:
            await page.goto(f"{server.url}/settings")
            offer, rows = page.get_by_role("button", name="Use Gemini"), page.locator(".connections li")
            await expect(offer).to_be_visible()
            assert vendor.calls == []
            await offer.click()
            await expect(rows).to_contain_text(["read from GEMINI_API_KEY"])

            vendor.key = "pasted"
            await page.get_by_text("Add a provider", exact=True).click()
            await page.get_by_label("Kind").select_option("Gemini")
            await page.get_by_label("API key").fill("pasted")
            await page.get_by_role("button", name="Connect", exact=True).click()
            await expect(rows).to_contain_text(["Gemini", "Gemini 2"])

            vendor.models.append("gemini-unlisted")
            await rows.last.get_by_text("Type a model's name").click()
            await page.get_by_label("Model of Gemini 2").fill("gemini-unlisted")
            await check_view(page, ".connections")
            await rows.last.get_by_role("button", name="Chat with it").click()
            await expect(rows.last).to_contain_text("Answering with gemini-unlisted")
            await page.get_by_role("button", name="Disconnect Gemini", exact=True).click()
            await expect(rows).to_have_count(1)

            await page.goto(f"{server.url}/#picker")
            await page.get_by_role("group", name="Gemini 2").get_by_role("button", name=vendor.model).click()
            await expect(page.locator(".picker summary")).to_contain_text(vendor.model)
            assert (await server.entity.settings()).chat_model == ModelChoice("Gemini 2", vendor.model)
