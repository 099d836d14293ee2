"""A receipt's items, arranged to be taken in at a glance."""

import math
from collections.abc import Mapping, Sequence

from ...engine.context.memory_lanes import UNCONFIRMED
from ...engine.features.plans.lane import as_shown
from ...engine.language.tokens import GAP
from ...engine.model.memory import Memory
from ...engine.model.receipt import Item, LaneName
from .markdown import as_read

_RECALLED: tuple[LaneName, ...] = ("memory", "message")
_MOST_TELLING: tuple[LaneName, ...] = ("critical", "preference", "plan", "workflow", *_RECALLED, "facet")


def telling_first(items: Sequence[Item]) -> list[Item]:
    """The best of each lane, then the rest. A mere correction has no score, and never leads."""
    ordered = sorted(items, key=_rank)
    leaders: dict[LaneName, Item] = {}
    for item in ordered:
        if item.score is not None or item.lane not in _RECALLED:
            leaders.setdefault(item.lane, item)
    return [*leaders.values(), *(item for item in ordered if leaders.get(item.lane) is not item)]


def _rank(item: Item) -> tuple[int, bool, float]:
    lane = _MOST_TELLING.index(item.lane) if item.lane in _MOST_TELLING else len(_MOST_TELLING)
    if item.freshness or item.credit:  # Unlike the time, what the senses give was chosen for this message.
        lane = _MOST_TELLING.index("plan")
    return lane, item.reason.startswith(UNCONFIRMED), math.inf if item.score is None else -item.score


def quotation(item: Item, memories: Mapping[str, Memory]) -> tuple[str, str]:
    """An item as plain text, in two parts: what leads up to its memory, and the rest from there on."""
    if item.plan:
        return "", as_shown(item)
    text = as_read(item.text, item.role).removeprefix(GAP.lstrip()).removesuffix(GAP.rstrip())
    memory = memories.get(item.memory or "")
    start = max(text.find(memory.text), 0) if memory else 0
    return text[:start], text[start:]
