"""Pictures in a prompt. A lane names them, so receipts and local-only cover them as they do words."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace

from ..context.offers import ContextRequest, Offer
from ..model.attachments import PICTURE
from ..model.errors import ContextOverflow, ProviderError
from ..model.journal import SITTING_GAP
from ..model.receipt import Item, Receipt
from ..ports.attachments import Pictures
from ..ports.providers import ChatRequest, Finish
from ..ports.store import Journal
from ..runtime.language_models import ReadyModel
from .draft import Draft

_LOOK_BACK, _MOST = 16, 10
_REASON = "A picture attached just now"
_TEXT = "A picture. Unless it is shown with this message, you cannot see it."


def pictures_in(receipt: Receipt) -> list[str]:
    return [item.sources[0] for item in receipt.used if item.reason == _REASON]


@dataclass(frozen=True)
class Seeing:
    journal: Journal
    pictures: Pictures

    async def offer(self, request: ContextRequest) -> Offer:
        """The pictures of the last few turns. Each rests on the message that it came with, too."""
        end = request.stored or request.now
        turns = await self.journal.before(request.person.id, end, _LOOK_BACK, parts="first")
        came_with = [request.stored.id] if request.stored else []
        items: list[Item] = []
        for turn in reversed(turns):
            if not turn.file:
                came_with = [turn.id]
            elif turn.text == PICTURE and request.said_at - turn.said_at <= SITTING_GAP:
                item = Item("message", _TEXT, _REASON, sources=(turn.id, *came_with), file=turn.file)
                items.append(replace(item, said_at=turn.said_at, place=turn.place))
        new = items and turns[-1].file
        return Offer(items[:_MOST], aside="Recall mode cannot see pictures, but keeps them." if new else "")

    async def chat(
        self, model: ReadyModel, request: ChatRequest, receipt: Receipt, draft: Draft
    ) -> AsyncGenerator[str | Finish]:
        """The model's answer. One whose server does not say whether it can see is tried."""
        ids, name = pictures_in(receipt), model.info.name
        sent = draft.briefing.pictures
        instead = "was given only the file's name" if ids else "answered without"
        if (ids or sent) and model.info.sees is not False:
            found = {each.id: each for each in await self.pictures.get(draft.reply.person, ids)}
            shown = replace(request, pictures=[*(found[id] for id in reversed(ids) if id in found), *sent])
            begun = False
            try:
                async with aclosing(model.provider.chat(shown)) as events:
                    async for event in events:
                        begun = True
                        yield event
                return
            except ProviderError as error:
                if begun or model.info.sees or isinstance(error, ContextOverflow):
                    raise
            draft.note(f"{name} did not accept the picture, so it {instead}.")
        elif ids or sent:
            draft.note(f"{name} cannot see pictures, so it {instead}.")
        async with aclosing(model.provider.chat(request)) as events:
            async for event in events:
                yield event
