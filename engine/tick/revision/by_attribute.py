"""One particular thing, named both times, with another value of the same sort."""

from collections.abc import Mapping

from ...language import words
from ...language.reading.attributes import Attribute, preposition, read_attribute, values_in, values_of
from ...language.reading.lexicon import FILLER, ONE_AT_A_TIME, RELATIONS, stems
from ...language.reading.subjects import SELF, same_subject
from ...model.memory import Memory
from .verdict import Verdict

_PEOPLE = frozenset(term for relation in RELATIONS for term in words.terms(relation))
_ONE_PERSON = stems(" ".join(ONE_AT_A_TIME))
_WHEN = {"weekday", "month"}


def same_attribute(old: Memory, new: Memory) -> Verdict:
    after = read_attribute(new.text)
    if after is None or new.claim.adds or old.claim.negated or new.claim.negated:
        return Verdict.UNRELATED
    if after.thing <= _PEOPLE - _ONE_PERSON:
        return Verdict.UNRELATED  # "My son is Tom" leaves room for another son.
    before = read_attribute(old.text)
    if before and after.thing <= before.thing and _same_owner(before.thing, after.thing):
        if after.thing == before.thing:
            return Verdict.SURE if _replaces(before, after) else Verdict.UNRELATED
        both_ours = (after.owner == "our") == (before.owner == "our")
        if (both_ours or not after.owner) and _replaces(before, after):
            return Verdict.LIKELY
    elif after.changed and _is_about(old, new, after) and _differ(values_in(old.text[1:]), values_of(after)):
        return Verdict.LIKELY
    return Verdict.UNRELATED


def _same_owner(before: frozenset[str], after: frozenset[str]) -> bool:
    return before & _PEOPLE == after & _PEOPLE


def _replaces(before: Attribute, after: Attribute) -> bool:
    was, now = values_of(before), values_of(after)
    if after.changed or before.changed:
        return _differ(was, now)
    if after.thing <= _PEOPLE and "name" not in now:
        return False
    if "name" in now and preposition(before) != preposition(after):
        return False
    # "60 square metres" and "20 minutes from work" measure different things.
    rest, new_rest = _other_words(before, was), _other_words(after, now)
    return _differ(was, now) and ("number" not in now or rest <= new_rest or new_rest <= rest)


def _other_words(attribute: Attribute, values: Mapping[str, frozenset[str]]) -> set[str]:
    terms = {term for term in words.terms(attribute.value) if term.isalpha()}
    return terms.difference(FILLER, *values.values())


def _differ(was: Mapping[str, frozenset[str]], now: Mapping[str, frozenset[str]]) -> bool:
    if "word" in was or "word" in now:
        was, now = ({"name": each.get("name") or each.get("word", frozenset())} for each in (was, now))
    return any(not (was[sort] <= now[sort] or now[sort] <= was[sort]) for sort in was.keys() & now.keys())


def _is_about(old: Memory, new: Memory, changed: Attribute) -> bool:
    """Whether an earlier statement of any shape speaks of the thing that has changed."""
    said = frozenset(words.terms(old.text))
    if changed.thing <= _PEOPLE and not values_of(changed).keys() & _WHEN:
        return False
    by_another = old.subject != SELF and not same_subject(old.subject, new.subject)
    if by_another and changed.thing.isdisjoint(words.terms(old.subject)):
        return False
    return changed.thing <= said | old.claim.kinds and _same_owner(said, changed.thing)
