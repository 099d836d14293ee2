"""Keeping one project's work out of another's context, and saying which project a quotation is from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..model.projects import Belonging, Scopes
from ..model.receipt import Item
from .loaded_memories import LoadedMemories

_OTHER, _BOUND = "From another project", "An instruction for one project alone"
_UNSCOPED = ("tail", "critical", "document")
"""A document may be asked for by name from anywhere."""


@dataclass(frozen=True)
class Scoping:
    here: Belonging = field(default_factory=Belonging)
    """Where the message being answered is."""
    scopes: Scopes = field(default_factory=Scopes)
    names: Mapping[str, str] = field(default_factory=dict[str, str])
    """Those that this prompt may hold, by project."""

    def why_not(self, item: Item, known: LoadedMemories) -> str | None:
        """The recent turns stay whole, and so does whatever is not surely another project's."""
        if item.lane in _UNSCOPED:
            return None
        theirs = self._belonging(item, known)
        if not theirs.projects or theirs.projects & self.here.projects:
            return None
        spans = known.memories[item.memory].spans if item.memory in known.memories else item.spans
        if (item.standing or item.lane in ("preference", "workflow")) and spans and self.scopes.binds(spans):
            return _BOUND
        return _OTHER if self.here.sure and theirs.sure else None

    def labelled(self, item: Item, known: LoadedMemories) -> Item:
        projects = self._belonging(item, known).projects if item.lane != "tail" else ()
        names = sorted(self.names[id] for id in projects if id in self.names)
        label = f"project: {names[0]}" if len(names) == 1 and names[0] not in item.text else ""
        return item.but(
            mark="; ".join(filter(None, [item.mark, label])),
            needs=tuple(self.labelled(need, known) for need in item.needs),
        )

    def _belonging(self, item: Item, known: LoadedMemories) -> Belonging:
        if memory := known.memories.get(item.memory or ""):
            return self.scopes.of_memory(memory)
        if item.spans:
            return self.scopes.of_words(item.spans)
        each = {self.scopes.of_message(id).projects for id in item.sources}
        return self.scopes.of_message(item.sources[0]) if len(each) == 1 else Belonging()
