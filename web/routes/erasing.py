"""Erasing: a preview, and then exactly that. The words travel only in a form's body."""

from starlette.responses import Response

from ...engine.model.erasure import Erasure
from ...engine.model.errors import BadInput, NotFound
from ..templating import digest
from ..visit import Routes, Visit

routes = Routes()


@routes.get("/forget")
async def ask(visit: Visit) -> Response:
    """The words are filled in from a `message` that asked for them to be forgotten."""
    asked = await visit.entity.forgetting.asked_in(visit.person, visit.text("message"))
    return await visit.fragment("erasing/words.html", text=asked, missing=False)


@routes.post("/forget/preview")
async def preview(visit: Visit) -> Response:
    """An open preview asks again with what it has `seen`, and is left alone if that still stands."""
    erasure = await _erasure(visit)
    if _fingerprint(erasure) == visit.text("seen"):
        return Response(status_code=204)
    return await _preview(visit, erasure)


@routes.post("/forget")
async def erase(visit: Visit) -> Response:
    erasure = await _erasure(visit)
    if not erasure or _fingerprint(erasure) != visit.text("seen"):
        return await _preview(visit, erasure)
    await visit.entity.forgetting.erase(visit.person, erasure)
    backups = await visit.entity.forgetting.backups_holding(visit.person, erasure)
    response = await visit.fragment(
        "erasing/done.html", backups=backups, elsewhere=visit.entity.store.backups.elsewhere
    )
    response.headers["HX-Trigger"] = "erased, store-changed"
    return response


async def _erasure(visit: Visit) -> Erasure:
    forgetting = visit.entity.forgetting
    if "text" in visit.request.query_params:
        raise BadInput("Send the words in the request's body. An address is kept in histories and logs.")
    if file := visit.text("file"):
        return await forgetting.preview_file(visit.person, file)
    if not visit.text("memory"):
        return await forgetting.preview_text(visit.person, visit.text("text"))
    try:
        return await forgetting.preview_memory(visit.person, visit.text("memory"))
    except NotFound:
        return Erasure([], [])


async def _preview(visit: Visit, erasure: Erasure) -> Response:
    memory, file, again = visit.text("memory"), visit.text("file"), "seen" in visit.fields
    if erasure:
        return await visit.fragment(
            "erasing/preview.html",
            erasure=erasure,
            memory=memory,
            file=file,
            seen=_fingerprint(erasure),
            again=again,
        )
    if memory or file or again:
        return await visit.fragment("erasing/done.html", already=True)
    return await visit.fragment("erasing/words.html", text=erasure.text, missing=True)


def _fingerprint(erasure: Erasure) -> str:
    cuts = sorted((each.message.id, each.pieces) for each in erasure.redactions)
    derived = sorted((each.id, each.text) for each in (*erasure.memories, *erasure.plans))
    return digest(repr((cuts, derived)))
