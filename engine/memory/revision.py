"""Whether a later statement revises an earlier one.

No similarity threshold can tell: "25 mg" and "50 mg" look alike, and so do "my sister" and "my
brother". So these rules retire only what they can explain, and link whatever they merely suspect.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from ..reading.claims import PREPOSITIONS, Claim, Ended
from ..reading.cues import Cue
from ..reading.lexicon import ADDS_UP, ALTERNATIVES, stems
from ..reading.roles import role_holder
from ..reading.slots import Slot
from ..reading.subjects import same_subject
from ..text import words
from ..text.patterns import pattern
from .model import Memory


class Verdict(IntEnum):
    UNRELATED = 0
    MAYBE = 1
    """Both stay current, and the later one travels with the earlier."""
    LIKELY = 2
    """Enough to retire the earlier one, if no other fits as well."""
    SURE = 3


@dataclass(frozen=True, order=True)
class Revision:
    verdict: Verdict
    closeness: float = 0.0
    reason: str = ""


_UNRELATED = Revision(Verdict.UNRELATED)
_SCHEDULE = ("weekday", "month", "time of day")
_OWNING = stems("have keep ride drive use rent") | {""}
_BELONGING = stems("work live go sing play volunteer study teach train join start") | {""}
_WORKING_ON = stems("read watch do take study work write train learn start") | {""}
_SIDELINE = pattern(r"""
    \b(?:part[- ]time|on the side|sometimes|occasionally|summers?|winters?|volunteer\w*|weekends?|evenings
    |\w+days)\b
""")
_MEASURED = pattern(r"""
    [$€£]\d|\d ?[a-z%]|\b(?:\w+) (?:times|hours|days|kids|children)\b|\b(?:have|has|got|at|is|are) (?!an? )\w+
""")
_LONG_AGO_DAYS = 400


def revision(old: Memory, new: Memory) -> Revision:
    if old.speaker != new.speaker or "facet" in (old.kind, new.kind) or old.sources == new.sources:
        return _UNRELATED
    closeness = _closeness(old, new)
    if _role_refilled(old, new):
        return Revision(Verdict.SURE, closeness, "Someone else has that role now")
    if may_retire(old, new):
        found = [(rule(old, new), reason) for rule, reason in _RULES]
        verdict, reason = max(found, key=lambda each: each[0])
        if verdict > Verdict.UNRELATED:
            return Revision(verdict, closeness, reason)
    return Revision(Verdict.MAYBE, closeness) if _suspicious(old, new, closeness) else _UNRELATED


def may_retire(old: Memory, new: Memory) -> bool:
    """The sanity checks that hold whoever suggests a retirement, a model included."""
    long_ago = new.about is not None and (new.said_at.date() - new.about).days > _LONG_AGO_DAYS
    reminiscing = long_ago and not new.claim.ended
    passing = new.expires_at is not None and old.expires_at is None
    one_subject = same_subject(old.subject, new.subject) or _names_what_ended(old, new)
    return (
        one_subject and old.speaker == new.speaker and not (old.kind == "episode" or reminiscing or passing)
    )


def _names_what_ended(old: Memory, new: Memory) -> bool:
    """As "Miso died" does of "I have a cat, Miso"."""
    gone = any(each.how == "parted with" for each in new.claim.ended) or " died" in new.text
    return gone and old.claim.verb == "have" and set(words.terms(new.subject)) <= old.claim.terms


def _same_slot(old: Memory, new: Memory) -> Verdict:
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
        name for name in _SCHEDULE if name in before and name in after and before[name] != after[name]
    )
    return any(not after[name] & slot.value for name in differing)


def _said_to_have_ended(old: Memory, new: Memory) -> Verdict:
    if _names_what_ended(old, new) and not same_subject(old.subject, new.subject):
        return Verdict.LIKELY
    verdicts = (_ending_verdict(old.claim, new.claim, ended) for ended in new.claim.ended)
    return Verdict.UNRELATED if old.claim.negated else max(verdicts, default=Verdict.UNRELATED)


def _ending_verdict(old: Claim, new: Claim, ended: Ended) -> Verdict:
    named = old.terms | old.kinds | {old.verb}
    thing = ended.terms or {ended.verb}
    if not thing <= named or thing == {""} or not _can_end(old, new, ended):
        return Verdict.UNRELATED
    if any(thing <= slot.value for slot in old.slots) or len(old.terms - thing) <= 1:
        return Verdict.SURE
    return Verdict.LIKELY if len(old.terms - thing) <= 4 or thing <= old.kinds else Verdict.MAYBE


def _can_end(old: Claim, new: Claim, ended: Ended) -> bool:
    """Selling a guitar ends having one, but not playing it, and giving up coffee is not disliking it."""
    match ended.how:
        case "parted with":
            return old.verb in _OWNING
        case "left":
            return bool(old.slots) or old.verb in _BELONGING
        case "finished":
            return old.verb in _WORKING_ON
        case "changed":
            return bool(old.names or old.slots) and not set(old.names) & set(new.names) and not old.choices
        case "replaced":
            return old.verb != "like" or new.verb in ("like", "prefer")
        case "stopped":
            return old.verb != "like" or "like" in (ended.verb, new.verb)


def _contradicted(old: Memory, new: Memory) -> Verdict:
    before, after = old.claim, new.claim
    if before.negated == after.negated or new.kind == "episode":
        return Verdict.UNRELATED
    tastes = {before.verb, after.verb} <= {"like", "prefer"}
    if (
        (tastes or before.verb == after.verb)
        and before.terms == after.terms
        and (before.terms or before.verb)
    ):
        return Verdict.SURE
    alike = tastes or before.verb == after.verb
    narrower = after.terms and after.terms < before.terms
    return (
        Verdict.LIKELY
        if alike and new.cue and narrower and len(before.terms - after.terms) <= 2
        else Verdict.UNRELATED
    )


def _other_choice(old: Memory, new: Memory) -> Verdict:
    """The same thing said of another number, day, seat or the like."""
    before, after = old.claim, new.claim
    was, now = before.choices, after.choices
    changed = [
        name for name in was if name in now and not was[name] <= now[name] and not now[name] <= was[name]
    ]
    if not changed or after.adds or before.negated != after.negated or _only_an_event(new):
        return Verdict.UNRELATED
    values = frozenset[str]().union(*(was[name] | now[name] for name in changed))
    frame, new_frame = _frame(before) - values, _frame(after) - values
    if _told_apart(before, after, values):
        return Verdict.UNRELATED
    if old.critical and frame - new_frame and new_frame - frame:
        return Verdict.MAYBE
    counted = changed == ["number"] and bool(_MEASURED.search(new.text)) and "year" not in after.terms
    exclusive = after.verb == "prefer" == before.verb or "instruction" == old.kind == new.kind
    if frame == new_frame and ((counted and frame) or exclusive) and len(changed) == 1:
        return Verdict.SURE
    timed = any(name in (*_SCHEDULE, "number") for name in changed)
    piles_up = not timed and after.verb in ADDS_UP and new.cue < Cue.CHANGED
    shared = len(frame & new_frame)
    if (new.cue or exclusive) and not piles_up:
        if shared and 2 * shared >= min(len(frame), len(new_frame)):
            return Verdict.SURE if frame == new_frame else Verdict.LIKELY if new.cue else Verdict.MAYBE
        if (
            not timed
            and not (frame and new_frame)
            and (new.cue == Cue.CHANGED or before.verb == after.verb or exclusive)
        ):
            return Verdict.LIKELY
    return Verdict.MAYBE if shared else Verdict.UNRELATED


def _only_an_event(memory: Memory) -> bool:
    return memory.kind == "episode" and memory.cue < Cue.CHANGED


def _frame(claim: Claim) -> frozenset[str]:
    general = (
        claim.verb in ("", "like", "prefer", "have", "use", "take", "go", "do") or claim.verb in _SWITCHING
    )
    return (claim.terms if general else claim.terms | {claim.verb}) - _UNITS


def _told_apart(old: Claim, new: Claim, values: frozenset[str] = frozenset()) -> bool:
    """As a Spanish class and a pottery class are."""
    pairs = ((old.modifiers[term], new.modifiers[term]) for term in old.modifiers if term in new.modifiers)
    return any(a != b and not {a, b} & (values | _UNITS) and not (a + b).isdigit() for a, b in pairs)


def _one_part_swapped(old: Memory, new: Memory) -> Verdict:
    """As in "I use Notion for notes", then "I use Obsidian for notes now"."""
    before, after = old.claim, new.claim
    switching = after.verb in _SWITCHING
    same_verb = before.verb == after.verb and (after.verb not in ADDS_UP or new.cue == Cue.CHANGED)
    if not new.cue or not (switching or same_verb) or _only_an_event(new) or after.adds:
        return Verdict.UNRELATED
    if before.negated != after.negated or (old.critical and new.cue < Cue.CHANGED):
        return Verdict.UNRELATED
    a, b = list(before.sequence), list(after.sequence[after.sequence[:1] == ("to",) and switching :])
    kept: set[str] = set()
    for end in (0, -1):
        while a and b and a[end] == b[end]:
            kept.add(a.pop(end))
            b.pop(end)
    in_kind = PREPOSITIONS.isdisjoint([*a, *b]) or bool(a and b and {a[0], b[0]} <= PREPOSITIONS)
    anchored = bool(kept - PREPOSITIONS - _ANY_CHOICE) or (
        before.verb in _HAS_ONE and (same_verb and bool(kept))
    )
    described = after.verb == "" and new.cue < Cue.CHANGED and not (before.names and after.names)
    swapped = 0 < len(a) <= 4 and 0 < len(b) <= 4 and set(a) - PREPOSITIONS != set(b) - PREPOSITIONS
    return Verdict.LIKELY if swapped and in_kind and anchored and not described else Verdict.UNRELATED


def _role_refilled(old: Memory, new: Memory) -> bool:
    """As in "My dentist is Dr Rao", then "My dentist is Dr Lee", or "Sam and I broke up"."""
    before, after = role_holder(old.text), role_holder(new.text)
    if before is None or old.kind == "episode" or new.expires_at or new.claim.adds:
        return False
    parted = before[0] == "partner" and any(words.stem(before[1]) in each.terms for each in new.claim.ended)
    return parted or (after is not None and before[0] == after[0] and before[1] != after[1])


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
    return closeness >= (0.55 if differs or new.cue else 0.8)


_SWITCHING = stems("switch change move swap upgrade go")
_HAS_ONE = stems("bank shop park study train wake sleep stay")
_UNITS = stems("am pm time week month")
_ANY_CHOICE = frozenset[str]().union(*(ALTERNATIVES[name] for name in _SCHEDULE))

_RULES: list[tuple[Callable[[Memory, Memory], Verdict], str]] = [
    (_said_to_have_ended, "You said that it had ended"),
    (_same_slot, "You gave a new value for something that has only one"),
    (_contradicted, "You later said the opposite"),
    (_other_choice, "You said the same of something else"),
    (_one_part_swapped, "You said that it had changed"),
]
