"""A peer in a process of its own, driven by JSON Lines."""

import asyncio
import json
import os
import tempfile
from collections.abc import AsyncGenerator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ....engine.ports.embedder import Embedder
from ...processes import last_words, request, running
from .embedding_server import serve_embeddings
from .interface import Document, Found, PeerError

_BATCH = 256
_INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR", "TEMP")
_INHERITED_PREFIXES = ("OMP_", "OPENBLAS_")
_QUIET = {
    "MEM0_TELEMETRY": "False",
    "ANONYMIZED_TELEMETRY": "False",
    "DO_NOT_TRACK": "1",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}


class WorkerPeer:
    def __init__(self, name: str, process: asyncio.subprocess.Process, log: Path) -> None:
        self._name = name
        self._process = process
        self._log = log

    async def reset(self) -> None:
        await self._call("reset")

    async def add(self, documents: Sequence[Document]) -> float:
        batches = (documents[start : start + _BATCH] for start in range(0, len(documents), _BATCH))
        replies = [await self._call("add", documents=[asdict(each) for each in batch]) for batch in batches]
        return sum(reply["seconds"] for reply in replies)

    async def search(self, text: str, limit: int) -> Found:
        reply = await self._call("search", text=text, limit=limit)
        return Found(reply["result"], reply["seconds"] * 1000)

    async def _call(self, op: str, **arguments: object) -> dict[str, Any]:
        if line := await request(self._process, op=op, **arguments):
            return json.loads(line)
        await self._process.wait()
        raise PeerError(f"{self._name} stopped:\n{last_words(self._log.read_bytes())}")


@asynccontextmanager
async def open_worker(
    name: str, python: Path, script: Path, embedder: Embedder
) -> AsyncGenerator[WorkerPeer]:
    """The process gets a throwaway home and none of the user's keys, proxies or settings."""
    with tempfile.TemporaryDirectory(prefix="perdure-peer-") as home:
        log = Path(home, "log.txt")
        kept = {k: v for k, v in os.environ.items() if k in _INHERITED or k.startswith(_INHERITED_PREFIXES)}
        environ = {**kept, **_QUIET, "HOME": home, "USERPROFILE": home}
        with log.open("wb") as errors:  # noqa: ASYNC230
            async with serve_embeddings(embedder) as server:
                command = (python, script, server.url, str(server.dimensions))
                async with running(*command, stderr=errors, cwd=home, env=environ, limit=2**24) as process:
                    peer = WorkerPeer(name, process, log)
                    await peer.reset()
                    yield peer
