"""Whether a later statement revises an earlier one.

No similarity threshold can tell: "25 mg" and "50 mg" look alike, and so do "my sister" and "my
brother". So these rules retire only what they can explain, and link whatever they merely suspect.
"""

from collections.abc import Callable

from ..memory.model import Memory
from ..reading.cues import Cue
from ..reading.shelf_life import expiry
from ..reading.subjects import same_subject
from ..text import words
from .by_attribute import same_attribute
from .by_contrast import contradicted, one_name_swapped, one_part_swapped, other_choice
from .by_ending import names_what_ended, said_to_have_ended
from .by_slot import role_refilled, same_slot
from .verdict import Revision, Verdict

_UNRELATED = Revision(Verdict.UNRELATED)
_LONG_AGO_DAYS = 400
_RULES: list[tuple[Callable[[Memory, Memory], Verdict], str]] = [
    (said_to_have_ended, "You said that it had ended"),
    (same_slot, "You gave a new value for something that has only one"),
    (contradicted, "You later said the opposite"),
    (other_choice, "You said the same of something else"),
    (one_name_swapped, "You said the same of another name"),
    (one_part_swapped, "You said that it had changed"),
]


def revision(old: Memory, new: Memory) -> Revision:
    if old.speaker != new.speaker or "facet" in (old.kind, new.kind) or old.sources == new.sources:
        return _UNRELATED
    closeness = _closeness(old, new)
    if role_refilled(old, new):
        return Revision(Verdict.SURE, closeness, "Someone else has that role now")
    found = [(rule(old, new), reason) for rule, reason in _RULES] if may_retire(old, new) else []
    if _can_follow(old, new):  # An attribute says for itself whose it is.
        found.append((same_attribute(old, new), "You gave the same thing a new value"))
    verdict, reason = max(found, key=lambda each: each[0], default=(Verdict.UNRELATED, ""))
    if verdict > Verdict.UNRELATED:
        return Revision(verdict, closeness, reason)
    return Revision(Verdict.MAYBE, closeness) if _suspicious(old, new, closeness) else _UNRELATED


def may_retire(old: Memory, new: Memory) -> bool:
    """The sanity checks that hold whoever suggests a retirement, a model included."""
    one_subject = same_subject(old.subject, new.subject) or names_what_ended(old, new)
    return one_subject and old.speaker == new.speaker and _can_follow(old, new)


def _can_follow(old: Memory, new: Memory) -> bool:
    """What happened stays true, and neither a reminiscence nor a passing state ends a lasting one."""
    long_ago = new.about is not None and (new.said_at.date() - new.about).days > _LONG_AGO_DAYS
    reminiscing = long_ago and not new.claim.ended
    paused = new.kind == "episode" and expiry(new.text, new.said_at, stated_only=True) is not None
    passing = (paused or new.expires_at is not None) and old.expires_at is None
    return not (old.kind == "episode" or reminiscing or passing)


def _closeness(old: Memory, new: Memory) -> float:
    a, b = set(words.terms(old.text)), set(words.terms(new.text))
    return old.cosine(new.vector, new.vector_model) or len(a & b) / max(1, (len(a) * len(b)) ** 0.5)


def _suspicious(old: Memory, new: Memory, closeness: float) -> bool:
    before, after = old.claim, new.claim
    was, now = before.choices, after.choices
    differs = before.negated != after.negated or any(was[name] != now[name] for name in was if name in now)
    if new.cue == Cue.CHANGED or after.ended:
        just_said = 0 <= new.place - old.place <= 6 and differs
        return just_said or closeness >= 0.35
    if old.kind != "episode" and same_subject(old.subject, new.subject):
        return closeness >= (0.4 if differs or new.cue or (before.names and after.names) else 0.55)
    return closeness >= (0.55 if differs or new.cue else 0.8)
