"""Server-sent events."""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send


def event(name: str, data: object) -> str:
    """As JSON the data is one line, so no newline in it can end the event early."""
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"


class EventStream(StreamingResponse):
    """Sends events until the client leaves or `closing` is set."""

    def __init__(self, events: AsyncGenerator[str], closing: asyncio.Event) -> None:
        super().__init__(events, media_type="text/event-stream")
        self._events = events
        self._closing = closing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        endings = (self._forward(send), self.listen_for_disconnect(receive), self._closing.wait())
        tasks = [asyncio.create_task(ending) for ending in endings]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for task in done:
            task.result()
        await send({"type": "http.response.body", "body": b""})

    async def _forward(self, send: Send) -> None:
        async with aclosing(self._events):
            async for text in self._events:
                await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
