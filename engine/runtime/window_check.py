"""Checking a prompt against the window before it is sent, since estimates can be far too low."""

import math
from dataclasses import dataclass, field, replace

from ..language.tokens import TURN_TOKENS, cautious_count
from ..model.settings import MIN_BUDGET
from ..ports.providers import ChatRequest, Counting
from .budgeting import PLAIN_REPLY_TOKENS
from .language_models import ReadyModel

RECOMPOSINGS = 3
"""How often a prompt is made smaller before it is sent as it is."""

_UNDERSHOOT = 0.95
"""Part of a prompt does not shrink with the budget."""


@dataclass(frozen=True)
class Fit:
    tokens: int
    """What the prompt is taken to need."""
    window: int

    def share(self, reply_tokens: int) -> float:
        """How much of the prompt can stay if the reply is to have its least room. 1 if all of it."""
        room = self.window - min(reply_tokens, self.window // 4, PLAIN_REPLY_TOKENS)
        return 1 if self.tokens <= room else _UNDERSHOOT * room / self.tokens

    def limited(self, request: ChatRequest) -> ChatRequest:
        """Some servers refuse a reply limit that the window has no room for."""
        left = max(self.window - self.tokens, min(self.window // 4, PLAIN_REPLY_TOKENS))
        return replace(request, max_tokens=min(request.max_tokens, left))


@dataclass(frozen=True)
class WindowCheck:
    _counted: dict[str, int] = field(default_factory=dict[str, int])
    """The longest prompt, counted cautiously, that each model's scale has been corrected by."""

    async def fit(self, model: ReadyModel, request: ChatRequest, estimated: int) -> Fit | None:
        """None if there is nothing to doubt. `estimated` has the model's scale in it already."""
        # A hosted model has its whole window, whatever the request asks for.
        window = model.info.window if model.info.hosted else model.window
        cautious = _cautious(request)
        if window is None or 2 * cautious + request.max_tokens <= window:
            return None
        if isinstance(model.provider, Counting) and (exact := await model.provider.count(request)):
            return Fit(exact, model.info.window or window)
        if min(cautious, window) <= 2 * self._counted.get(model.info.name, 0):
            return None
        return Fit(max(cautious, estimated), window)

    def note(self, model: ReadyModel, request: ChatRequest, reported: int | None) -> None:
        """The model's scale now rests on a prompt of this size, and is trusted up to twice that."""
        if reported:
            self._counted[model.info.name] = max(_cautious(request), self._counted.get(model.info.name, 0))


def tightened(model: ReadyModel, used: int, share: float) -> ReadyModel:
    """With a share of its budget, or of what the prompt `used` if that alone would change nothing."""
    whole = model.budget if used > model.budget * share else used
    budget = max(MIN_BUDGET, model.window // 16, math.floor(whole * share))
    accepts = min(model.room, max(budget, math.floor(used * share)))
    return replace(model, budget=min(model.budget, budget), accepts=accepts)


def _cautious(request: ChatRequest) -> int:
    passed = request.passed
    calls = [call.arguments for step in passed.steps for call in step.calls]
    texts = [*(each.content for each in (*request.turns, *passed.steps)), *calls, *map(str, passed.tools)]
    return sum(cautious_count(text) + TURN_TOKENS for text in texts)
