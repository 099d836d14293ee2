"""Dedupe: rewordings become one memory with all their sources."""

from collections.abc import Sequence
from dataclasses import replace

from ..language import words
from ..language.reading.judgement import Comparison
from ..language.reading.subjects import same_subject
from ..model.corrections import Author
from ..model.memory import Change, Memory, change
from .reinforcement import reinforce
from .supersession import Compared, critical_as_either

_IN_THE_SAME_TERMS, _IN_OTHER_TERMS = 0.5, 0.98
"""How likely a repeat must be."""


def dedupe(new: Memory, compared: Sequence[Compared]) -> list[Change]:
    """Nothing, or the merge and then the change to the memory that is kept."""
    twin = next((old for old, found in compared if old.holds and says_the_same(old, new, found)), None)
    if twin is None:
        return []
    merged, kept = merge(twin, new, "You said the same in other words")
    return [merged, kept, *reinforce(kept.after, new.said_at, "You said it again", new.sources[0])]


def merge(old: Memory, new: Memory, reason: str, by: Author = "tick", **fields: object) -> list[Change]:
    """The fuller wording is kept, or else the old one. `fields` are set on the memory that is kept."""
    fuller = new.claim.terms > old.claim.terms and not (old.edited or old.pinned or old.muted)
    kept, merged = (new, old) if fuller else (old, new)
    later = max(kept, merged, key=lambda memory: (not memory.undated, memory.order))
    combined = replace(
        kept,
        last_said_at=later.last_said_at,
        place=later.place,
        sorts_at=later.sorts_at,
        undated=later.undated,
        strength=max(kept.strength, merged.strength),
        touched_at=old.touched_at,
        expires_at=later.expires_at,
        revised_by=later.revised_by,
        **critical_as_either(old, new),
    )
    return [
        change("merged", merged, reason, source=new.sources[0], by=by, state="merged", successor=kept.id),
        Change(None, kept, replace(combined, **fields)),
    ]


def says_the_same(a: Memory, b: Memory, found: Comparison) -> bool:
    """However alike they look, never across subjects, days, numbers, names or negation."""
    if a.speaker != b.speaker or (a.expires_at is None) != (b.expires_at is None) or a.about != b.about:
        return False
    if "episode" in (a.kind, b.kind) and (a.about or a.said_at.date()) != (b.about or b.said_at.date()):
        return False
    if word_for_word(a, b):
        return a.subject == b.subject
    x, y = a.claim, b.claim
    if not same_subject(a.subject, b.subject) or (x.negated, x.numbers) != (y.negated, y.numbers):
        return False
    if x.terms <= y.terms or y.terms <= x.terms:
        return found.repeat >= _IN_THE_SAME_TERMS
    same_names = x.names <= y.terms and y.names <= x.terms
    return same_names and not (a.critical or b.critical) and found.repeat >= _IN_OTHER_TERMS


def word_for_word(a: Memory, b: Memory) -> bool:
    first, second = (" ".join(words.fold(each.text).split()).rstrip(".!。") for each in (a, b))
    return first == second
