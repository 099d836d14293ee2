"""What background work has asked of a model, and the daily cap on it."""

from starlette.responses import Response

from ...engine.runtime.background_model import REPORTED_DAYS
from ..visit import Routes, Visit, changed

routes = Routes()


@routes.get("/settings/usage", "owner")
async def usage(visit: Visit) -> Response:
    return await visit.fragment(
        "settings/usage.html", use=await visit.entity.background_model.report(), days=REPORTED_DAYS
    )


@routes.post("/settings/usage", "owner")
async def save_cap(visit: Visit) -> Response:
    await visit.entity.background_model.set_cap(visit.number("cap"))
    visit.entity.refining.wake()
    return changed()
