"""Fitting requests to a model whose way of counting, and real window, show only in its answers."""

import math
from dataclasses import replace

from .language_models import ReadyModel

_MAX_SCALE = 4.0
_TELLING_TOKENS = 300
"""In a smaller prompt, a chat template's own preamble would pass for a way of counting."""


def next_scale(scale: float, estimated: int, reported: int | None) -> float:
    """Raise our counts at once when a provider shows them low, and lower them only on clear evidence."""
    if not reported or estimated < _TELLING_TOKENS:
        return scale
    true = math.ceil(scale * reported / estimated * 20) / 20
    if reported > estimated:
        return min(_MAX_SCALE, true)
    return max(1.0, round((scale + true) / 2, 2)) if reported < 0.8 * estimated else scale


def smaller(model: ReadyModel, budget: int) -> ReadyModel:
    """The reply shrinks too, since some servers count the room for it against the window."""
    return replace(
        model,
        accepts=min(budget, model.room),
        budget=min(model.budget, budget),
        reply_tokens=min(model.reply_tokens, max(256, budget // 2)),
    )
