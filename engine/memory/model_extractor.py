"""The extractor that asks a language model."""

from dataclasses import dataclass, replace

from ..model.errors import ContextOverflow
from ..model.reading import MessageInContext, Statement
from ..runtime.background_model import MemoryModel
from .model_answer import read_answer
from .model_prompt import SCHEMA, question

_PROMPT_TOKENS = 3_000
_ANSWER_TOKENS = 768


@dataclass(frozen=True)
class ModelExtractor:
    model: MemoryModel

    async def propose(self, said: MessageInContext) -> list[Statement]:
        may_see = self.model.may_see
        if not await may_see([said.message]):
            return []
        said = replace(said, earlier=await may_see(said.earlier), nearest=await may_see(said.nearest))
        room = self.model.room(_PROMPT_TOKENS)
        try:
            return await self._ask(said, room)
        except ContextOverflow:
            return await self._ask(said, room // 2)

    async def _ask(self, said: MessageInContext, budget: int) -> list[Statement]:
        asked = question(said, budget)
        quoted = [said.message, *said.earlier, *asked.shown]
        answer = await self.model.ask(asked.turns, _ANSWER_TOKENS, SCHEMA, drawn_from=quoted)
        return read_answer(answer, said.message, asked.shown)
