"""A new value for something that is known to hold one: a home, a dose, a dentist."""

from ...language import words
from ...language.patterns import pattern
from ...language.reading.claims import Claim
from ...language.reading.cues import Cue
from ...language.reading.lexicon import SCHEDULE
from ...language.reading.roles import role_holder
from ...language.reading.slots import Slot
from ...model.memory import Memory
from .verdict import Verdict

_SIDELINE = pattern(r"""
    \b(?:part[- ]time|on the side|sometimes|occasionally|summers?|winters?|volunteer\w*|weekends?|evenings
    |\w+days)\b
""")


def same_slot(old: Memory, new: Memory) -> Verdict:
    if new.claim.adds or (new.kind == "episode" and new.cue < Cue.CHANGED):
        return Verdict.UNRELATED
    pairs = ((before, after) for before in old.claim.slots for after in new.claim.slots)
    return max((_slot_verdict(old, new, *pair) for pair in pairs), default=Verdict.UNRELATED)


def _slot_verdict(old: Memory, new: Memory, before: Slot, after: Slot) -> Verdict:
    if before.name in after.clears:
        return Verdict.UNRELATED if after.value <= old.claim.terms else Verdict.SURE
    if before.name != after.name:
        # "The new password is ..." may mean the wifi password, if there is no other.
        shorter = set(after.name.split()) < set(before.name.split())
        return Verdict.LIKELY if shorter and new.cue and before.value != after.value else Verdict.UNRELATED
    if before.value <= after.value or after.value <= before.value:
        return Verdict.UNRELATED
    beside = (
        _SIDELINE.search(new.text)
        or _SIDELINE.search(old.text)
        or _other_occasions(old.claim, new.claim, after)
    )
    doubtful = (beside and not after.name.startswith("dose") and new.cue < Cue.CHANGED) or (
        after.name.startswith("dose") and _other_occasions(old.claim, new.claim, after) and not new.cue
    )
    cue_missing = (before.needs_cue or after.needs_cue) and not new.cue
    return Verdict.MAYBE if doubtful or cue_missing else Verdict.SURE


def _other_occasions(old: Claim, new: Claim, slot: Slot) -> bool:
    """As "in the morning" and "at night" are, unless the time is itself the value."""
    before, after = old.choices, new.choices
    differing = (
        name for name in SCHEDULE if name in before and name in after and before[name] != after[name]
    )
    return any(not after[name] & slot.value for name in differing)


def role_refilled(old: Memory, new: Memory) -> bool:
    """As in "My dentist is Dr Rao", then "My dentist is Dr Lee", or "Sam and I broke up"."""
    before, after = role_holder(old.text), role_holder(new.text)
    if before is None or old.kind == "episode" or new.expires_at or new.claim.adds:
        return False
    parted = before[0] == "partner" and any(words.stem(before[1]) in each.terms for each in new.claim.ended)
    return parted or (after is not None and before[0] == after[0] and before[1] != after[1])
