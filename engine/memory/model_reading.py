"""A language model's reading of messages that the fitted reader has read, and the changes that follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..language.english import is_english
from ..model.errors import ContextOverflow
from ..model.journal import ERASED
from ..model.memory import Change
from ..model.reading import MessageInContext
from ..ports.store import Store
from ..runtime.background_model import MemoryModel
from .grounding import grounded
from .learning import Learner
from .model_answer import entries
from .model_prompt import SCHEMA, by_call, question
from .nearest import with_nearest
from .vetting import Vetting

MESSAGES_TO_A_CALL = 8
_PROMPT_TOKENS = 3_000
_ANSWER_TOKENS, _MORE_FOR_EACH_MESSAGE = 512, 256


@dataclass(frozen=True)
class ModelReader:
    store: Store
    learner: Learner
    model: MemoryModel

    def calls(self, said: Sequence[MessageInContext]) -> list[list[MessageInContext]]:
        """The messages in which a model could find something, in groups for `read`."""
        open_ = [
            each
            for each in said
            if ERASED not in each.message.text and not all(s.ruled_out for s in each.statements)
        ]
        starts, room = range(0, len(open_), MESSAGES_TO_A_CALL), self.model.room(_PROMPT_TOKENS)
        return [group for at in starts for group in by_call(open_[at : at + MESSAGES_TO_A_CALL], room)]

    async def read(self, group: Sequence[MessageInContext]) -> list[MessageInContext]:
        """Those that the model may see, each with its statements. Raises `CapReached` or `ProviderError`."""
        said = [shown for each in group if (shown := await self._visible(each))]
        if not said:
            return []
        room = self.model.room(_PROMPT_TOKENS)
        try:
            read = await self._ask(said, room)
        except ContextOverflow:
            read = await self._ask(said, room * 2 // 3)
        return await self.learner.reading.with_vectors(read)

    async def changes(self, read: MessageInContext) -> list[Change]:
        """Decided on the memories as they are now, since much can change while a model thinks."""
        message, person, memories = read.message, read.message.person, self.store.memories
        targets = await memories.get(person, [id for each in read.kept for id, _ in each.revises])
        known = {memory.id: memory for memory in await memories.citing(person, [message.id])} | targets
        ruled = await self.store.healing.ruled_on(person, list(known))
        log = await memories.log(person, sources=[message.id])
        pairs = [
            (id, each.text)
            for each in read.kept
            for id, _ in each.revises
            if id in targets and is_english(targets[id].text) and is_english(each.text)
        ]
        found = await self.learner.reading.reader.compare([(targets[id].text, text) for id, text in pairs])
        vetting = Vetting(
            {
                id: m
                for id, m in known.items()
                if m.kind != "facet" and (m.state != "retracted" or id in ruled)
            },
            ruled,
            {entry.memory.id for entry in log if entry.undone},
            dict(zip(pairs, found, strict=True)),
        )
        return vetting.changes(
            [(s, new.after) for s in read.kept for new in self.learner.drafts(message, [s])]
        )

    async def _visible(self, said: MessageInContext) -> MessageInContext | None:
        may_see = self.model.may_see
        said = await with_nearest(self.store, said, self.learner.reading.embedder.name)
        if said.message.id in said.withheld or not await may_see([said.message]):
            return None
        earlier = [turn for turn in said.earlier if turn.id not in said.withheld]
        return replace(said, earlier=await may_see(earlier), nearest=await may_see(said.nearest))

    async def _ask(self, said: Sequence[MessageInContext], budget: int) -> list[MessageInContext]:
        asked = question(said, budget)
        quoted = [*(turn for each in said for turn in (*each.earlier, each.message)), *asked.shown]
        tokens = _ANSWER_TOKENS + _MORE_FOR_EACH_MESSAGE * len(said)
        answer = await self.model.ask(asked.turns, tokens, SCHEMA, drawn_from=quoted)
        return grounded(said, entries(answer), asked.shown)
