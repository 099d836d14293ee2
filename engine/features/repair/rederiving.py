"""Bringing a message's memories in line with how it is read now. Only the differences are changes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...language import words
from ...language.reading.judgement import Comparison
from ...model.corrections import Author
from ...model.memory import Action, Change, LogEntry, Memory, change
from ...model.reading import MessageInContext
from ...tick.supersession import Compared, doubts, link, retires

_BY_RULE: tuple[Author | None, ...] = ("rules", "tick", "rebuild", None)
_WORDING = ("text", "spans", "vector", "vector_model")
_INHERITED = (
    "state", "successor", "ended_at", "revised_by", "strength", "last_said_at", "touched_at", "place",
    "sorts_at", "undated",
)  # fmt: skip
"""What the claims of a memory take over from it."""
_SPLIT = "Read again, it is a claim of its own"


@dataclass(frozen=True)
class Rederiving:
    """One message, read again."""

    own: Sequence[Memory]
    """Its memories as they are."""
    drafts: Sequence[Change]
    """The memories that it would make now."""
    log: Sequence[LogEntry]
    """The person's answers in its favour, then the changes that it caused, newest first."""
    ruled: Collection[str]
    """The memories on which the person has had the last word."""
    marked: Collection[str]
    """Those that are local-only, which can be split and nothing more."""
    unjudged: Collection[str]
    """Those on whose words the reader has no verdict, or that it keeps in another wording."""

    def claims(self, memory: Memory) -> list[Memory]:
        return [each.after for each in self.drafts if each.after.spans[0].overlaps(memory.spans[0])]

    def left_alone(self, memory: Memory) -> bool:
        return memory.id in self.unjudged or self._vouched_for(memory)

    def agreed(self, said: MessageInContext) -> MessageInContext:
        """The reading, with what a model or the healer has found in the message."""
        spans = [memory.spans[0] for memory in self.own if self._vouched_for(memory)]
        kept = (
            replace(s, voice="own", kept=True) if any(map(s.span.overlaps, spans)) else s
            for s in said.statements
        )
        return replace(said, statements=list(kept))

    def rejects(self, memory: Memory) -> bool:
        spared = memory.id in self.ruled or memory.id in self.marked or self.left_alone(memory)
        return not (spared or self.claims(memory))

    def as_read(self, memory: Memory) -> Memory:
        """For comparing it with others: with the subject and dates that the reader gives it."""
        claims = self.claims(memory)
        if not claims or memory.edited:
            return memory
        first = claims[0]
        return replace(memory, subject=first.subject, expires_at=first.expires_at, about=first.about)

    def additions(self) -> list[Change]:
        """What no memory has covered, in any state, so what the person took back stays so."""
        taken = {claim.id for memory in self.own for claim in (memory, *self.claims(memory))}
        return list(
            {c.after.id: replace(c, by="rebuild") for c in self.drafts if c.after.id not in taken}.values()
        )

    def parts(self, memory: Memory) -> list[Memory]:
        """The claims that take its place, the first under its id. None, if any of its words would be lost."""
        claims = self.claims(memory)
        if memory.id in self.ruled or self.left_alone(memory) or memory.state == "retracted":
            return []
        others = [
            claim for other in self.own if other is not memory for claim in (other, *self.claims(other))
        ]
        shared = {claim.id for claim in claims} & {claim.id for claim in others}
        said = {term for claim in claims for term in words.terms(claim.text)}
        doubted = memory.critical and not any(claim.critical for claim in claims)
        if shared or not said >= set(words.terms(memory.text)) or (doubted and len(claims) > 1):
            return []
        return claims

    def renewed(self, memory: Memory, compared: Sequence[Compared]) -> Iterator[Change]:
        """`compared` are the earlier memories that it has retired or is linked to."""
        upheld = [(old, found) for old, found in compared if self._upheld(old, memory, found)]
        for old, found in compared:
            if (old, found) not in upheld:
                yield from self._reconsidered(old, memory, found)
        if self.left_alone(memory):
            return
        claims, parts = self.claims(memory), self.parts(memory)
        if memory.id not in self.ruled and not claims:
            yield from self._unbacked(memory, _inherits_its_flag(upheld))
        elif memory.id in self.ruled or (memory.id in self.marked and len(parts) < 2):
            yield from (change(None, memory, attribute=claim.attribute) for claim in claims[:1])
        else:
            main = parts[0] if parts else max(claims, key=lambda each: (each.critical, not each.unsure))
            yield from self._backed(memory, main, parts, upheld)

    def _backed(
        self, memory: Memory, main: Memory, parts: Sequence[Memory], upheld: Sequence[Compared]
    ) -> Iterator[Change]:
        fields: dict[str, Any] = {"subject": main.subject, "about": main.about}
        if memory.holds and not upheld:  # An heir's kind and shelf life are not in its words.
            fields |= {"kind": main.kind, "expires_at": main.expires_at}
        if not (memory.critical and _inherits_its_flag(upheld)):
            doubted = memory.critical and not any(each.critical for each in (main, *parts))
            fields |= {"critical": main.critical or doubted, "unsure": main.unsure or doubted}
        wanted = memory.rejected or (main.critical and not memory.critical)
        if memory.state == "retracted" or (memory.state == "cold" and wanted):
            fields["state"] = "live"
        logged = _rebuilt(memory, "Its words were read differently", **fields, strength=memory.strength or 1)
        # The wording is not logged, since the log would then keep words that can be erased with a part.
        reworded = parts and (main.text, main.spans) != (memory.text, memory.spans)
        wording = {name: getattr(main, name) for name in _WORDING if reworded}
        after = replace(logged.after, attribute=main.attribute, cue=main.cue, **wording)
        if after != memory:
            yield from (logged, Change(None, logged.after, replace(after, settled=memory.id in self.marked)))
        for part in parts[1:]:
            part = replace(part, **{name: getattr(after, name) for name in _INHERITED})
            part = replace(part, state="live") if part.critical and part.holds else part
            yield Change("remembered", None, part, _SPLIT, memory.sources[0], "rebuild")

    def _unbacked(self, memory: Memory, flag_stands: bool) -> Iterator[Change]:
        if memory.critical:
            if not (memory.unsure or flag_stands):
                yield _rebuilt(memory, "Read again, it may not be critical", unsure=True)
        elif self.rejects(memory) and not memory.rejected and (memory.holds or memory.state == "superseded"):
            yield rejection(memory, "Read again, its words gave nothing to remember")

    def _vouched_for(self, memory: Memory) -> bool:
        made = self._author(memory, "remembered") not in _BY_RULE
        return made or bool(memory.label) or self._author(memory, "flagged") == "model"

    def _upheld(self, old: Memory, new: Memory, found: Comparison) -> bool:
        if (old.state, old.successor) != ("superseded", new.id):
            return False
        if self._beyond_it(old, found, "superseded", "settled"):
            return True
        return retires(old, self.as_read(new), found) and not self.rejects(new)

    def _reconsidered(self, old: Memory, new: Memory, found: Comparison) -> Iterator[Change]:
        """A retirement that is not borne out is undone, and a link stays only while there is doubt."""
        others = tuple(id for id in old.revised_by if id != new.id)
        doubted = doubts(old, new, found)
        links = link(replace(old, revised_by=others), new).after.revised_by if doubted else others
        if (old.state, old.successor) == ("superseded", new.id):
            back = {"state": "cold" if old.rejected else "live", "successor": None, "ended_at": None}
            reason = "Read again, what replaced it does not clearly do so"
            settled = old.rejected or old.id in self.ruled
            yield replace(
                _rebuilt(old, reason, **back, revised_by=links, settled=settled), source=new.sources[0]
            )
        elif not (doubted or old.id in self.ruled or self._beyond_it(old, found, "linked")):
            reason = "Read again, what was said later does not correct it"
            yield replace(_rebuilt(old, reason, revised_by=others), source=new.sources[0])

    def _beyond_it(self, old: Memory, found: Comparison, *actions: Action) -> bool:
        """Whether a model or the person did this to it, or the reader cannot read the pair."""
        return self._author(old, *actions) in ("model", "person") or found == Comparison()

    def _author(self, memory: Memory, *actions: Action) -> Author | None:
        return next((e.by for e in self.log if e.memory.id == memory.id and e.action in actions), None)


def rejection(memory: Memory, reason: str) -> Change:
    action, state = ("cooled", "cold") if memory.holds else ("rebuilt", memory.state)
    fields: dict[str, Any] = {"state": state, "strength": 0, "settled": True}
    return change(action, memory, reason, source=memory.sources[0], by="rebuild", **fields)


def _inherits_its_flag(upheld: Sequence[Compared]) -> bool:
    """Whether it is the new value of something that surely was critical."""
    return any(old.critical and not old.unsure and found.update >= found.ending for old, found in upheld)


def _rebuilt(memory: Memory, reason: str, **fields: Any) -> Change:
    return change("rebuilt", memory, reason, source=memory.sources[0], by="rebuild", **fields)
