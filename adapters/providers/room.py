"""Room to think. Servers count reasoning against the reply's limit, so it is given tokens of its own."""

from dataclasses import dataclass, replace

from ...engine.context.outside import Outside
from ...engine.model.errors import ContextOverflow, ProviderError
from ...engine.model.turns import size
from ...engine.ports.providers import ChatRequest, Finish
from .failures import OutOfRoom, Refused

USUAL, MOST = 8_192, 32_768
_LEAST = 1_024
_ABOUT_THE_LIMIT = r"max_\w*tokens"


def prompt_size(request: ChatRequest) -> int:
    return size(request.turns) + Outside(passed=request.passed).tokens


@dataclass
class Room:
    """How many tokens one request adds to its limit, over all its attempts."""

    tokens: int = 0
    most: int = MOST
    _wasted_tokens: int = 0
    _wasted_cost: float = 0

    def widen(self, spare: int | None) -> bool:
        """Within the tokens that the model has to spare. False if there are no more."""
        wider = min(USUAL if self.tokens < USUAL else MOST, self.most, MOST if spare is None else spare)
        if wider <= self.tokens:
            return False
        self.tokens = wider
        return True

    def narrow(self, error: ProviderError) -> bool:
        """False unless the room may be why the server refused."""
        too_high = isinstance(error, Refused) and error.complaint.mentions(_ABOUT_THE_LIMIT)
        if not (self.tokens and (too_high or isinstance(error, ContextOverflow))):
            return False
        self.tokens = self.most = self.tokens // 2 if self.tokens > _LEAST else 0
        return True

    def waste(self, attempt: OutOfRoom) -> None:
        self._wasted_tokens += attempt.finish.reply_tokens or 0
        self._wasted_cost += attempt.finish.cost or 0

    def with_waste(self, finish: Finish) -> Finish:
        """Attempts that came to nothing were paid for too."""
        tokens, cost = finish.reply_tokens, finish.cost
        return replace(
            finish,
            reply_tokens=tokens and tokens + self._wasted_tokens,
            cost=cost and cost + self._wasted_cost,
        )
