"""Erasing: a preview, and then exactly what is ticked in it. The words travel only in a form's body."""

from starlette.responses import Response

from ...engine.model.erasure import Erasure
from ...engine.model.erasure_choices import Preview
from ...engine.model.errors import BadInput, NotFound
from ..templating import digest
from ..visit import Routes, Visit

routes = Routes()


@routes.get("/forget")
async def ask(visit: Visit) -> Response:
    """For a `message` that asked for something to be forgotten: its preview, or else its words filled in."""
    if visit.text("message") and (found := await _found(visit)):
        return await _preview(visit, found)
    asked = await visit.entity.forgetting.asked_in(visit.person, visit.text("message"))
    return await visit.fragment("erasing/words.html", text=asked, missing=False)


@routes.post("/forget/preview")
async def preview(visit: Visit) -> Response:
    """An open preview asks again with what it has `seen`, and is left alone if that still stands."""
    found = await _found(visit)
    if _fingerprint(found) == visit.text("seen"):
        return Response(status_code=204)
    return await _preview(visit, found)


@routes.post("/forget")
async def erase(visit: Visit) -> Response:
    found = await _found(visit)
    if not found or _fingerprint(found) != visit.text("seen"):
        return await _preview(visit, found)
    ticks = _ticks(visit)
    response = await visit.fragment(
        "erasing/done.html",
        remains=await visit.entity.erasing.erase(visit.person, found, ticks),
        uploads=[each for each in found.uploads if not ticks.get(each.key, True)],
        elsewhere=visit.entity.store.backups.elsewhere,
    )
    response.headers["HX-Trigger"] = "erased, store-changed"
    return response


async def _found(visit: Visit) -> Preview:
    erasing = visit.entity.erasing
    if "text" in visit.request.query_params:
        raise BadInput("Send the words in the request's body. An address is kept in histories and logs.")
    if file := visit.text("file"):
        return await erasing.of_file(visit.person, file)
    if message := visit.text("message"):
        return await erasing.of_request(visit.person, message)
    if not visit.text("memory"):
        return await erasing.of_words(visit.person, visit.text("text"))
    try:
        return await erasing.of_memory(visit.person, visit.text("memory"))
    except NotFound:
        return Preview(Erasure([], []))


def _ticks(visit: Visit) -> dict[str, bool]:
    """A browser does not send an empty box, so the form lists those that it has."""
    return {key: f"take-{key}" in visit.fields for key in visit.text("boxes").split()}


async def _preview(visit: Visit, found: Preview) -> Response:
    memory, file, again = visit.text("memory"), visit.text("file"), "seen" in visit.fields
    if found:
        return await visit.fragment(
            "erasing/preview.html",
            preview=found,
            ticks=_ticks(visit),
            memory=memory,
            file=file,
            message=visit.text("message"),
            seen=_fingerprint(found),
            again=again,
        )
    if memory or file or again:
        return await visit.fragment("erasing/done.html", already=True)
    return await visit.fragment("erasing/words.html", text=found.found.text, missing=True)


def _fingerprint(preview: Preview) -> str:
    cuts = sorted((c.key, [r.pieces for r in (c.redaction, *c.replies)]) for c in preview.choices)
    derived = sorted((each.id, each.text) for each in (*preview.found.memories, *preview.found.plans))
    return digest(repr((cuts, derived, preview.uploads)))
