"""The Privacy page: what has been sent to which host."""

from datetime import date

from starlette.responses import Response

from ...engine.model.errors import BadInput
from ..views.sent import by_day
from ..visit import Routes, Visit

routes = Routes()

_DAYS = 14


@routes.get("/privacy")
async def sent(visit: Visit) -> Response:
    try:
        before = date.fromisoformat(visit.text("before")) if visit.text("before") else None
    except ValueError:
        raise BadInput("Give the day as year-month-day.") from None
    days = by_day(await visit.entity.outgoing.days(visit.person, before, _DAYS + 1))
    return await visit.page("privacy/sent.html", days=days[:_DAYS], more=len(days) > _DAYS, before=before)


@routes.get("/privacy/receipt")
async def receipt(visit: Visit) -> Response:
    """A reply that has since been replaced has one too, since its prompt went all the same."""
    explanation = await visit.entity.history.explain(visit.person, visit.text("id"))
    return await visit.page("privacy/receipt.html", reply=explanation.reply, receipt=explanation.receipt)
