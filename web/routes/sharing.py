"""Sharing a memory with everyone, and seeing what has been shared."""

from starlette.responses import Response

from ..visit import Routes, Visit, store_changed

routes = Routes()


@routes.get("/memory/shared")
async def shared(visit: Visit) -> Response:
    sharing = visit.entity.sharing
    return await visit.page(
        "people/shared.html",
        mine=await sharing.mine(visit.person),
        theirs=await sharing.from_others(visit.person),
    )


@routes.post("/memory/share")
async def share(visit: Visit) -> Response:
    sharing = visit.entity.sharing
    await (sharing.share if visit.switch("to") else sharing.unshare)(visit.person, visit.text("id"))
    return store_changed()
