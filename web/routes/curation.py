"""Changing a memory by hand. Each of these can be undone."""

from starlette.responses import Response

from ..visit import Routes, Visit

routes = Routes()


@routes.post("/memory/edit")
async def reword(visit: Visit) -> Response:
    await visit.entity.memories.edit(visit.person, visit.text("id"), visit.text("text"))
    return _done()


@routes.post("/memory/pin")
async def pin(visit: Visit) -> Response:
    await visit.entity.memories.pin(visit.person, visit.text("id"), visit.switch("to"))
    return _done()


@routes.post("/memory/mute")
async def mute(visit: Visit) -> Response:
    await visit.entity.memories.mute(visit.person, visit.text("id"), visit.switch("to"))
    return _done()


@routes.post("/memory/flag")
async def flag(visit: Visit) -> Response:
    await visit.entity.memories.flag(visit.person, visit.text("id"), visit.switch("to"))
    return _done()


@routes.post("/memory/undo")
async def undo(visit: Visit) -> Response:
    await visit.entity.memories.undo(visit.person, visit.number("key"))
    return _done()


def _done() -> Response:
    return Response(status_code=204, headers={"HX-Trigger": "store-changed"})
