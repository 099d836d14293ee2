"""The JSON API."""

from functools import partial

from starlette.responses import Response

from ...api.records import Memories
from .calls import Call, Routes, as_json
from .openapi import document
from .operations import OPERATIONS, PREFIX, Operation

routes = Routes()


@routes.add("GET", f"{PREFIX}/openapi.json")
async def openapi(call: Call) -> Response:
    return as_json(document())


async def _perform(operation: Operation, call: Call) -> Response:
    given = call.request.query_params if operation.method == "GET" else await call.body()
    result = await operation.run(call.service, **operation.arguments(call.request.path_params, given))
    if isinstance(result, Memories):
        return as_json({"items": result, "more": result.more})
    return as_json({"items": result} if operation.lists else result)


for _operation in OPERATIONS:
    routes.add(_operation.method, PREFIX + _operation.path)(partial(_perform, _operation))
