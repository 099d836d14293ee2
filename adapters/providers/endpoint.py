"""Requests to one server, bounded in time and size, with every failure turned into advice."""

import json
import re
import time
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

import httpx

from ...engine.model.connection import Connection
from ...senses.departures import watched
from . import failures
from .failures import Complaint
from .payload import at, parse, text_at
from .streams import Unreadable, events, lines

MAX_BODY_BYTES = 32 * 1024 * 1024


@dataclass(frozen=True)
class Patience:
    """How many seconds to wait."""

    connect: float = 10
    look_up: float = 20
    silence: float = 600
    """Between bytes of an answer. Loading a large model and reading a prompt on a CPU take minutes."""
    answer: float = 3600
    """For a whole answer, since keep-alive comments could otherwise hold it open for ever."""


@dataclass(frozen=True)
class Endpoint:
    connection: Connection
    """With its address tidied and its key filled in."""
    client: httpx.AsyncClient
    patience: Patience
    key_headers: Mapping[str, str] | None = None
    """For an API that takes no bearer token. `{key}` stands for the key."""

    async def fetch(
        self, url: str, body: Mapping[str, object] | None = None, *, words: bool = False
    ) -> object:
        """One JSON answer: a GET, or a POST of a body. One with a person's `words` is recorded."""
        async with self._request(url, body, self.patience.look_up, words=words) as response:
            value = parse(await self._read(response))
        if value is None:
            raise failures.unreadable(self.connection)
        return self._unless_error(value, body)

    async def stream(self, url: str, body: Mapping[str, object]) -> AsyncGenerator[object]:
        async with (
            self._request(url, body, self.patience.silence, words=True) as response,
            aclosing(self._chunks(response, self.patience.answer)) as chunks,
            aclosing(lines(chunks)) as text,
            aclosing(events(text)) as stream,
        ):
            async for event in stream:
                yield self._unless_error(event, body)

    @asynccontextmanager
    async def _request(
        self, url: str, body: Mapping[str, object] | None, silence: float, *, words: bool
    ) -> AsyncGenerator[httpx.Response]:
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        timeout = httpx.Timeout(silence, connect=self.patience.connect)
        extensions = watched(url, len(content or "")) if words else None
        try:
            async with self.client.stream(
                method, url, content=content, headers=self._headers(), timeout=timeout, extensions=extensions
            ) as response:
                if not response.is_success:
                    raise failures.refused(
                        self.connection, await self._complaint(response), text_at(body, "model")
                    )
                yield response
        except httpx.HTTPError as error:
            raise failures.interrupted(self.connection, error) from None
        except Unreadable:
            raise failures.unreadable(self.connection) from None

    def _headers(self) -> dict[str, str]:
        key = self.connection.key
        headers = (self.key_headers or {"Authorization": "Bearer {key}"}) if key else {}
        return {"Content-Type": "application/json"} | {
            name: value.format(key=key) for name, value in headers.items()
        }

    async def _chunks(self, response: httpx.Response, seconds: float) -> AsyncGenerator[bytes]:
        size, deadline = 0, time.monotonic() + seconds
        async for chunk in response.aiter_bytes():
            size += len(chunk)
            if size > MAX_BODY_BYTES:
                raise Unreadable
            if time.monotonic() > deadline:
                raise failures.too_slow(self.connection)
            yield chunk

    async def _read(self, response: httpx.Response) -> str:
        chunks = [chunk async for chunk in self._chunks(response, self.patience.look_up)]
        return b"".join(chunks).decode("utf-8-sig", errors="replace")

    async def _complaint(self, response: httpx.Response) -> Complaint:
        text = await self._read(response)
        wait = response.headers.get("retry-after", "")
        retry_after = float(wait) if re.fullmatch(r"\d{1,6}(\.\d+)?", wait) else None
        return Complaint.read(parse(text) or text, response.status_code, retry_after)

    def _unless_error(self, value: object, body: object) -> object:
        """A status of 200 promises nothing: any body or event may hold an error."""
        if at(value, "error") or at(value, "choices", 0, "error"):
            raise failures.refused(self.connection, Complaint.read(value, 200), text_at(body, "model"))
        return value
