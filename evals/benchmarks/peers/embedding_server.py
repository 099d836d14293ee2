"""An embedder behind OpenAI's `/v1/embeddings` on loopback, so that every peer gets the same vectors."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from ....engine.ports.embedder import Embedder
from .interface import PeerError

_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class EmbeddingServer:
    url: str
    dimensions: int


@asynccontextmanager
async def serve_embeddings(embedder: Embedder) -> AsyncGenerator[EmbeddingServer]:
    # Peers need a vector for every text, including one that the embedder cannot read.
    [stand_in] = await embedder.embed(["unreadable"])
    if stand_in is None:
        raise PeerError(f"{embedder.name} gives no vectors, so the peers cannot use it.")

    async def answer(request: bytes) -> bytes:
        given: str | list[str] = json.loads(request)["input"]
        vectors = await embedder.embed([given] if isinstance(given, str) else given)
        rows = [
            {"index": index, "embedding": (stand_in if vector is None else vector).tolist()}
            for index, vector in enumerate(vectors)
        ]
        return json.dumps({"data": rows}).encode()

    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                while length := _LENGTH.search(await reader.readuntil(b"\r\n\r\n")):
                    body = await answer(await reader.readexactly(int(length[1])))
                    head = f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
                    writer.write(f"{head}\r\n\r\n".encode() + body)
                    await writer.drain()
        finally:
            writer.close()

    async with await asyncio.start_server(converse, "127.0.0.1", 0) as server:
        yield EmbeddingServer(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", len(stand_in))
