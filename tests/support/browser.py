"""The system's Chromium, driven by Playwright's async API (the sync one cannot share pytest's loop)."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_REFUSED = (
    "Failed to load resource",
    "Response Status Error Code 400",
    "Response Status Error Code 403 from /edit",
    "Response Status Error Code 502",
    "htmx:sendAbort",
    "htmx:sendError",
    "htmx:afterRequest",
)
_PATIENCE_MS = 10_000
_FITS_ITS_WIDTH = """
    [...document.querySelectorAll("body, main > .bar, .transcript, .sheet-body, .settings, .leaf, .erasing")]
    .every((each) => each.scrollWidth <= each.clientWidth)"""


def find_chromium():
    named = os.environ.get("PERDURE_TEST_CHROMIUM")
    for command in [named] if named else _COMMANDS:
        if path := shutil.which(command):
            return path
    return pytest.fail(
        "The browser tests need Chromium. Install it (on Debian: apt install chromium), "
        "or set PERDURE_TEST_CHROMIUM to the path of a Chromium or Chrome executable.",
        pytrace=False,
    )


@asynccontextmanager
async def chromium():
    executable = find_chromium()
    expect.set_options(timeout=_PATIENCE_MS)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=executable) as browser,
    ):
        yield browser


@asynccontextmanager
async def device(browser, *, viewport=DESKTOP, **options):
    """A page with its own cookies and storage. A script error or a CSP violation fails the test."""
    complaints = []

    def listen(message):
        # Tests send bad input and stop servers under open pages, and each failed request is logged.
        refused = message.text.startswith(_REFUSED) and not message.location["url"].endswith((".css", ".svg"))
        if message.type == "error" and not refused and "ERR_CONNECTION_REFUSED" not in message.text:
            complaints.append(message.text)

    async with await browser.new_context(viewport=viewport, reduced_motion="reduce", **options) as context:
        context.set_default_timeout(_PATIENCE_MS)
        page = await context.new_page()
        page.on("console", listen)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        yield page
    assert not complaints, complaints


async def loaded(element):
    """Wait for an element and for its page: after a link or a redirect, it is there before the scripts."""
    await expect(element).to_be_visible()
    await element.page.wait_for_load_state()


async def send(page, text):
    box = page.get_by_role("textbox", name="Message", exact=True)
    await loaded(box)
    await box.fill(text)
    await box.press("Enter")
    await expect(box).to_have_value("")


async def check_view(page, ready):
    """Once `ready` is showing, the view must be accessible in both themes and fit its width."""
    await loaded(page.locator(ready).first)
    for theme in ("dark", "light"):
        await page.emulate_media(color_scheme=theme)
        assert await accessibility_violations(page) == []
    assert await page.evaluate(_FITS_ITS_WIDTH)


async def accessibility_violations(page):
    # Axe would fetch the stylesheets by a route that the page's own policy forbids.
    results = await Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        (violation["id"], node["target"], node["failureSummary"])
        for violation in results.response["violations"]
        for node in violation["nodes"]
    ]
