"""Choosing the model that refines memories."""

import asyncio

from starlette.responses import Response

from ...engine.model.errors import BadInput, ProviderError
from ...engine.model.settings import ModelChoice
from ...engine.ports.providers import ModelInfo
from ..visit import Routes, Visit, changed

routes = Routes()


@routes.get("/settings/learning/models", "owner")
async def candidates(visit: Visit) -> Response:
    """Asked for apart, so that a slow provider does not hold up the page."""
    names = [connection.name for connection in (await visit.entity.settings()).connections]
    found = await asyncio.gather(*(_models(visit, name) for name in names))
    return await visit.fragment("settings/learners.html", offered=dict(zip(names, found, strict=True)))


@routes.post("/settings/learning", "owner")
async def save_learning(visit: Visit) -> Response:
    mode = visit.choice("mode", ("automatic", "off", "named"), "Choose how memories are refined.")
    # A provider's name cannot hold a tab.
    connection, _, model = visit.text("model").partition("\t")
    if mode == "named" and not model:
        raise BadInput("Choose a model from the list.")
    choice = ModelChoice(connection, model) if mode == "named" else None
    await visit.entity.models.choose_for_memory(choice, enabled=mode != "off")
    return changed()


async def _models(visit: Visit, connection: str) -> list[ModelInfo]:
    try:
        return await visit.entity.models.available(connection)
    except ProviderError:
        return []
