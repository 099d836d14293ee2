"""A vendor with a preset. It chats as any compatible server does, and lists its models in its own way."""

from dataclasses import replace
from urllib.parse import urlencode

from ...engine.ports.providers import ModelInfo
from . import failures
from .compatible import Compatible
from .endpoint import Endpoint
from .payload import at, list_at, text_at
from .presets import Preset

_MOST_PAGES = 50


class Vendor(Compatible):
    def __init__(self, endpoint: Endpoint, preset: Preset) -> None:
        super().__init__(endpoint)
        self._hosted = True  # An address on this machine is only a gateway to it.
        self._preset = preset
        self._listed: dict[str, ModelInfo] = {}

    async def describe(self, model: str) -> ModelInfo:
        info = await super().describe(model)
        listed = self._listed.get(model.removeprefix("models/"))
        return _with(info, listed) if listed else info

    async def models(self) -> list[ModelInfo]:
        return [_with(info, self._listed.get(info.name, info)) for info in await super().models()]

    async def _entries(self) -> dict[str, object]:
        read = self._preset.listing.model
        found = [(model, entry) for entry in await self._pages() if (model := read(entry))]
        self._listed = {model.name: model for model, _ in found}
        return {model.name: entry for model, entry in found}

    async def _pages(self) -> list[object]:
        listing, base = self._preset.listing, self._preset.chat_base
        url = (
            self._url.removesuffix(base) + listing.path if self._url.endswith(base) else f"{self._url}/models"
        )
        endpoint = replace(self._endpoint, key_headers=listing.headers)
        query = dict(listing.query)
        entries: list[object] = []
        for _ in range(_MOST_PAGES):
            page = await endpoint.fetch(f"{url}?{urlencode(query)}" if query else url)
            if (more := list_at(page, listing.entries)) is None:
                raise failures.unreadable(self._connection)
            entries += more
            following = text_at(page, listing.cursor[0]) if listing.cursor else ""
            if not (listing.cursor and following) or at(page, "has_more") is False:
                break
            query[listing.cursor[1]] = following
        return entries


def _with(info: ModelInfo, listed: ModelInfo) -> ModelInfo:
    return replace(info, window=info.window or listed.window, sees=listed.sees, uses_tools=listed.uses_tools)
