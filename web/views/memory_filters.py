"""The ways in which the Memory page can be narrowed."""

from dataclasses import dataclass, replace

from ...engine.model.memory import Kind, State
from ...engine.ports.memories import Selection

HOLDING: tuple[State, ...] = ("live", "cold")
LISTED: tuple[State, ...] = (*HOLDING, "superseded", "expired")
"""A memory that was merged or taken back is not a memory of its own."""

_KINDS: tuple[Kind, ...] = ("fact", "preference", "instruction", "episode")
_CURRENT = Selection(kinds=_KINDS, states=HOLDING)

FACETS = Selection(kinds=["facet"], states=HOLDING)


@dataclass(frozen=True)
class MemoryFilter:
    label: str
    meaning: str
    selection: Selection

    def matching(self, text: str) -> Selection:
        return replace(self.selection, text=text)


FILTERS = {
    "current": MemoryFilter("Current", "What still holds, in your own words.", _CURRENT),
    "critical": MemoryFilter(
        "Always kept",
        "Forgetting these could do harm, so they are in every context.",
        replace(_CURRENT, critical=True),
    ),
    "preferences": MemoryFilter(
        "Preferences",
        "What you like, and how you want to be answered.",
        replace(_CURRENT, kinds=["preference", "instruction"]),
    ),
    "pinned": MemoryFilter("Pinned", "What you have put in every context.", replace(_CURRENT, pinned=True)),
    "cold": MemoryFilter(
        "Cold",
        "Unused for a long time. Not brought up, but found when you ask.",
        replace(_CURRENT, states=["cold"]),
    ),
    "replaced": MemoryFilter(
        "Replaced",
        "Overtaken by something you said later. Used only for questions about the past.",
        replace(_CURRENT, states=["superseded"]),
    ),
    "expired": MemoryFilter(
        "Expired",
        "True only for a while. Used only for questions about the past.",
        replace(_CURRENT, states=["expired"]),
    ),
    "muted": MemoryFilter("Muted", "Kept, but never used.", replace(_CURRENT, states=LISTED, muted=True)),
    "all": MemoryFilter(
        "All", "Everything, whether or not it still holds.", replace(_CURRENT, states=LISTED)
    ),
}
