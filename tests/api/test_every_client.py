"""One memory behind every client: separate processes, real sockets and pipes, and a browser."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from playwright.async_api import expect

from support.browser import chromium, device, send
from support.clients import connected, tool, user
from support.command import COMMAND, environment
from support.live_server import live_server
from support.postgres import url_if_asked

PAGE = (Path(__file__).parents[2] / "docs/clients.md").read_text("utf-8")


def llm_tool(folder, clients):
    """The `llm` command, set up as the docs say."""
    folder.mkdir()
    settings = re.search(r"```yaml\n(- model_id.*?)```", PAGE, re.DOTALL)[1]
    (folder / "extra-openai-models.yaml").write_text(settings.replace("http://127.0.0.1:8420", clients.url))
    env = environment(LLM_USER_PATH=str(folder), NO_PROXY="127.0.0.1", no_proxy="127.0.0.1")

    def run(*arguments):
        command = [sys.executable, "-m", "llm", "--key", clients.token, *arguments]
        done = subprocess.run(command, env=env, input="", capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return lambda *arguments: asyncio.to_thread(run, *arguments)


@pytest.mark.browser
async def test_a_fact_told_through_one_client_is_recalled_through_another_and_in_the_browser(
    tmp_path, minilm
):
    data = tmp_path / "data"
    arguments = [*COMMAND[1:], "mcp", "--data-dir", str(data), "--database-url", url_if_asked(data)]
    async with (
        live_server(data, embedder=minilm) as server,
        connected(server) as clients,
        Client(StdioServerParameters(command=COMMAND[0], args=arguments, env=environment())) as host,
    ):
        llm = llm_tool(tmp_path / "llm", clients)
        await clients.chat(user("My cat is called Miso."))
        assert "Miso" in await tool(host, "recall", text="What is my cat called?", budget=75)
        assert "Remembered" in await tool(host, "remember", text="My brother is called Teo.")
        await llm("-m", "perdure", "I play the oboe.")
        assert "Teo" in await llm("--continue", "What is my brother called?")
        assert "oboe" in (await clients.chat(user("Which instrument do I play?")))["content"]

        async with chromium() as browser, device(browser) as page:
            await page.goto(server.url)
            await expect(page.locator(".message.user", has_text="I play the oboe.")).to_have_count(1)
            await page.locator(".assistant", has_text="Teo").get_by_role("button", name="Why this").click()
            await expect(page.locator("#receipt")).to_contain_text("My brother is called Teo")
            await send(page, "What is my cat called?")
            await expect(page.locator(".assistant").last).to_contain_text("Miso")
