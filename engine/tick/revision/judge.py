"""Whether a later statement revises an earlier one.

No similarity threshold can tell: "25 mg" and "50 mg" look alike, and so do "my sister" and "my
brother". So rules retire what they can explain, a classifier what it is nearly sure of, and whatever
either merely suspects is linked.
"""

from collections.abc import Callable, Mapping

from ...language import words
from ...language.patterns import one_of, pattern
from ...language.reading.attributes import measures_something_else
from ...language.reading.claims import PREPOSITIONS
from ...language.reading.cues import Cue
from ...language.reading.lexicon import FAMILY
from ...language.reading.shelf_life import expiry
from ...language.reading.slot_forms import ASKED_BY
from ...language.reading.subjects import SELF, same_subject
from ...model.memory import Memory
from .by_attribute import same_attribute
from .by_contrast import contradicted, one_name_swapped, one_part_swapped, other_choice
from .by_ending import names_what_ended, said_to_have_ended
from .by_slot import role_refilled, same_slot
from .classifier import Classifier
from .verdict import Revision, Verdict
from .weights import CLASSIFIERS

_UNRELATED = Revision(Verdict.UNRELATED)
_LONG_AGO_DAYS = 400
_OVERRULES = -0.5
"""Below these log odds, what a rule finds only likely is linked. Above them, anything is linked at least."""
_CLOSENESS_PER_SCORE = 0.1
_POINTS_ELSEWHERE = pattern(r"(?:it|its|that|they)\b")
_WITH_FAMILY = pattern(
    rf"\bwith (?:an?|\d|two|three|four|five) (?:\w+ )?(?P<who>{one_of(','.join(FAMILY))})s?\b"
)
_RULES: list[tuple[Callable[[Memory, Memory], Verdict], str]] = [
    (said_to_have_ended, "You said that it had ended"),
    (same_slot, "You gave a new value for something that has only one"),
    (contradicted, "You later said the opposite"),
    (other_choice, "You said the same of something else"),
    (one_name_swapped, "You said the same of another name"),
    (one_part_swapped, "You said that it had changed"),
]


def revision(old: Memory, new: Memory, classifiers: Mapping[str, Classifier] = CLASSIFIERS) -> Revision:
    if old.speaker != new.speaker or "facet" in (old.kind, new.kind) or old.sources == new.sources:
        return _UNRELATED
    ruled = by_rules(old, new)
    if _is_vague(old) or _says_more(old, new) or _of_two_things(old, new):
        return Revision(min(ruled.verdict, Verdict.MAYBE), ruled.closeness)
    explained = ruled.verdict >= (Verdict.LIKELY if new.cue == Cue.CHANGED else Verdict.SURE)
    if explained or not open_to_classifier(old, new):
        return ruled
    classifier = classifiers.get(
        new.vector_model if old.vector_model == new.vector_model else "", classifiers[""]
    )
    return _weighed(
        ruled, classifier.score(classifier.evidence(old, new, ruled.verdict)), classifier.threshold
    )


def _weighed(ruled: Revision, score: float, threshold: float) -> Revision:
    """What the rules found, given the classifier's log odds. Of two candidates the likelier is closer."""
    if score >= threshold or (ruled.verdict == Verdict.LIKELY and score >= _OVERRULES):
        reason = (
            ruled.reason if ruled.verdict == Verdict.LIKELY else "You said something newer of the same thing"
        )
        return Revision(Verdict.LIKELY, ruled.closeness + score * _CLOSENESS_PER_SCORE, reason)
    return Revision(Verdict.MAYBE, ruled.closeness) if ruled.verdict or score >= _OVERRULES else _UNRELATED


def open_to_classifier(old: Memory, new: Memory) -> bool:
    """What is always in the context is retired only for a reason that a rule can give."""
    if old.always or old.edited or new.claim.adds or not new.claim.terms or not _can_follow(old, new):
        return False
    was, now = ({slot.name for slot in each.claim.slots} & ASKED_BY.keys() for each in (old, new))
    if old.claim.terms <= new.claim.terms and old.claim.negated == new.claim.negated:
        return False  # It is said again, with more.
    if was and now and was.isdisjoint(now):
        return False  # A town and a country, or a home and an employer.
    acted_on = new.subject == SELF and set(words.terms(old.subject)) & set(words.terms(new.text)[:2])
    return bool(same_subject(old.subject, new.subject) or (old.subject != SELF and acted_on))


def by_rules(old: Memory, new: Memory) -> Revision:
    closeness = _closeness(old, new)
    if role_refilled(old, new):
        return Revision(Verdict.SURE, closeness, "Someone else has that role now")
    found = [(rule(old, new), reason) for rule, reason in _RULES] if may_retire(old, new) else []
    if found or _can_follow(old, new):  # An attribute says for itself whose it is.
        found.append((same_attribute(old, new), "You gave the same thing a new value"))
    verdict, reason = max(found, key=lambda each: each[0], default=(Verdict.UNRELATED, ""))
    if verdict > Verdict.UNRELATED:
        return Revision(verdict, closeness, reason)
    return Revision(Verdict.MAYBE if _suspicious(old, new, closeness) else Verdict.UNRELATED, closeness)


def may_retire(old: Memory, new: Memory) -> bool:
    """The sanity checks that hold whoever suggests a retirement, a model included."""
    one_subject = same_subject(old.subject, new.subject) or names_what_ended(old, new)
    return one_subject and old.speaker == new.speaker and _can_follow(old, new)


def _is_vague(memory: Memory) -> bool:
    """Two statements about "it" need not be about one thing."""
    return bool(_POINTS_ELSEWHERE.match(memory.text)) and not (memory.claim.numbers or memory.claim.slots)


def _of_two_things(old: Memory, new: Memory) -> bool:
    """As a front gate's code and a back gate's are, or a printer's model and its age."""
    before, after = old.claim, new.claim
    if before.numbers and after.numbers and not (after.ended or old.critical):
        nouns = (term for term in before.modifiers if term in after.modifiers and term.isalpha())
        pairs = ((before.modifiers[noun], after.modifiers[noun]) for noun in nouns)
        if any((a + b).isalpha() and a not in after.terms and b not in before.terms for a, b in pairs):
            return True
        if not new.cue and _for_different_things(before.sequence[-2:], after.sequence[-2:]):
            return True
    return not new.cue and measures_something_else(old.text, new.text)


def _for_different_things(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    """As a size "in dresses" and a size "in shoes" are."""
    return a != b and all(len(end) == 2 and end[0] in PREPOSITIONS and end[1].isalpha() for end in (a, b))


def _says_more(old: Memory, new: Memory) -> bool:
    """A new job leaves the children of "I'm a nurse with two kids", so that is linked and not retired."""
    family = _WITH_FAMILY.search(old.text)
    return family is not None and set(words.terms(family["who"])).isdisjoint(words.terms(new.text))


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
