"""Whether two memories that both hold cannot both be true."""

from ...language.patterns import pattern
from ...language.reading.lexicon import ADDS_UP, SCHEDULE
from ...language.reading.subjects import SELF, same_subject
from ...model.memory import Memory
from ...tick.revision.judge import revision
from ...tick.revision.verdict import Verdict

_OWN_LIFE = pattern(r"\W*(?:\w+, )?(?:i|im|we|my|our)\b")
_TASTES = frozenset(["like", "prefer"])


def why_in_conflict(old: Memory, new: Memory, *, flagged: bool) -> str:
    """A reason to ask the person, or "". `flagged` says that a model took the later for a correction."""
    if not _comparable(old, new):
        return ""
    a, b = old.claim, new.claim
    same_verb = a.verb == b.verb or {a.verb, b.verb} <= _TASTES
    if a.negated != b.negated and same_verb and _nested(a.terms, b.terms):
        return "One seems to deny the other"
    if a.negated == b.negated and not a.negated:
        for was, now in ((x, y) for x in a.slots for y in b.slots if x.name == y.name):
            if was.value.isdisjoint(now.value):
                return "They give two answers to what usually has one"
        if same_verb and _differ_only_in_a_value(old, new):
            return "They differ in a number or a time"
    if revision(old, new).verdict >= Verdict.LIKELY:
        return "The later one looks like a correction"
    return "The model took the later one for a correction" if flagged and a.terms & b.terms else ""


def _comparable(old: Memory, new: Memory) -> bool:
    """Events do not conflict, what expires settles itself, and a remark on the world is nobody's fact."""
    return (
        old.speaker == new.speaker
        and old.sources != new.sources
        and same_subject(old.subject, new.subject)
        and not new.claim.adds
        and all(
            each.kind not in ("episode", "facet")
            and not (each.expires_at or each.muted)
            and (each.subject != SELF or each.always or _OWN_LIFE.match(each.text))
            for each in (old, new)
        )
    )


def _nested(a: frozenset[str], b: frozenset[str]) -> bool:
    return bool(a and b) and (a <= b or b <= a) and len(a ^ b) <= 2


def _differ_only_in_a_value(old: Memory, new: Memory) -> bool:
    was, now = old.claim.choices, new.claim.choices
    names = [n for n in ("number", *SCHEDULE) if n in was and n in now and was[n].isdisjoint(now[n])]
    values = frozenset[str]().union(*(was[name] | now[name] for name in names))
    rest = old.claim.terms - values
    if len(names) != 1 or rest != new.claim.terms - values:
        return False
    return bool(rest) and (names == ["number"] or old.claim.verb not in ADDS_UP)
