"""Importing from the page. A file comes in small parts, so no request is large or long."""

from starlette.responses import PlainTextResponse, Response

from ...engine.model.errors import BadInput
from ...engine.model.imports import MAX_EXPORT_BYTES
from ...engine.people.importing import wording
from ..visit import Routes, Visit, store_changed

routes = Routes()


@routes.get("/import")
async def import_page(visit: Visit) -> Response:
    model = await visit.entity.imports.backlog.model()
    return await visit.page("imports/page.html", model=model, limit=MAX_EXPORT_BYTES, **await _status(visit))


@routes.get("/import/status")
async def import_status(visit: Visit) -> Response:
    return await visit.fragment("imports/status.html", **await _status(visit))


@routes.post("/import")
async def begin_upload(visit: Visit) -> Response:
    upload = await visit.entity.imports.begin_upload(
        visit.person, visit.text("name"), visit.number("size"), model=visit.text("model")
    )
    return PlainTextResponse(upload.id)


@routes.post("/import/part")
async def upload_part(visit: Visit) -> Response:
    if visit.request.headers.get("content-type") != "application/octet-stream":
        raise BadInput("Send each part as application/octet-stream.")
    data = await visit.request.body()
    await visit.entity.imports.upload(visit.person, visit.text("id"), visit.number("offset"), data)
    return Response(status_code=204)


@routes.post("/import/read")
async def finish_upload(visit: Visit) -> Response:
    await visit.entity.imports.finish_upload(visit.person, visit.text("id"))
    return Response(status_code=204)


@routes.post("/import/stop")
async def stop_import(visit: Visit) -> Response:
    await visit.entity.imports.stop(visit.person, visit.text("id"))
    return Response(status_code=204)


@routes.post("/import/undo")
async def undo_import(visit: Visit) -> Response:
    await visit.entity.imports.undo(visit.person, visit.text("id"))
    return store_changed()


async def _status(visit: Visit) -> dict[str, object]:
    imports = visit.entity.imports
    return {
        "imports": await imports.latest(visit.person),
        "progress": await imports.progress(visit.person),
        "wording": wording,
    }
