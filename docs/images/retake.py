"""Retake the pictures in this folder from the demo. Run by `make pictures`."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from support.browser import chromium, device

HERE = Path(__file__).parent
MAGICK = shutil.which("magick") or shutil.which("convert")
MAX_BYTES = 200_000


@asynccontextmanager
async def demo():
    """Run `perdure demo`, and give its address."""
    process = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("perdure"),
        *("demo", "--no-browser", "--port", "0"),
        env={**os.environ, "PERDURE_DETECT": "off"},
        stderr=asyncio.subprocess.PIPE,
    )
    said = b""
    while not (ready := re.search(rb"Perdure is at (\S+) ", said)):
        if not (more := await process.stderr.read(4096)):
            sys.exit(f"The demo did not start:\n{said.decode()}")
        said += more
    try:
        yield ready[1].decode()
    finally:
        process.terminate()
        await process.communicate()


def save(png, path):
    """With 256 colours, which more than halves the file. Returns its size."""
    subprocess.run(
        [MAGICK, "-", "+dither", "-colors", "256", "-strip", f"PNG8:{path}"], input=png, check=True
    )
    return path.stat().st_size


async def take(page, name, ready):
    await page.locator(ready).first.wait_for()
    await page.mouse.move(0, 0)
    size = save(await page.screenshot(animations="disabled"), HERE / name)
    print(f"{name}: {size:,} bytes")
    if size > MAX_BYTES:
        sys.exit(f"{name} is over {MAX_BYTES:,} bytes.")


async def main():
    async with demo() as url, chromium() as browser, device(browser) as page:
        await page.goto(url)
        await page.get_by_role("button", name="Why this answer").last.click()
        await take(page, "chat.png", ".receipt .item")
        await page.goto(f"{url}/memory?show=replaced&q=window+seat")
        await page.locator(".memories a").click()
        await page.locator(".outlook a").click()
        await take(page, "memory.png", ".periods")


if __name__ == "__main__":
    if not MAGICK:
        sys.exit("The pictures need ImageMagick. On Debian: apt install imagemagick")
    asyncio.run(main())
