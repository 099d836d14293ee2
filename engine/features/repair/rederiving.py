"""Bringing what is stored in line with what would be derived now. Only the differences are changes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...language.reading.judgement import Comparison
from ...model.corrections import Author
from ...model.memory import Change, LogEntry, Memory, change
from ...model.reading import Statement
from ...tick.supersession import Compared, link, retires, supersede

_RESTORED: dict[str, Any] = {"state": "live", "successor": None, "ended_at": None}


@dataclass(frozen=True)
class Rereading:
    """One message, read again."""

    own: Sequence[Memory]
    """Its memories as they are."""
    preceding: Sequence[Memory]
    """What those have retired or absorbed."""
    log: Sequence[LogEntry]
    """The changes that it caused, newest first."""
    ruled: Collection[str]
    """The memories on which the person has had the last word."""
    drafts: Sequence[Change]
    """What the rules make of it now."""
    proposals: Sequence[Statement] | None
    """What the model makes of it, or None if none was asked."""

    def memories(self) -> list[Change]:
        drafts = {each.after.id: each for each in self.drafts}
        changes = [c for memory in self.own for c in self._renewed(memory, drafts.pop(memory.id, None))]
        after = {memory.id: memory for memory in self.own} | {c.after.id: c.after for c in changes}
        standing = [m.spans[0] for m in after.values() if m.state != "retracted" or m.id in self.ruled]
        new = (each for each in drafts.values() if not any(map(each.after.spans[0].overlaps, standing)))
        return [*changes, *(replace(each, by="rebuild") for each in new)]

    def revisions(self, new: Memory, compared: Sequence[Compared]) -> list[Change]:
        """What one of its memories does to earlier ones."""
        if new.id in self.ruled or not (new.holds and new.settled) or new.last_said_at != new.said_at:
            return []
        earlier = {old.id: (old, found) for old, found in compared if old.order < new.order}
        retired = {
            id: pair
            for id, pair in earlier.items()
            if (pair[0].state, pair[0].successor) == ("superseded", new.id)
        }
        as_then = [
            (replace(old, **_RESTORED) if old.id in retired else old, found)
            for old, found in earlier.values()
        ]
        due = [c for c in supersede(new, as_then) if c.action != "linked"]
        changes = [
            each
            for ended, heir in zip(due[::2], due[1::2], strict=True)
            if ended.after.id not in (*retired, *self.ruled) and ended.before and ended.before.holds
            for each in (replace(ended, by="rebuild"), heir)
        ]
        return changes + [c for old, found in retired.values() for c in self._reconsidered(old, new, found)]

    def _renewed(self, memory: Memory, draft: Change | None) -> Iterator[Change]:
        if memory.id in self.ruled:
            return
        backed = draft or any(each.span.overlaps(memory.spans[0]) for each in self.proposals or ())
        if memory.state == "retracted" and backed:
            yield _rebuilt(memory, "Its words were read as worth keeping again", state="live", settled=False)
        elif memory.holds and draft:
            yield from self._reread(memory, draft.after)
        elif memory.holds and not backed and self._may_drop(memory):
            yield _rebuilt(memory, "Read again, its words gave nothing to remember", state="retracted")

    def _reread(self, memory: Memory, fresh: Memory) -> Iterator[Change]:
        """A kind or a shelf life that was inherited is not in the words, and nothing stops being critical."""
        names = [
            "subject",
            "attribute",
            "about",
            *(() if self._has_heritage(memory) else ("kind", "expires_at")),
        ]
        fields = {name: getattr(fresh, name) for name in names} | {
            "critical": memory.critical or fresh.critical
        }
        if replace(memory, **fields) != memory:
            state = "live" if fields["critical"] else memory.state
            yield _rebuilt(memory, "Its words were read differently", **fields, state=state)

    def _may_drop(self, memory: Memory) -> bool:
        """Only if whoever made it was asked again, and nothing would be lost or let through without it."""
        asked: list[Author | None] = ["rules", "rebuild", *(["model"] if self.proposals is not None else [])]
        needed = memory.critical or memory.expires_at or memory.revised_by or self._has_heritage(memory)
        corrects = any(memory.id in entry.memory.revised_by for entry in self.log)
        return self._author(memory, "remembered") in asked and not (needed or corrects)

    def _reconsidered(self, old: Memory, new: Memory, found: Comparison) -> Iterator[Change]:
        """A retirement that is not borne out becomes a link, so the old value still never travels alone."""
        author = self._author(old, "superseded")
        upheld = self.proposals is None or any(old.id in dict(each.revises) for each in self.proposals)
        if (
            old.id in self.ruled
            or author not in ("tick", "rebuild", "model")
            or (author == "model" and upheld)
        ):
            return
        if not retires(old, new, found):
            links = old.revised_by if new.id in old.revised_by else link(old, new).after.revised_by
            reason = "What replaced it no longer clearly does, so the two travel together"
            yield replace(_rebuilt(old, reason, **_RESTORED, revised_by=links), source=new.sources[0])

    def _has_heritage(self, memory: Memory) -> bool:
        return any(old.successor == memory.id for old in self.preceding)

    def _author(self, memory: Memory, action: str) -> Author | None:
        return next((e.by for e in self.log if (e.memory.id, e.action) == (memory.id, action)), None)


def _rebuilt(memory: Memory, reason: str, **fields: Any) -> Change:
    return change("rebuilt", memory, reason, source=memory.sources[0], by="rebuild", **fields)
