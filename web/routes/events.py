"""The one event stream that keeps an open page current. Attaching to it never starts anything."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from starlette.responses import JSONResponse, Response

from ...engine.language.markdown import plain
from ...engine.model.errors import StoreError
from ...engine.model.journal import Message
from ..regions import RegionWatch, regions
from ..security.access import still_admitted
from ..sse import EventStream, event
from ..templating import dom_id, url
from ..views.notes import notes_under
from ..views.plan_notes import plan_notes_under
from ..visit import Routes, Visit

routes = Routes()
log = logging.getLogger(__name__)

_FRAME_SECONDS = 0.05
"""The shortest pause between two renderings of a reply in progress."""


@routes.get("/events")
async def events(visit: Visit) -> Response:
    """Changes `since` a revision, or from now on."""
    revision = (await visit.entity.history.totals(visit.person)).revision
    if "since" in visit.fields:
        revision = max(0, min(revision, visit.number("since")))
    return EventStream(_changes(visit, revision), visit.site.closing)


@routes.get("/regions")
async def current_regions(visit: Visit) -> Response:
    return JSONResponse(await regions(visit))


async def _changes(visit: Visit, revision: int) -> AsyncGenerator[str]:
    watch = RegionWatch(visit)
    try:
        async with aclosing(visit.entity.history.watch(visit.person, revision)) as batches:
            async for batch in batches:
                if not await still_admitted(visit.request):
                    return
                if changed := await watch.changes():
                    yield event("regions", changed)
                if batch:
                    started = time.monotonic()
                    # Their time zone may have changed since the page was opened.
                    person = await visit.entity.store.people.get(visit.person.id)
                    visit = replace(visit, person=person or visit.person)
                    revision = _caught_up_to(revision, batch)
                    notes = {
                        "notes": await notes_under(visit, batch),
                        "plan_notes": await plan_notes_under(visit, batch),
                        "versions": await visit.entity.history.versions(visit.person, batch),
                    }
                    changes = [await _change(visit, message, **notes) for message in batch]
                    yield event("messages", {"revision": revision, "changes": changes})
                    for message in batch:
                        if message.unprompted:
                            yield event("remark", await _remark(visit, message))
                    # Drafts that arrive meanwhile collapse into the latest. A long reply is slower to
                    # render, so it is rendered less often and leaves the server time for other work.
                    await asyncio.sleep(min(1, max(_FRAME_SECONDS, 3 * (time.monotonic() - started))))
    except StoreError as error:
        log.warning("An event stream ended, and its page will reconnect: %s", error)


def _caught_up_to(revision: int, batch: list[Message]) -> int:
    """A draft can overtake changes that are still to come, so its revision proves nothing."""
    return max([revision, *(message.revision for message in batch if message.status != "writing")])


async def _change(visit: Visit, message: Message, **notes: object) -> dict[str, str | None]:
    """A whole message to insert or update, or no HTML for one to remove."""
    if message.replaced_by:
        return {"id": dom_id(message.id), "html": None}
    html = await visit.render("chat/message.html", message=message, **notes)
    return {"id": dom_id(message.id), "html": html}


async def _remark(visit: Visit, message: Message) -> dict[str, str | int]:
    """What a page needs to tell whether an unprompted message is news, and to pass it on."""
    return {
        "id": dom_id(message.id),
        "place": message.place,
        "title": (await visit.entity.settings()).name,
        "text": plain(message.text),
        "link": url("/", at=message.id),
        "card": url("/remark", id=message.id),
    }
