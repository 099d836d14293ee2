"""Starting, ordering about and killing server processes."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Node:
    process: asyncio.subprocess.Process

    async def order(self, **order: object) -> bool:
        """Whether it was carried out and acknowledged."""
        assert self.process.stdin and self.process.stdout
        with suppress(ConnectionError):
            self.process.stdin.write(json.dumps(order).encode() + b"\n")
            await self.process.stdin.drain()
        return bool(await self.process.stdout.readline())

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()


@asynccontextmanager
async def running_node(folder: Path, url: str) -> AsyncGenerator[Node]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", f"{__package__}.node", str(folder)),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={**os.environ, "PERDURE_DATABASE_URL": url},
    )
    node = Node(process)
    try:
        yield node
    finally:
        node.kill()
        await process.communicate()
