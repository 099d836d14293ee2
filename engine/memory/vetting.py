"""What comes of a model's statements. It can add, describe, flag, link and retire, and never erase."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..language import words
from ..language.english import is_english
from ..language.reading.judgement import Comparison, Effect
from ..language.reading.subjects import SELF, SOMEONE
from ..model.memory import Change, Memory, change
from ..model.reading import Statement
from ..tick.supersession import link, may_retire, retire
from .grounding import HARM, supported

_NOT_DENIED, _AGREED = 0.05, 0.5
"""The fitted reader's probability that a memory is outdated, from which a model may retire it: any memory
in English, and a critical one in any language."""

_UPDATED = "The model judged that something you said later replaces it"
_ENDED = "The model judged that you said it had ended"


@dataclass(frozen=True)
class Vetting:
    """For one message."""

    memories: dict[str, Memory]
    """Its own and those that it is said to revise. Kept up to date with each change."""
    ruled: Collection[str]
    """Those that the person has edited, pinned or otherwise ruled on."""
    undone: Collection[str]
    """Those on which the person has undone what this very message did."""
    compared: Mapping[tuple[str, str], Comparison]
    """The fitted reader's view of a memory, by id, and a statement's text, if both are in English."""

    def changes(self, drafts: Sequence[tuple[Statement, Memory]]) -> list[Change]:
        found: list[Change] = []
        for statement, drafted in drafts:
            for each in self._of(statement, drafted):
                self.memories[each.after.id] = each.after
                found.append(each)
        return found

    def _of(self, statement: Statement, drafted: Memory) -> Iterator[Change]:
        source = statement.span.message
        same = (
            m for m in self.memories.values() if m.id == drafted.id or m.spans[0].overlaps(statement.span)
        )
        new = next(same, drafted)
        if new is drafted:
            yield Change("remembered", None, new, statement.reason, source, "model")
        elif not new.holds or new.muted or new.edited:
            return
        elif new.id not in self.ruled:
            if (described := _described(new, drafted)) != new:
                yield Change(None, new, described)
            if new.rejected:
                again = {"state": "live", "strength": 1, "settled": False}
                yield change("rebuilt", described, statement.reason, source=source, by="model", **again)
                described = self.memories[new.id]
            if statement.critical and not new.critical:
                flags = {"critical": True, "unsure": True, "state": "live"}
                yield change("flagged", described, HARM, source=source, by="model", **flags)
        for target, effect in statement.revises:
            if (old := self.memories.get(target)) and old.id not in self.undone:
                yield from self._revised(old, self.memories[new.id], statement, effect)

    def _revised(self, old: Memory, new: Memory, statement: Statement, effect: Effect) -> list[Change]:
        if not old.holds or old.muted or old.order >= new.order or old.speaker != new.speaker:
            return []
        found = self.compared.get((old.id, statement.text))
        allowed = found.outdates >= (_AGREED if old.critical else _NOT_DENIED) if found else not old.critical
        if allowed and effect != "partial" and old.id not in self.ruled and may_retire(old, new):
            ended = effect == "ending"
            return retire(old, new, ended=ended, reason=_ENDED if ended else _UPDATED, by="model")
        linked = link(old, new, "model")
        # A model's suspicion must not crowd out a correction that is linked already.
        return [linked] if set(old.revised_by) < set(linked.after.revised_by) else []


def _described(memory: Memory, read: Memory) -> Memory:
    """Outside English the fitted reader only guesses, so there the model's reading stands."""
    memory = replace(memory, label=supported(read.label, memory.text) or memory.label)
    if is_english(memory.text):
        return memory
    named = read.subject == SELF or read.subject in words.fold(memory.text)
    return replace(
        memory,
        subject=read.subject if named else SOMEONE,
        attribute=read.attribute,
        kind=memory.kind if memory.always else read.kind,
    )
