"""Supersession: retire on evidence, and link otherwise. Order is by when things were said, not stored."""

from collections.abc import Sequence
from typing import Any

from ..language import words
from ..language.common_words import COMMON_WORDS
from ..language.reading.judgement import Comparison
from ..language.reading.shelf_life import expiry
from ..language.reading.subjects import SELF, SOMEONE, same_subject
from ..language.reading.traits import Trait, traits_of
from ..model.corrections import Author
from ..model.memory import Change, Memory, change

RETIRES, RETIRES_WHAT_IS_ALWAYS_KEPT, LINKS = 0.87, 0.9, 0.1
"""The probabilities, that a later statement outdates an earlier one, from which each is done."""

_ON_A_HINT = 0.95
_ONE_AT_A_TIME = ("age", "home", "work")
_CATCH_ALLS = ("health", "money", "routine", "interest", "plan", "project", "detail", "other")
"""Attributes so wide that two memories may share one and have nothing to do with each other."""
_AKIN, _ALIKE = 0.28, 0.5
"""Cosines."""
_MAX_LINKS = 2
_LONG_AGO_DAYS = 400
_MAY_CORRECT = "Something you said later may correct it, so the two travel together"
_UPDATED, _ENDED = "You gave the same thing a new value", "You said that it had ended"

Compared = tuple[Memory, Comparison]
"""Another memory, and what the later of the two does to the earlier."""


def supersede(new: Memory, compared: Sequence[Compared]) -> list[Change]:
    """What one memory does to earlier ones, and later ones to it."""
    doubted = (each for each in compared if doubts(new, *each) and not _are_two_dangers(new, each[0]))
    ranked = sorted(doubted, key=lambda each: -each[1].outdates)
    earlier = [(old, found) for old, found in ranked if old.order < new.order and _open_to(old, new)]
    retired = _beyond_doubt(new, [(old, found) for old, found in earlier if retires(old, new, found)])
    changes: list[Change] = []
    for old, found in retired:
        changes += retire(old, changes[-1].after if changes else new, ended=found.ending > found.update)
    suspects = [old for old, found in earlier if old.holds and (old, found) not in retired]
    changes += [link(old, new) for old in suspects[:_MAX_LINKS] if new.id not in old.revised_by]
    later = [(other, found) for other, found in ranked if other.order > new.order]
    if successors := [(other, found) for other, found in later if retires(new, other, found)]:
        first, found = min(successors, key=lambda each: each[0].order)
        return changes + retire(new, first, ended=found.ending > found.update)
    return changes + [link(new, other) for other, _ in later[:1] if other.id not in new.revised_by]


def doubts(a: Memory, b: Memory, found: Comparison) -> bool:
    old, new = sorted((a, b), key=lambda each: each.order)
    return found.outdates + found.partial >= LINKS and (
        _of_one_matter(old, new) or old.cosine(new.vector, new.vector_model) >= _ALIKE
    )


def retires(old: Memory, new: Memory, found: Comparison) -> bool:
    needed = RETIRES_WHAT_IS_ALWAYS_KEPT if old.critical or old.pinned or old.edited else RETIRES
    reminiscing = new.about is not None and (new.said_at.date() - new.about).days > _LONG_AGO_DAYS
    return (
        found.outdates >= needed
        and may_retire(old, new)
        and _has_evidence(old, new)
        and not (found.update > found.ending and (reminiscing or _leaves_unnamed(old, new)))
    )


def outdates_on_a_hint(old: Memory, new: Memory, found: Comparison) -> bool:
    """For a remark that is worth nothing unless it does. That is too little to end what is critical."""
    earlier = old.holds and old.order < new.order and not old.critical
    named = old.kind == "instruction" and bool(old.claim.terms & new.claim.terms)
    related = named or old.attribute == new.attribute != "other"
    return earlier and related and found.outdates >= _ON_A_HINT and retires(old, new, found)


def open_to_a_hint(old: Memory, new: Memory) -> bool:
    """Whether any answer of the reader's could make it so. If none could, the reader is not asked."""
    return outdates_on_a_hint(old, new, Comparison(ending=1))


def may_retire(old: Memory, new: Memory) -> bool:
    """The checks that hold whoever suggests a retirement.

    A passing state does not end a lasting one, and what has no date may be older than anything.
    """
    paused = new.kind == "episode" and expiry(new.text, new.said_at, stated_only=True) is not None
    passing = (paused or new.expires_at is not None) and old.expires_at is None
    one_subject = (
        same_subject(old.subject, new.subject) or _names(old, new.subject) or _names(new, old.subject)
    )
    return one_subject and old.speaker == new.speaker and not (passing or new.undated)


def retire(
    old: Memory, new: Memory, *, ended: bool = False, reason: str = "", by: Author = "tick"
) -> list[Change]:
    """A new value for something critical, pinned or preferred is so too. The end of one is none of those."""
    of_taste = old.kind in ("preference", "instruction") and new.kind != "instruction"
    inherited: dict[str, Any] = {
        "kind": "preference" if of_taste else "fact" if new.kind == "episode" else new.kind
    }
    if not ended:
        inherited |= {"pinned": new.pinned or old.pinned, **critical_as_either(old, new)}
    elif new.unsure or new.claim.negated:
        inherited |= {"critical": False, "unsure": False}
    over: dict[str, Any] = {"state": "superseded", "ended_at": new.last_said_at, "successor": new.id}
    reason = reason or (_ENDED if ended else _UPDATED)
    return [
        change("superseded", old, reason, source=new.sources[0], by=by, **over),
        change(None, new, **inherited),
    ]


def critical_as_either(old: Memory, new: Memory) -> dict[str, bool]:
    """For one memory that takes the place of two. No question is asked if either settles it."""
    sure = any(each.critical and not each.unsure for each in (old, new))
    critical = old.critical or new.critical
    return {"critical": critical, "unsure": critical and not sure}


def link(old: Memory, new: Memory, by: Author = "tick") -> Change:
    revisers = (*old.revised_by, new.id)[-_MAX_LINKS:]
    return change("linked", old, _MAY_CORRECT, source=new.sources[0], by=by, revised_by=revisers)


def _has_evidence(old: Memory, new: Memory) -> bool:
    """Words in common, or a change of the same attribute. What happened stays true unless it is denied."""
    if old.kind == "episode" and not (new.claim.negated or (old.claim.numbers and new.claim.numbers)):
        return False
    same = old.attribute == new.attribute != "other"
    changed = same and bool(new.cue or new.attribute in _ONE_AT_A_TIME)
    return _of_one_matter(old, new) if changed else _share_a_word(old, new)


def _of_one_matter(old: Memory, new: Memory) -> bool:
    """The reader is sure of itself even on scraps such as "now 2 june", which could be about anything.

    So with no word in common, the earlier must say whom it is about, and the two must be of a kind.
    Only a plan is often called off in words that are nothing like it.
    """
    says_whom = Trait.FIRST_PERSON in Trait(traits_of(old.text)) or old.subject not in (SELF, SOMEONE)
    of_a_kind = old.attribute == new.attribute not in _CATCH_ALLS
    called_off = old.attribute == "plan" and bool(new.cue)
    akin = of_a_kind or called_off or old.cosine(new.vector, new.vector_model) >= _AKIN
    return _share_a_word(old, new) or (says_whom and akin)


def _share_a_word(a: Memory, b: Memory) -> bool:
    return any(term[0].isalpha() for term in a.claim.terms & b.claim.terms)


def _leaves_unnamed(old: Memory, new: Memory) -> bool:
    """Whether the later words pass over the drug or allergen of a critical memory, and so may add to it.

    A drug's name is taken to be the longest uncommon word.
    """
    named = {term for term in old.claim.terms if term[0].isalpha()}
    if old.attribute != "allergy":
        named = set(sorted(named - COMMON_WORDS, key=lambda term: (len(term), term))[-1:])
    return old.critical and not old.unsure and not named <= new.claim.terms


def _are_two_dangers(a: Memory, b: Memory) -> bool:
    old, new = sorted((a, b), key=lambda each: each.order)
    return new.critical and not new.cue and _leaves_unnamed(old, new) and _leaves_unnamed(new, old)


def _names(memory: Memory, subject: str) -> bool:
    """Whether one of the person's own statements speaks of this other subject, as "I have a cat" does."""
    named = set(words.terms(subject)) if subject not in (SELF, SOMEONE) else set[str]()
    return memory.subject == SELF and not named.isdisjoint(words.terms(memory.text))


def _open_to(old: Memory, new: Memory) -> bool:
    """A superseded memory can still learn that it ended sooner, when history arrives out of order."""
    ended_later = old.state == "superseded" and old.ended_at is not None and new.last_said_at < old.ended_at
    return old.holds or ended_later


def _beyond_doubt(new: Memory, outdated: Sequence[Compared]) -> list[Compared]:
    """A word as bare as "it's off" could end any of several things, and then ends none."""
    evident = [
        (old, found)
        for old, found in outdated
        if old.claim.terms & new.claim.terms or old.attribute == new.attribute != "plan"
    ]
    return evident or list(outdated) * (len(outdated) == 1)
