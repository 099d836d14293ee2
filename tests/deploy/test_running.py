"""The server as a service: stopped by a signal, discreet in its log, and reporting to nobody."""

import asyncio
import gc
import logging
import subprocess
import sys
import threading
from datetime import UTC, datetime

import httpx
import pytest

from perdure.cli.logs import Discreet
from perdure.evals.clock import ManualClock
from support.command import environment, serving
from support.life import eventually, open_life
from support.model_server import ModelServer, Refusal, Reply
from support.privacy import background_work, learn_with

SECRET = "I attend the Quillfeather clinic."


@pytest.mark.slow
async def test_sigterm_saves_the_reply_closes_the_store_and_logs_no_words(tmp_path, minilm):
    with ModelServer("openrouter") as model:
        model.queue(
            Refusal(400, f"Flagged: {SECRET} {model.key}"), Reply("One two three", gate=threading.Event())
        )
        async with open_life(tmp_path, clock=ManualClock(datetime.now(UTC))) as life:
            await life.use(model)
        with (
            serving("--data-dir", tmp_path, stdout=subprocess.PIPE) as (process, address),
            httpx.Client(base_url=address, trust_env=False, timeout=30) as client,
        ):
            assert "Flagged" in client.post("/off-record", data={"text": SECRET}).text
            client.get("/search", params={"q": SECRET})
            client.post("/memory/undo", data={"key": SECRET})
            client.post("/send", data={"text": SECRET}).raise_for_status()
            with client.stream("GET", "/events", params={"since": 0}) as stream:
                lines = stream.iter_lines()
                assert any("<p>One</p>" in line for line in lines)
                process.terminate()
                list(lines)  # Raises unless the stream is ended in good order.
            logged = "".join(process.communicate(timeout=20))
    assert process.returncode == 0
    assert not any(each in logged for each in ("Quillfeather", model.key, "Traceback"))
    assert not (tmp_path / "perdure.db-wal").exists()
    async with open_life(tmp_path) as life:
        assert [(m.text, m.status) for m in await life.messages()] == [
            (SECRET, "complete"),
            ("One", "failed"),
        ]


async def test_a_provider_that_quotes_the_prompt_is_not_quoted_in_the_log(life, caplog):
    with ModelServer("openrouter", default=Refusal(400, f"Flagged: {SECRET}")) as model:
        await learn_with(life, model)
        await life.tell(SECRET)
        await background_work(life)
    assert "failed" in caplog.text
    assert "Quillfeather" not in caplog.text


async def test_an_unforeseen_error_is_logged_by_type_and_place_alone(caplog):
    async def stumble():
        try:
            int(SECRET)
        except ValueError as error:
            raise ExceptionGroup(SECRET, [KeyError(SECRET)]) from error

    async def reported():
        gc.collect()
        return caplog.text

    caplog.handler.setFormatter(Discreet())
    with caplog.at_level(logging.WARNING):
        await asyncio.wait([asyncio.create_task(stumble())])
        logged = await eventually(reported)
    assert all(each in logged for each in ("never retrieved", "ValueError", "KeyError", "in stumble"))
    assert "Quillfeather" not in logged


WATCHED_IMPORTS = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
        os._exit(3)  # Before it can load.

sys.addaudithook(watch)
import perdure.adapters.embedders.encoder
import perdure.adapters.embedders.download
from huggingface_hub import constants
assert constants.HF_HUB_DISABLE_TELEMETRY
"""


def test_the_libraries_load_with_their_telemetry_off():
    env = {name: value for name, value in environment().items() if "TELEMETRY" not in name}
    result = subprocess.run([sys.executable, "-c", WATCHED_IMPORTS], env=env, capture_output=True, timeout=60)
    assert result.returncode == 0, result.stderr
