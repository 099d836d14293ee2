"""Draw the home-screen icons from web/static/icons/icon.svg. Run by `make pictures`."""

import asyncio
from pathlib import Path

from support.browser import chromium

ICONS = Path(__file__).parents[2] / "web" / "static" / "icons"


async def draw() -> None:
    async with chromium() as browser:
        page = await browser.new_page()
        await page.goto((ICONS / "icon.svg").as_uri())
        for size in (180, 192, 512):
            await page.set_viewport_size({"width": size, "height": size})
            await page.screenshot(path=ICONS / f"icon-{size}.png")


asyncio.run(draw())
