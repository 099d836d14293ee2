"""Two statements that are alike but for one part: a "not", a number, a day, a name."""

from ...language.patterns import pattern
from ...language.reading.claims import PREPOSITIONS, Claim
from ...language.reading.cues import Cue
from ...language.reading.lexicon import ADDS_UP, ALTERNATIVES, SCHEDULE, stems
from ...model.memory import Memory
from .verdict import Verdict

_MEASURED = pattern(r"""
    [$€£]\d|\d ?[a-z%]|\b(?:\w+) (?:times|hours|days|kids|children)\b|\b(?:have|has|got|at|is|are) (?!an? )\w+
""")
_THE_ONE = pattern(r" (?:my|our|the) ")
_SWITCHING = stems("switch change move swap upgrade go")
_HAS_ONE = stems("bank shop park study train wake sleep stay")
_UNITS = stems("am pm time week month")
_ANY_CHOICE = frozenset[str]().union(*(ALTERNATIVES[name] for name in SCHEDULE))


def contradicted(old: Memory, new: Memory) -> Verdict:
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


def other_choice(old: Memory, new: Memory) -> Verdict:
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
    one_number = changed == ["number"] and len(now["number"] - was["number"]) == 1
    counted = one_number and bool(_MEASURED.search(new.text)) and "year" not in after.terms
    counted = counted or (changed in (["rank"], ["colour"]) and after.verb == "" and len(frame) > 1)
    exclusive = after.verb == "prefer" == before.verb or "instruction" == old.kind == new.kind
    if frame == new_frame and ((counted and frame) or exclusive) and len(changed) == 1:
        return Verdict.SURE
    timed = any(name in (*SCHEDULE, "number") for name in changed)
    piles_up = not timed and after.verb in ADDS_UP and new.cue < Cue.CHANGED
    shared = len(frame & new_frame)
    if (new.cue or exclusive) and not piles_up:
        fewer = min(len(frame), len(new_frame))
        if shared and shared >= (fewer / 2 if new.cue == Cue.CHANGED or fewer > 2 else fewer):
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


def one_name_swapped(old: Memory, new: Memory) -> Verdict:
    """As in "We do our weekly shop at Tesco", then "We do the weekly shop at Aldi"."""
    before, after = old.claim, new.claim
    if after.adds or before.negated or after.negated or old.critical or new.kind == "episode":
        return Verdict.UNRELATED
    kept = [term for term in before.sequence if term not in before.names]
    alike = before.verb == after.verb not in ADDS_UP and kept == [
        t for t in after.sequence if t not in after.names
    ]
    swapped = before.names and after.names and set(before.names).isdisjoint(after.names)
    particular = len(set(kept) - PREPOSITIONS) > 1 and _THE_ONE.search(old.text) and _THE_ONE.search(new.text)
    return Verdict.LIKELY if alike and swapped and particular else Verdict.UNRELATED


def one_part_swapped(old: Memory, new: Memory) -> Verdict:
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
