"""`perdure serve` in a process of its own, with no provider."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...engine.model.errors import PerdureError
from ..processes import last_words, running
from .findings import Findings

_ADDRESS = re.compile(r"Perdure is at (\S+?)/? ")
_TROUBLE = re.compile(r"\b(WARNING|ERROR|CRITICAL|Traceback)\b")
_START_SECONDS, _STOP_SECONDS = 120, 30


@dataclass(frozen=True)
class Server:
    url: str
    process: asyncio.subprocess.Process
    log: Path

    def judge(self, findings: Findings) -> None:
        """Once it has stopped. Its log may hold no trouble, and nobody's word."""
        text = self.log.read_text("utf-8", "replace")
        findings.search("the server", "log", text)
        findings.errors.update(f"Logged: {line}" for line in text.splitlines() if _TROUBLE.search(line))
        if self.process.returncode:
            findings.errors[f"The server ended with status {self.process.returncode}"] += 1


@asynccontextmanager
async def serving(folder: Path, module: str = "perdure.cli") -> AsyncGenerator[Server]:
    environ = {
        k: v for k, v in os.environ.items() if not (k.startswith("PERDURE_") or k.endswith("_API_KEY"))
    }
    command = ["-m", module, "serve", "--port", "0", "--no-browser", "--data-dir", folder / "data"]
    log = folder / "server.log"
    environ["PERDURE_DETECT"] = "off"
    with log.open("wb") as file:
        async with running(sys.executable, *command, stdout=file, stderr=file, env=environ) as process:
            yield Server(await _address(process, log), process, log)
            with suppress(ProcessLookupError, TimeoutError):
                process.terminate()
                await asyncio.wait_for(process.wait(), _STOP_SECONDS)


async def _address(process: asyncio.subprocess.Process, log: Path) -> str:
    for _ in range(10 * _START_SECONDS):
        await asyncio.sleep(0.1)
        if found := _ADDRESS.search(await asyncio.to_thread(log.read_text, "utf-8", "replace")):
            return found[1]
        if process.returncode is not None:
            break
    raise PerdureError(f"The server did not start:\n{last_words(await asyncio.to_thread(log.read_bytes))}")
