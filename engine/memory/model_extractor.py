"""The extractor that asks a language model."""

from dataclasses import dataclass

from ..errors import ContextOverflow
from ..metering.meter import MeteredModel
from ..ports.extractor import Lesson, Proposal
from .model_answer import read_answer
from .model_prompt import SCHEMA, question

_PROMPT_TOKENS = 3_000
_ANSWER_TOKENS = 768


@dataclass(frozen=True)
class ModelExtractor:
    model: MeteredModel

    async def propose(self, lesson: Lesson) -> list[Proposal]:
        room = self.model.room(_PROMPT_TOKENS)
        try:
            return await self._ask(lesson, room)
        except ContextOverflow:
            return await self._ask(lesson, room // 2)

    async def _ask(self, lesson: Lesson, budget: int) -> list[Proposal]:
        asked = question(lesson, budget)
        answer = await self.model.ask(asked.turns, _ANSWER_TOKENS, SCHEMA)
        return read_answer(answer, lesson.message, asked.shown)
