"""What the real engine, with no language model, makes of messages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine.model.journal import OWNER, Message
from ...engine.model.memory import Memory
from ...engine.model.reading import MessageInContext
from ...engine.ports.embedder import Embedder
from ...engine.ports.memories import Selection
from ..replay import START, throwaway
from ..script import Event
from .corpus import Turn

_ALL = 1_000_000


@dataclass(frozen=True)
class Learning:
    embedder: Embedder

    async def each_alone(self, turns: Sequence[Turn]) -> list[list[Memory]]:
        """The memories that each turn makes after the one before it. Nothing is stored or embedded."""
        async with throwaway(self.embedder) as player:
            read = await player.entity.reading.judged([*map(_in_context, turns)])
            drafts = player.entity.learner.drafts
            return [[new.after for new in drafts(each.message, each.kept)] for each in read]

    async def after(self, events: Sequence[Event]) -> dict[str, list[Memory]]:
        """Each person's memories, in any state. What was said is settled before the clock is set again."""
        async with throwaway(self.embedder) as player:
            for event in events:
                if event.at:
                    await player.entity.settle()
                await player.play(event)
            await player.entity.settle()
            browse = player.entity.store.memories.browse
            return {
                person: [each for each in await browse(person, Selection(), _ALL) if each.kind != "facet"]
                for person in dict.fromkeys(event.person for event in events)
            }


def _in_context(turn: Turn) -> MessageInContext:
    message = Message(OWNER, turn.key, "user", turn.text, START, START)
    before = replace(message, id="before", role="assistant", text=turn.before)
    return MessageInContext(message, [before] if turn.before else [])
