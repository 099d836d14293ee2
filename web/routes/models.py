"""Connecting providers and choosing a model. A key comes in by a form and never goes out again."""

from starlette.responses import Response

from ...engine.model.connection import Connection
from ...engine.model.errors import NotFound, ProviderError
from ...engine.model.settings import ModelChoice
from ..views.wording import PROVIDER_LABELS
from ..visit import Routes, Visit, changed

routes = Routes()


@routes.get("/models", "owner")
async def picker(visit: Visit) -> Response:
    return await visit.fragment("models/picker.html")


@routes.get("/models/available", "owner")
async def available(visit: Visit) -> Response:
    """One provider's models, asked for apart so that a slow provider holds up no other."""
    name = visit.text("connection")
    try:
        models, problem = await visit.entity.models.available(name), ""
    except ProviderError as error:
        models, problem = [], str(error)
    return await visit.fragment("models/available.html", connection=name, models=models, problem=problem)


@routes.post("/models/choose", "owner")
async def choose(visit: Visit) -> Response:
    name = visit.text("connection")
    await visit.entity.models.choose(ModelChoice(name, visit.text("model")) if name else None)
    return changed("model-chosen")


@routes.get("/providers", "owner")
async def connected(visit: Visit) -> Response:
    return await visit.fragment("settings/connections.html")


@routes.get("/providers/offers", "owner")
async def offers(visit: Visit) -> Response:
    return await visit.fragment("models/offers.html", offers=await visit.entity.models.offers())


@routes.post("/providers/accept", "owner")
async def accept(visit: Visit) -> Response:
    """Connect an offer, and use its first local model. A hosted one is for the person to pick."""
    models, name = visit.entity.models, visit.text("name")
    offer = next((offer for offer in await models.offers() if offer.name == name), None)
    if offer is None:
        raise NotFound(f"{name} is connected already, or no longer running. Reload to see which.")
    local = next((model for model in await models.connect(offer) if not model.hosted), None)
    if local:
        await models.choose(ModelChoice(offer.name, local.name))
    return changed("providers-changed", "model-chosen" if local else "model-wanted")


@routes.post("/providers/connect", "owner")
async def connect(visit: Visit) -> Response:
    kind = visit.choice("kind", PROVIDER_LABELS, "Choose what kind of provider this is.")
    connection = Connection(visit.text("name"), kind, visit.text("url"), visit.text("key").strip())
    await visit.entity.models.add(connection, PROVIDER_LABELS[kind], visit.text("model"))
    return changed("providers-changed")


@routes.post("/providers/model", "owner")
async def choose_typed(visit: Visit) -> Response:
    await visit.entity.models.choose_typed(visit.text("name"), visit.text("model"))
    return changed("providers-changed")


@routes.post("/providers/key", "owner")
async def change_key(visit: Visit) -> Response:
    await visit.entity.models.change_key(visit.text("name"), visit.text("key"))
    return changed("providers-changed")


@routes.post("/providers/zdr", "owner")
async def require_zdr(visit: Visit) -> Response:
    await visit.entity.models.require_zdr(visit.text("name"), visit.switch("to"))
    await visit.entity.embedder.follow()
    return changed("providers-changed")


@routes.post("/providers/disconnect", "owner")
async def disconnect(visit: Visit) -> Response:
    await visit.entity.models.disconnect(visit.text("name"))
    return changed("providers-changed")
