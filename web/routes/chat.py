"""Taking part in the conversation. What these change comes back over the event stream."""

from starlette.responses import Response

from ...engine.model.journal import checked_text
from ..visit import Routes, Visit

routes = Routes()


@routes.post("/send")
async def send(visit: Visit) -> Response:
    """Files may come with no message. They are then kept, and nothing is answered."""
    text, files = visit.text("text"), visit.text("files").split()
    said = checked_text(text) if text.strip() or not files else ""
    await visit.entity.attaching.attach(visit.person, files)
    if said:
        await visit.entity.conversation.send(visit.person, text, visit.text("id") or None)
    return Response(status_code=204)


@routes.post("/stop")
async def stop(visit: Visit) -> Response:
    await visit.entity.conversation.stop(visit.person, visit.text("id"))
    return Response(status_code=204)


@routes.post("/regenerate")
async def regenerate(visit: Visit) -> Response:
    await visit.entity.conversation.regenerate(visit.person, visit.text("id"))
    return Response(status_code=204)


@routes.post("/version")
async def choose_version(visit: Visit) -> Response:
    await visit.entity.conversation.choose(visit.person, visit.text("id"))
    return Response(status_code=204)


@routes.get("/edit")
async def editor(visit: Visit) -> Response:
    message = await visit.entity.history.message(visit.person, visit.text("id"))
    return await visit.fragment("chat/editor.html", message=message)


@routes.post("/edit")
async def edit(visit: Visit) -> Response:
    await visit.entity.conversation.edit(visit.person, visit.text("id"), visit.text("text"))
    return Response(status_code=204)


@routes.post("/withheld/undo")
async def undo_withholding(visit: Visit) -> Response:
    await visit.entity.erase_requests.undo(visit.person, visit.text("id"))
    return Response(status_code=204)


@routes.post("/continue")
async def go_on(visit: Visit) -> Response:
    await visit.entity.continuing.go_on(visit.person, visit.text("id"))
    return Response(status_code=204)
