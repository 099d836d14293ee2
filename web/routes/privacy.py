"""Talking off the record, and choosing what is local-only."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from starlette.responses import Response

from ...engine.chat.draft import Draft
from ...engine.chat.off_record import Aside
from ...engine.model.errors import BadInput, NotFound, PerdureError
from ...engine.model.receipt import Item
from ..sse import EventStream, event
from ..visit import Routes, Visit, store_changed

routes = Routes()


@routes.post("/off-record")
async def off_record(visit: Visit) -> Response:
    """The reply comes in the response itself, since there is no journal to watch for it."""
    drafts = visit.entity.off_record.answer(visit.person, visit.text("text"), _asides(visit.text("earlier")))
    return EventStream(_frames(visit, drafts), visit.site.closing)


@routes.get("/local-only")
async def local_only(visit: Visit) -> Response:
    return await visit.page("privacy/page.html", listed=await visit.entity.local_only.listed(visit.person))


@routes.post("/local-only/topic")
async def keep_topic(visit: Visit) -> Response:
    await visit.entity.local_only.keep_topic(visit.person, visit.text("topic"))
    return store_changed()


@routes.post("/local-only/filed")
async def keep_filed(visit: Visit) -> Response:
    entity, person = visit.entity, visit.person
    found = [each for each in await entity.map.topics(person) if each.topic.id == visit.text("id")]
    if not found:
        raise NotFound("That topic is no longer on the map.")
    await entity.local_only.keep_filed(person, found[0].topic.id, found[0].name)
    return Response(status_code=204, headers={"HX-Redirect": "/local-only"})


@routes.post("/local-only/hold")
async def hold(visit: Visit) -> Response:
    await visit.entity.local_only.keep_message(visit.person, visit.text("id"), visit.text("message"))
    return store_changed()


@routes.post("/local-only/release")
async def release(visit: Visit) -> Response:
    await visit.entity.local_only.release(visit.person, visit.text("id"))
    return store_changed()


@routes.post("/memory/local")
async def keep_memory(visit: Visit) -> Response:
    local_only = visit.entity.local_only
    change = local_only.keep_memory if visit.switch("to") else local_only.release_memory
    await change(visit.person, visit.text("id"))
    return store_changed()


def _asides(field: str) -> list[Aside]:
    try:
        return [_aside(**each) for each in json.loads(field or "[]")]
    except (ValueError, TypeError, RecursionError):
        raise BadInput(
            "The earlier turns could not be read. Go back on the record and start again."
        ) from None


def _aside(said: object, reply: object, hosted: object) -> Aside:
    if not (isinstance(said, str) and isinstance(reply, str) and isinstance(hosted, bool)):
        raise TypeError
    return Aside(said, reply, hosted)


async def _frames(visit: Visit, drafts: AsyncGenerator[Draft]) -> AsyncGenerator[str]:
    try:
        async with aclosing(drafts):
            async for draft in drafts:
                reply, receipt = draft.reply, draft.receipt
                unrecorded = {turn.id for turn in draft.unrecorded or ()}
                html = await visit.render(
                    "privacy/reply.html",
                    message=reply,
                    used=[_unlinked(item, unrecorded) for item in receipt.used] if receipt else [],
                    unused=[_unlinked(item, unrecorded) for item in receipt.unused] if receipt else [],
                    deep=receipt and receipt.deep,
                    memories={},
                )
                text = "" if reply.recall_mode else reply.text
                done = reply.status == "complete"
                yield event("reply", {"html": html, "text": text, "hosted": reply.hosted, "done": done})
    except PerdureError as error:
        yield event("reply", {"error": str(error)})


def _unlinked(item: Item, unrecorded: set[str]) -> Item:
    return replace(item, sources=tuple(id for id in item.sources if id not in unrecorded))
