"""Settling a contradiction that the healer has queued."""

from starlette.responses import Response

from ...engine.features.repair.conflicts import ANSWERS
from ..visit import Routes, Visit, store_changed

routes = Routes()


@routes.post("/memory/settle")
async def settle(visit: Visit) -> Response:
    answer = visit.choice("holds", ANSWERS, f"Say which holds: {', '.join(ANSWERS)}.")
    await visit.entity.conflicts.settle(visit.person, visit.text("earlier"), visit.text("later"), answer)
    return store_changed()
