"""A setting that would serve this person better, suggested above the message box until it is answered."""

import asyncio
from dataclasses import replace

from starlette.responses import Response

from ...engine.model.embedding import MULTILINGUAL
from ...engine.model.errors import ProviderError
from ...engine.model.settings import ModelChoice, Settings
from ...engine.ports.providers import ModelInfo
from ..views.language import in_another_language
from ..visit import Routes, Visit, changed

routes = Routes()

_PROMPT_TOKENS, _REPLY_TOKENS = 1_000, 150
"""An estimate of one call to read a short message: the instructions, the schema, memories and turns."""


@routes.get("/suggestion")
async def suggestion(visit: Visit) -> Response:
    """One at a time, or nothing."""
    entity, dismissed = visit.entity, visit.person.dismissed
    settings, owner = await entity.settings(), await entity.person()
    if "model" not in dismissed and (model := await _hosted_and_unused(visit, settings)):
        price = model.price
        return await visit.fragment(
            "suggestions/model.html",
            owner=owner,
            tokens=_PROMPT_TOKENS + _REPLY_TOKENS,
            cost=price and price.prompt * _PROMPT_TOKENS + price.reply * _REPLY_TOKENS,
        )
    has_model = await entity.background_model.has_model()
    if "language" not in dismissed and not (settings.embedder and has_model):
        messages = (await entity.history.latest(visit.person)).messages
        texts = [
            message.text
            for message in messages
            if message.role == "user" and not (message.speaker or message.file)
        ]
        if await asyncio.to_thread(in_another_language, texts):
            return await visit.fragment("suggestions/language.html", owner=owner, has_model=has_model)
    return Response()


@routes.post("/suggestion/model", "owner")
async def use_for_memory(visit: Visit) -> Response:
    """The model whose cost was shown, even if another is chatting by now."""
    await visit.entity.models.choose_for_memory(ModelChoice(visit.text("connection"), visit.text("model")))
    return await _answered(visit, "model")


@routes.post("/suggestion/language", "owner")
async def use_multilingual(visit: Visit) -> Response:
    await visit.entity.reindexing.choose(MULTILINGUAL)
    return await _answered(visit, "language")


@routes.post("/suggestion/dismiss")
async def dismiss(visit: Visit) -> Response:
    return await _answered(visit, visit.choice("name", ("model", "language"), "There is no such suggestion."))


async def _answered(visit: Visit, name: str) -> Response:
    await visit.entity.change_person(
        visit.person, lambda old: replace(old, dismissed=tuple(sorted({*old.dismissed, name})))
    )
    return changed()


async def _hosted_and_unused(visit: Visit, settings: Settings) -> ModelInfo | None:
    """The chat model, if only its being hosted keeps it from reading for memory."""
    models, choice = visit.entity.models, settings.chat_model
    if not (choice and settings.learn_with_model and settings.daily_calls) or settings.memory_model:
        return None
    if models.chat_is_hosted(settings) is False:
        return None
    try:
        info = (await models.ready(settings, choice)).info
    except ProviderError:
        return None  # A reply will meet the same failure, and report it.
    return info if info.hosted else None
