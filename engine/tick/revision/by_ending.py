"""The person said that something is over: sold, left, finished, given up."""

from ...language import words
from ...language.reading.claims import Claim, Ended
from ...language.reading.lexicon import stems
from ...language.reading.subjects import same_subject
from ...model.memory import Memory
from .verdict import Verdict

_OWNING = stems("have keep ride drive use rent") | {""}
_BELONGING = stems("work live go sing play volunteer study teach train join start") | {""}
_WORKING_ON = stems("read watch do take study work write train learn start") | {""}


def said_to_have_ended(old: Memory, new: Memory) -> Verdict:
    if names_what_ended(old, new) and not same_subject(old.subject, new.subject):
        return Verdict.LIKELY
    verdicts = (_ending_verdict(old.claim, new.claim, ended) for ended in new.claim.ended)
    return Verdict.UNRELATED if old.claim.negated else max(verdicts, default=Verdict.UNRELATED)


def names_what_ended(old: Memory, new: Memory) -> bool:
    """As "Miso died" does of "I have a cat, Miso"."""
    gone = any(each.how == "parted with" for each in new.claim.ended) or " died" in new.text
    return gone and old.claim.verb == "have" and set(words.terms(new.subject)) <= old.claim.terms


def _ending_verdict(old: Claim, new: Claim, ended: Ended) -> Verdict:
    named = old.terms | old.kinds | {old.verb}
    thing = ended.terms or {ended.verb}
    if not thing <= named or thing == {""} or not _can_end(old, new, ended):
        return Verdict.UNRELATED
    if ended.how == "finished" and any(slot.name.startswith("dose") for slot in old.slots):
        return Verdict.MAYBE  # It may be only the packet that is finished.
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
