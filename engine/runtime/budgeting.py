"""Choosing a model's budget, window and reply limit. The steps are coarse, so that caches hold."""

from dataclasses import dataclass
from typing import Literal

from ..ports.providers import ModelInfo

STEPS = (4_000, 8_000, 16_000, 24_000)
"""The budgets that Automatic chooses from."""
HOSTED_CEILING = 16_000
UNTRIED_CEILING = 8_000
"""For a local model whose speed or window is not known."""
READING_SECONDS = 30
"""The longest that a local model should take to read a whole prompt."""
PLAIN_REPLY_TOKENS = 2_048
"""The reply limit of background work, and of programs that name none."""

_WINDOW_STEP = 8_192
"""Asking for a new window reloads the model."""


@dataclass(frozen=True)
class Ceiling:
    tokens: int
    cause: Literal["most", "cost", "speed", "untried", "window"]


@dataclass(frozen=True)
class Sizes:
    window: int
    reply_tokens: int
    budget: int


def ceiling(info: ModelInfo, speed: float | None) -> Ceiling:
    """The most that Automatic gives a model that reads `speed` tokens of a prompt in a second."""
    if info.hosted:
        found = Ceiling(HOSTED_CEILING, "cost")
    elif speed is None:
        found = Ceiling(UNTRIED_CEILING, "untried")
    else:
        tokens = max((step for step in STEPS if step <= speed * READING_SECONDS), default=STEPS[0])
        found = Ceiling(tokens, "most" if tokens == STEPS[-1] else "speed")
    room = info.window - info.window // 4 if info.window else found.tokens if info.hosted else UNTRIED_CEILING
    return Ceiling(room, "window") if room < found.tokens else found


def automatic_budget(info: ModelInfo, speed: float | None, sitting: float) -> int:
    """The first step that a sitting of so many tokens fills no more than half of, within the ceiling."""
    wanted = next((step for step in STEPS if 2 * sitting <= step), STEPS[-1])
    return min(wanted, ceiling(info, speed).tokens)


def sizes(info: ModelInfo, budget: int, reply_limit: int, loaded: int = 0) -> Sizes:
    """`loaded` is a window that the model has already. In a tight one, the reply gives way first."""
    wanted = max(loaded, -(-(budget + reply_limit) // _WINDOW_STEP) * _WINDOW_STEP)
    window = min(wanted, info.window or wanted)
    reply_tokens = min(reply_limit, max(min(window // 4, PLAIN_REPLY_TOKENS), window - budget))
    return Sizes(window, reply_tokens, min(budget, window - reply_tokens))
