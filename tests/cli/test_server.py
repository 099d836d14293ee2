"""The server as a process: beside other commands, killed, and installed from a wheel."""

import os
import shutil
import subprocess
import sys
import sysconfig
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest

from perdure.evals.clock import ManualClock
from support.command import environment, perdure, serving
from support.life import eventually, open_life
from support.model_server import ModelServer, Reply

ROOT = Path(__file__).parents[2]


def browser(address):
    return httpx.Client(base_url=address, headers={"Origin": address}, trust_env=False, timeout=20)


@pytest.mark.slow
def test_a_command_and_the_server_see_each_other(tmp_path):
    with serving("--data-dir", tmp_path) as (process, address), browser(address) as client:
        client.post("/send", data={"text": "The gate code is 4471."}).raise_for_status()
        assert "4471" in perdure("recall", "gate code", "--data-dir", tmp_path).stdout
        perdure("say", "I keep bees.", "--data-dir", tmp_path)
        assert "I keep bees." in client.get("/").text
        process.terminate()
        assert process.wait(10) == 0


@pytest.mark.slow
async def test_killing_the_server_in_mid_reply_loses_no_acknowledged_message(tmp_path):
    gate = threading.Event()
    with ModelServer("ollama") as model:
        model.queue(Reply("One two three four", gate=gate, gate_after=2))
        async with open_life(tmp_path) as life:
            await life.use(model)

            async def partly_saved():
                return "two" in (await life.messages())[1].text

            with serving("--data-dir", tmp_path) as (process, address), browser(address) as client:
                client.post("/send", data={"text": "First"}).raise_for_status()
                await eventually(partly_saved)
                client.post("/send", data={"text": "Second"}).raise_for_status()
                process.kill()
        gate.set()
    async with open_life(tmp_path, clock=ManualClock(datetime.now(UTC) + timedelta(minutes=1))) as life:
        await life.entity.settle()
        await life.store.check()
        assert [(message.text, message.status) for message in await life.messages()] == [
            ("First", "complete"),
            ("One two", "failed"),
            ("Second", "complete"),
            ("", "failed"),
        ]


@pytest.mark.slow
def test_the_demo_runs_from_a_wheel_in_another_folder(tmp_path, minilm):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, source], check=True, capture_output=True)
    shutil.rmtree(source)
    # -S keeps the editable install's import hook out, so only the wheel's files can be found.
    env = environment(PYTHONPATH=os.pathsep.join([str(site), sysconfig.get_path("purelib")]))
    command = [sys.executable, "-S", site / "bin" / "perdure"]
    with serving("demo", command=command, env=env, cwd=tmp_path) as (_, address), browser(address) as client:
        assert "Oslo" in client.get("/").text
        assert client.get("/static/vendor/htmx-2.0.11.min.js").status_code == 200
