"""Files for the next message. Each comes in small pieces, so no request is large."""

import base64

from starlette.responses import PlainTextResponse, Response

from ...engine.model.errors import BadInput
from ..visit import Routes, Visit

routes = Routes()


@routes.post("/attach/piece")
async def upload_piece(visit: Visit) -> Response:
    if visit.request.headers.get("content-type") != "application/octet-stream":
        raise BadInput("Send each piece as application/octet-stream.")
    data = await visit.request.body()
    await visit.entity.attaching.upload(
        visit.person, visit.text("id"), visit.number("offset"), data, visit.number("size")
    )
    return Response(status_code=204)


@routes.post("/attach/read")
async def read_upload(visit: Visit) -> Response:
    file = await visit.entity.attaching.read(visit.person, visit.text("id"), visit.text("name"))
    return PlainTextResponse(file.remark)


@routes.post("/attach/remove")
async def remove_upload(visit: Visit) -> Response:
    await visit.entity.attaching.discard(visit.person, visit.text("id"))
    return Response(status_code=204)


@routes.get("/picture")
async def picture(visit: Visit) -> Response:
    found = await visit.entity.attaching.picture(visit.person, visit.text("id"))
    return Response(base64.b64decode(found.data), media_type=found.media_type)
