"""Choosing the embedder, and following the re-indexing."""

from starlette.responses import Response

from ...engine.model.embedding import MULTILINGUAL
from ...engine.model.errors import BadInput, WouldLeaveTheMachine
from ..visit import Routes, Visit

routes = Routes()


@routes.get("/settings/embedder", "owner")
async def form(visit: Visit) -> Response:
    return await visit.fragment("settings/embedder_form.html", asked=None)


@routes.get("/settings/embedder/progress", "owner")
async def progress(visit: Visit) -> Response:
    return await visit.fragment(
        "settings/embedder_progress.html", health=await visit.entity.health(visit.person)
    )


@routes.post("/settings/embedder", "owner")
async def choose(visit: Visit) -> Response:
    """A hosted model is answered with a warning, whose own button agrees to it."""
    reindexing, kind = visit.entity.reindexing, visit.text("embedder")
    if kind == "provider":
        name, model = visit.text("connection"), visit.text("model")
        try:
            await reindexing.choose_from_provider(name, model, may_leave=visit.text("agreed") == "yes")
        except WouldLeaveTheMachine:
            return await visit.fragment("settings/embedder_form.html", asked=(name, model))
    elif kind in ("english", "multilingual"):
        await reindexing.choose(MULTILINGUAL if kind == "multilingual" else None)
    else:
        raise BadInput("Choose an embedder.")
    return await form(visit)
