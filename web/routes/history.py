"""Reading the conversation: the chat page, more of it, search, and why a reply said what it did."""

from dataclasses import dataclass
from datetime import date

from starlette.responses import Response

from ...engine.chat.history import Page
from ...engine.model.errors import BadInput, NotFound
from ...engine.model.plans import PlanEntry
from ...engine.model.receipt import Item
from ...engine.model.versions import Versions
from ..views.chart import chart
from ..views.notes import Notes, notes_under
from ..views.plan_notes import plan_notes_under
from ..views.questions import waiting
from ..visit import Routes, Visit

routes = Routes()


@dataclass(frozen=True)
class Window:
    """A stretch of the conversation to show."""

    page: Page
    revision: int
    """From before the page was read, so that watching from it misses nothing."""
    target: str | None
    """The message that was asked for."""
    notes: dict[str, Notes]
    plan_notes: dict[str, list[PlanEntry]]
    versions: dict[str, Versions]
    handoffs: dict[str, list[Item]]


@routes.get("/")
async def chat(visit: Visit) -> Response:
    return await visit.page("chat/page.html", window=await _window(visit), waiting=await waiting(visit))


@routes.get("/messages")
async def messages(visit: Visit) -> Response:
    return await visit.fragment("chat/window.html", window=await _window(visit))


@routes.get("/whole")
async def whole(visit: Visit) -> Response:
    message = await visit.entity.history.message(visit.person, visit.text("id"))
    return await visit.fragment("chat/body.html", message=message, whole=True)


@routes.get("/search")
async def search(visit: Visit) -> Response:
    query = visit.text("q").strip()
    found = await visit.entity.history.find(visit.person, query) if query else None
    return await visit.fragment("chat/results.html", query=query, found=found)


@routes.get("/why")
async def why(visit: Visit) -> Response:
    explanation = await visit.entity.history.explain(visit.person, visit.text("id"))
    if explanation.reply.replaced_by:
        raise NotFound("That reply has been replaced. Open “Why this answer” under the one in its place.")
    receipt = explanation.receipt
    ids = [item.memory for item in (*receipt.used, *receipt.unused) if item.memory]
    return await visit.fragment(
        "why/remark.html" if explanation.reply.unprompted else "why/panel.html",
        reply=explanation.reply,
        receipt=receipt,
        memories=await visit.entity.memories.get(visit.person, ids),
        chart=chart(explanation.sizes),
    )


async def _window(visit: Visit) -> Window:
    """The messages `before` or `after` one, those `at` one or `on` a day, or else the latest."""
    history, person = visit.entity.history, visit.person
    revision = (await history.totals(person)).revision
    if target := await _target(visit):
        page = await history.around(person, target)
    elif before := visit.text("before"):
        page = await history.before(person, before)
    elif after := visit.text("after"):
        page = await history.after(person, after)
    else:
        page = await history.latest(person)
    notes, plan_notes = await notes_under(visit, page.messages), await plan_notes_under(visit, page.messages)
    versions = await history.versions(person, page.messages)
    handoffs = await visit.entity.resuming.left_by(person.id, page.messages, visit.entity.clock.now())
    return Window(page, revision, target, notes, plan_notes, versions, handoffs)


async def _target(visit: Visit) -> str | None:
    history, person = visit.entity.history, visit.person
    if day := visit.text("on"):
        message = await history.first_on(person, _date(day))
        return message.id if message else None
    id = visit.text("at")
    while id and (replacement := (await history.message(person, id)).replaced_by):
        id = replacement
    return id or None


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise BadInput("That is not a date. Write it like 2026-03-01.") from None
