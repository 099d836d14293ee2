"""One person at a browser: a cookie, an open event stream, and a look at everything that comes back."""

import asyncio
import html
import json
import re
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from random import Random

import httpx

from .findings import Findings, Surface

PATIENCE_SECONDS = 30
PAGES = (
    *("/", "/search?q=boat", "/memory", "/memory/map", "/memory/shared", "/you", "/self", "/log", "/plans"),
    *("/local-only", "/import", "/settings"),
)

_REPLY = re.compile(r'class="message assistant".*?data-id="([^"]+)" data-status="(\w+)"', re.DOTALL)


class Failure(Exception):
    """Something that a person would have noticed."""


class Visitor:
    def __init__(self, name: str, http: httpx.AsyncClient, findings: Findings) -> None:
        self.name, self._http, self._findings = name, http, findings
        self._replies = asyncio.Queue[tuple[str, str]]()
        self._acknowledged: list[str] = []

    async def ask(self, path: str, form: dict[str, str] | None = None, surface: Surface = "page") -> str:
        """Get a page, or post a form. Only joining redirects: for the rest that means being signed out."""
        where = path.partition("?")[0]
        response = await self._http.request("GET" if form is None else "POST", path, data=form)
        self._findings.search(self.name, surface, response.text, where)
        if not (response.is_success or (where == "/join" and response.is_redirect)):
            raise Failure(f"{where} answered {response.status_code}")
        return response.text

    async def listen(self) -> None:
        """Follow the event stream until cancelled."""
        ended: set[str] = set()
        with self._noting("listening"):
            async with self._http.stream("GET", "/events?since=0", timeout=None) as response:
                async for line in response.aiter_lines():
                    if line.startswith("data: "):
                        self._findings.search(self.name, "stream", line)
                        self._collect_replies(line.removeprefix("data: "), ended)
            raise Failure(f"the event stream ended, having answered {response.status_code}")

    async def chat(self, sayings: Iterator[str], seconds: float, pause: float, random: Random) -> None:
        """At least two turns, so that even a short run has the word told and asked for."""
        until = time.monotonic() + seconds
        await asyncio.sleep(random.uniform(0, min(pause, seconds)))
        for turn, saying in enumerate(sayings, 1):
            with self._noting("chatting"):
                await self.turn(saying)
            with self._noting("browsing"):
                await self.ask(random.choice(PAGES))
            await asyncio.sleep(min(pause * random.uniform(0.5, 1.5), until - time.monotonic()))
            if turn >= 2 and time.monotonic() >= until:
                return

    async def look_around(self) -> None:
        """Every page, and an export, which must have each acknowledged message once and in order."""
        for page in PAGES:
            with self._noting("browsing"):
                await self.ask(page)
        with self._noting("exporting"):
            records = map(json.loads, (await self.ask("/export")).splitlines())
            kept = sorted((each["place"], each["id"]) for each in records if each.get("role") == "user")
            if [id for _, id in kept if id in self._acknowledged] != self._acknowledged:
                raise Failure("an acknowledged message is missing, doubled or out of order")

    async def turn(self, saying: str, patience: float = PATIENCE_SECONDS) -> float:
        """How many milliseconds the reply took."""
        while not self._replies.empty():  # One that came too late has been counted as an error.
            self._replies.get_nowait()
        id, started = f"{self.name}-{time.monotonic_ns()}", time.perf_counter()
        await self.ask("/send", {"text": saying, "id": id})
        self._acknowledged.append(id)
        reply, status = await asyncio.wait_for(self._replies.get(), patience)
        if status != "complete":
            raise Failure(f"a reply ended as {status}")
        self._findings.reply_ms.append(taken := (time.perf_counter() - started) * 1000)
        await self.ask(f"/why?{httpx.QueryParams(id=reply)}", surface="receipt")
        return taken

    def _collect_replies(self, data: str, ended: set[str]) -> None:
        for change in json.loads(data).get("changes", ()):
            if found := _REPLY.search(change["html"] or ""):
                self._findings.search(self.name, "reply", change["html"])
                id, status = html.unescape(found[1]), found[2]
                if status != "writing" and id not in ended:
                    ended.add(id)
                    self._replies.put_nowait((id, status))

    @contextmanager
    def _noting(self, doing: str) -> Generator[None]:
        try:
            yield
        except Failure as failure:
            self._findings.errors[f"While {doing}, {failure}"] += 1
        except (httpx.HTTPError, TimeoutError, json.JSONDecodeError) as error:
            self._findings.errors[f"While {doing}, {type(error).__name__}"] += 1
