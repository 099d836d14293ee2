"""The extractor that asks a language model."""

from contextlib import aclosing
from dataclasses import dataclass

from ..errors import ContextOverflow, ProviderError
from ..models import ReadyModel
from ..ports.extractor import Lesson, Proposal
from ..ports.providers import ChatRequest, Finish
from .model_answer import read_answer
from .model_prompt import SCHEMA, question

_PROMPT_TOKENS = 3_000
_ANSWER_TOKENS = 768
_MAX_ANSWER_CHARS = 20_000
"""For a server that ignores `max_tokens`."""


@dataclass(frozen=True)
class ModelExtractor:
    model: ReadyModel
    scale: float = 1
    """How far this model's token counts run above our estimate."""

    async def propose(self, lesson: Lesson) -> list[Proposal]:
        room = min(_PROMPT_TOKENS, self.model.window - self.model.reply_tokens) / self.scale
        try:
            return await self._ask(lesson, int(room))
        except ContextOverflow:
            return await self._ask(lesson, int(room / 2))

    async def _ask(self, lesson: Lesson, budget: int) -> list[Proposal]:
        model, asked = self.model, question(lesson, budget)
        most = min(_ANSWER_TOKENS, model.reply_tokens)
        answer = await self._whole(ChatRequest(model.info.name, asked.turns, most, model.window, SCHEMA))
        return read_answer(answer, lesson.message, asked.shown)

    async def _whole(self, request: ChatRequest) -> str:
        answer = ""
        async with aclosing(self.model.provider.chat(request)) as events:
            async for event in events:
                if isinstance(event, Finish):
                    if not event.hit_limit:
                        return answer
                elif len(answer := answer + event) > _MAX_ANSWER_CHARS:
                    break
        raise ProviderError("The model for memory did not finish its answer. Another model may do better.")
