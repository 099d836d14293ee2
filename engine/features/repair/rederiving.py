"""Bringing what is stored in line with what would be derived now. Only the differences are changes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...model.corrections import Author
from ...model.memory import Change, LogEntry, Memory, change
from ...model.reading import Proposal
from ...tick.dedupe import says_the_same
from ...tick.revision.judge import revision
from ...tick.revision.verdict import Verdict
from ...tick.supersession import link, supersede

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
    proposals: Sequence[Proposal] | None
    """What the model makes of it, or None if none was asked."""

    def memories(self) -> list[Change]:
        drafts = {each.after.id: each for each in self.drafts}
        changes = [c for memory in self.own for c in self._renewed(memory, drafts.pop(memory.id, None))]
        after = {memory.id: memory for memory in self.own} | {c.after.id: c.after for c in changes}
        standing = [m.spans[0] for m in after.values() if m.state != "retracted" or m.id in self.ruled]
        new = (each for each in drafts.values() if not any(map(each.after.spans[0].overlaps, standing)))
        return [*changes, *(replace(each, by="rebuild") for each in new)]

    def revisions(self, new: Memory, neighbours: Sequence[Memory]) -> list[Change]:
        """What one of its memories does to earlier ones. A restated one is judged by its rewordings too."""
        if new.id in self.ruled or not (new.holds and new.settled) or new.last_said_at != new.said_at:
            return []
        # Subjects that differ may be one by an alias, which only a neighbour's would show.
        known = {m.id: m for m in self.preceding if m.state == "superseded" and m.subject == new.subject}
        known = {id: m for id, m in known.items() if m.successor == new.id} | {m.id: m for m in neighbours}
        earlier = [old for old in known.values() if old.order < new.order]
        retired = {old.id: old for old in earlier if old.successor == new.id}
        as_then = [replace(old, **_RESTORED) if old.id in retired else old for old in earlier]
        due = [c for c in supersede(new, as_then) if c.action != "linked"]
        changes = [
            each
            for ended, heir in zip(due[::2], due[1::2], strict=True)
            if ended.after.id not in (*retired, *self.ruled) and ended.before and ended.before.holds
            for each in (replace(ended, by="rebuild"), heir)
        ]
        return changes + [c for old in retired.values() for c in self._reconsidered(old, new)]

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
        yield from self._unmerged(memory)

    def _reread(self, memory: Memory, fresh: Memory) -> Iterator[Change]:
        """A kind or a shelf life that was inherited is not in the words, and nothing stops being critical."""
        names = ["subject", "about", *(() if self._has_heritage(memory) else ("kind", "expires_at"))]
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

    def _unmerged(self, keeper: Memory) -> Iterator[Change]:
        for old in self.preceding:
            by_rule = self._author(old, "merged") == "tick" and old.id not in self.ruled
            mine = keeper.holds and (old.state, old.successor) == ("merged", keeper.id)
            if (
                mine
                and by_rule
                and old.vector_model == keeper.vector_model
                and not says_the_same(old, keeper)
            ):
                yield _rebuilt(old, "It no longer reads as a rewording", **_RESTORED, settled=False)

    def _reconsidered(self, old: Memory, new: Memory) -> Iterator[Change]:
        """A retirement that is not borne out becomes a link, so the old value still never travels alone."""
        author = self._author(old, "superseded")
        upheld = self.proposals is None or any(each.target == old.id for each in self.proposals)
        if (
            old.id in self.ruled
            or author not in ("tick", "rebuild", "model")
            or (author == "model" and upheld)
        ):
            return
        if revision(replace(old, **_RESTORED), new).verdict < Verdict.LIKELY:
            links = old.revised_by if new.id in old.revised_by else link(old, new).after.revised_by
            reason = "What replaced it no longer clearly does, so the two travel together"
            yield replace(_rebuilt(old, reason, **_RESTORED, revised_by=links), source=new.sources[0])

    def _has_heritage(self, memory: Memory) -> bool:
        return any(old.successor == memory.id for old in self.preceding)

    def _author(self, memory: Memory, action: str) -> Author | None:
        return next((e.by for e in self.log if (e.memory.id, e.action) == (memory.id, action)), None)


def _rebuilt(memory: Memory, reason: str, **fields: Any) -> Change:
    return change("rebuilt", memory, reason, source=memory.sources[0], by="rebuild", **fields)
