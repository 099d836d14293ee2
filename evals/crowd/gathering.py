"""Letting everyone in by invitation, and having them talk at once."""

import asyncio
import re
import secrets
from collections.abc import Sequence
from contextlib import AsyncExitStack
from random import Random

import httpx

from .findings import Findings
from .talk import sayings, secret_words
from .visitor import PATIENCE_SECONDS, Failure, Visitor

_CODE = re.compile(r"/join\?code=([\w-]+)")
_LIMITS = httpx.Limits(keepalive_expiry=1)
"""A browser sends again when the server closes an idle connection under it, and httpx does not."""


async def gather(url: str, people: int, seconds: float, pause: float, seed: int) -> Findings:
    """The server must be new: the first person becomes its owner."""
    random = Random(seed)
    names = [f"guest{number:03}" for number in range(1, people + 1)]
    findings = Findings(dict(zip(names, secret_words(people, random), strict=True)))
    async with AsyncExitStack() as stack:
        crowd = [Visitor(name, await stack.enter_async_context(browser(url)), findings) for name in names]
        try:
            await let_in(crowd)
        except (Failure, httpx.HTTPError) as error:
            findings.errors[f"While joining, {error!r}"] += 1
            return findings

        async def visit(visitor: Visitor, own: Random) -> None:
            others = [name for name in names if name != visitor.name]
            await visitor.chat(sayings(findings.words[visitor.name], others, own), seconds, pause, own)

        async with asyncio.TaskGroup() as streams:
            listening = [streams.create_task(each.listen()) for each in crowd]
            await asyncio.gather(*(visit(each, Random(random.random())) for each in crowd))
            await asyncio.gather(*(each.look_around() for each in crowd))
            for task in listening:
                task.cancel()
    findings.close()
    return findings


def browser(url: str) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        base_url=url, headers={"Origin": url}, timeout=PATIENCE_SECONDS, limits=_LIMITS, trust_env=False
    )


async def let_in(crowd: Sequence[Visitor]) -> None:
    owner, *guests = crowd
    await owner.ask("/account/password", _sign_up(owner))
    for guest in guests:
        if not (code := _CODE.search(await owner.ask("/people/invite", {"label": guest.name}))):
            raise Failure("the invitation has no link")
        await guest.ask("/join", {"code": code[1], **_sign_up(guest)})


def _sign_up(visitor: Visitor) -> dict[str, str]:
    return {"username": visitor.name, "password": secrets.token_urlsafe()}
