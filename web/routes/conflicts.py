"""Settling a contradiction that the healer has queued."""

from starlette.responses import Response

from ...engine.features.repair.conflicts import ANSWERS
from ...engine.model.errors import BadInput
from ..visit import Routes, Visit

routes = Routes()


@routes.post("/memory/settle")
async def settle(visit: Visit) -> Response:
    answer = visit.text("holds")
    if answer not in ANSWERS:
        raise BadInput(f"Say which holds: {', '.join(ANSWERS)}.")
    await visit.entity.conflicts.settle(visit.person, visit.text("earlier"), visit.text("later"), answer)
    return Response(status_code=204, headers={"HX-Trigger": "store-changed"})
