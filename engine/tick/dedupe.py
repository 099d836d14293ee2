"""Dedupe: rewordings become one memory with all their sources."""

from collections.abc import Sequence
from dataclasses import replace

from ..language import words
from ..language.reading.subjects import same_subject
from ..model.corrections import Author
from ..model.memory import Change, Memory, change
from .reinforcement import reinforce

_SAME_WORDS, _MORE_WORDS, _OTHER_WORDS = 0.75, 0.85, 0.93
"""The cosine needed when two claims have the same terms, when one adds some, and when they differ."""


def dedupe(new: Memory, neighbours: Sequence[Memory]) -> list[Change]:
    """Nothing, or the merge and then the change to the memory that is kept."""
    twin = next((old for old in neighbours if old.holds and says_the_same(old, new)), None)
    if twin is None:
        return []
    merged, kept = merge(twin, new, "You said the same in other words")
    return [merged, kept, *reinforce(kept.after, new.said_at, "You said it again", new.sources[0])]


def merge(old: Memory, new: Memory, reason: str, by: Author = "tick", **fields: object) -> list[Change]:
    """The fuller wording is kept, or else the old one. `fields` are set on the memory that is kept."""
    fuller = new.claim.terms > old.claim.terms and not (old.edited or old.pinned or old.muted)
    kept, merged = (new, old) if fuller else (old, new)
    later = max(kept, merged, key=lambda memory: memory.order)
    combined = replace(
        kept,
        last_said_at=later.last_said_at,
        place=later.place,
        critical=kept.critical or merged.critical,
        strength=max(kept.strength, merged.strength),
        touched_at=old.touched_at,
        expires_at=later.expires_at,
        revised_by=later.revised_by,
    )
    return [
        change("merged", merged, reason, source=new.sources[0], by=by, state="merged", successor=kept.id),
        Change(None, kept, replace(combined, **fields)),
    ]


def says_the_same(a: Memory, b: Memory) -> bool:
    """However alike they look, never across subjects, numbers, names or negation."""
    if (
        a.speaker != b.speaker
        or "facet" in (a.kind, b.kind)
        or (a.expires_at is None) != (b.expires_at is None)
    ):
        return False
    if "episode" in (a.kind, b.kind) and (a.about or a.said_at.date()) != (b.about or b.said_at.date()):
        return False
    if a.about != b.about:
        return False
    if _plain(a.text) == _plain(b.text):
        return a.subject == b.subject
    x, y = a.claim, b.claim
    if not (
        same_subject(a.subject, b.subject) and x.terms and y.terms and words.fold(a.text + b.text).isascii()
    ):
        return False
    if (x.negated, x.numbers, x.choices, x.ended, x.adds) != (
        y.negated,
        y.numbers,
        y.choices,
        y.ended,
        y.adds,
    ):
        return False
    if x.names != y.names and not (
        set(x.names) <= y.terms and set(y.names) <= x.terms and not (x.names and y.names)
    ):
        return False
    cosine = a.cosine(b.vector, b.vector_model)
    if x.terms == y.terms:
        return (
            x.verb == y.verb or ("" in (x.verb, y.verb) and cosine >= _SAME_WORDS) or cosine >= _OTHER_WORDS
        )
    if a.critical or b.critical or x.verb != y.verb or x.slots != y.slots:
        return False
    return cosine >= (_MORE_WORDS if x.terms < y.terms or y.terms < x.terms else _OTHER_WORDS)


def _plain(text: str) -> str:
    return " ".join(words.fold(text).split()).rstrip(".!。")
