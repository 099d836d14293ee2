"""A process that ends while a model loads waits for native code, and not for a download."""

import subprocess
import sys

import pytest

PROGRAM = """
import asyncio, threading, time, huggingface_hub
from perdure.adapters.embedders.local_model import LocalModel

begun = threading.Event()

class Slow(LocalModel):
    name, files = "nobody/nothing", {files}

    def _open(self, *files):
        begun.set()
        time.sleep(0.5)
        print("opened")

huggingface_hub.hf_hub_download = lambda *_, **__: (begun.set(), time.sleep(600))

async def main():
    loading = asyncio.create_task(Slow().prepare())
    await asyncio.to_thread(begun.wait)

asyncio.run(main())
"""


@pytest.mark.parametrize(("files", "printed"), [((), "opened\n"), (("model.onnx",), "")])
def test_only_a_download_is_abandoned(files, printed):
    command = [sys.executable, "-c", PROGRAM.format(files=files)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    assert (ended.stdout, ended.stderr) == (printed, "")
