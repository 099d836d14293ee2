"""The extractor that asks a language model."""

from dataclasses import dataclass, replace

from ..model.errors import ContextOverflow
from ..ports.extractor import MessageInContext, Proposal
from ..runtime.background_model import MeteredModel
from .model_answer import read_answer
from .model_prompt import SCHEMA, question

_PROMPT_TOKENS = 3_000
_ANSWER_TOKENS = 768


@dataclass(frozen=True)
class ModelExtractor:
    model: MeteredModel

    async def propose(self, lesson: MessageInContext) -> list[Proposal]:
        may_see = self.model.may_see
        if not await may_see([lesson.message]):
            return []
        lesson = replace(lesson, earlier=await may_see(lesson.earlier), nearest=await may_see(lesson.nearest))
        room = self.model.room(_PROMPT_TOKENS)
        try:
            return await self._ask(lesson, room)
        except ContextOverflow:
            return await self._ask(lesson, room // 2)

    async def _ask(self, lesson: MessageInContext, budget: int) -> list[Proposal]:
        asked = question(lesson, budget)
        quoted = [lesson.message, *lesson.earlier, *asked.shown]
        answer = await self.model.ask(asked.turns, _ANSWER_TOKENS, SCHEMA, drawn_from=quoted)
        return read_answer(answer, lesson.message, asked.shown)
