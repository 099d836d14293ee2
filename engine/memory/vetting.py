"""What comes of a model's grounded proposals. It can add, flag, link and retire, and never erase."""

from collections.abc import Collection, Iterator, Sequence

from ..language.patterns import one_of, pattern
from ..language.reading.claims import Claim
from ..language.reading.cues import Cue
from ..model.journal import Message
from ..model.memory import Change, Memory, change
from ..model.reading import Proposal
from ..tick.dedupe import says_the_same
from ..tick.revision.judge import may_retire, revision
from ..tick.revision.verdict import Verdict
from ..tick.supersession import link, retire
from .drafting import draft

_HARM = "The model judged that forgetting it could do harm"
_RELATED = 0.35
"""The cosine from which two statements with no word in common may still concern one thing."""

_FAREWELL = one_of(r"""
    (?:packed|jacked) (?:it )?in, called it (?:a day|quits), walked away from, behind me,
    (?:is|are) history, a thing of the past, said goodbye to, through with, ya no, dejé, nicht mehr,
    aufgehört, arrêté, smesso, já não
""")
_SAYS_FAREWELL = pattern(rf"\b{_FAREWELL}\b|不再|やめ|辞め|เลิก")
"""Too loose for the rules to act on alone, but enough to back a model's judgement."""


def decide(
    message: Message,
    proposals: Sequence[Proposal],
    memories: Sequence[Memory],
    vector_model: str,
    overruled: Collection[str] = (),
) -> list[Change]:
    """`memories` are the message's own and the proposals' targets, as they now are.

    `overruled` names those on which the person has had the last word.
    """
    known = {memory.id: memory for memory in memories}
    changes: list[Change] = []
    for proposal in proposals:
        for each in _changes(draft(message, proposal, vector_model), proposal, known, overruled):
            known[each.after.id] = each.after
            changes.append(each)
    return changes


def _changes(
    drafted: Memory, proposal: Proposal, known: dict[str, Memory], overruled: Collection[str]
) -> Iterator[Change]:
    source = proposal.span.message
    same_words = (m for m in known.values() if m.id == drafted.id or m.spans[0].overlaps(proposal.span))
    new = next(same_words, drafted)
    if new is drafted:
        reason = _HARM if new.critical else "The model judged it worth remembering"
        yield Change("remembered", None, new, reason, source, "model")
    elif not new.holds or new.muted or new.edited:
        return
    elif proposal.critical and not new.critical and new.id not in overruled:
        yield change("flagged", new, _HARM, source=source, by="model", critical=True, state="live")
    old = known.get(proposal.target or "")
    if old and old.id not in overruled:
        yield from _revised(old, known[new.id], proposal.reason)


def _revised(old: Memory, new: Memory, reason: str) -> list[Change]:
    open_to_it = old.holds and not old.muted and old.order < new.order and old.speaker == new.speaker
    if not open_to_it or _repeats(old, new):
        return []
    if may_retire(old, new) and _borne_out(old, new):
        return retire(old, new, reason, "model")
    linked = link(old, new, "model")
    # A model's suspicion must not crowd out a correction that is linked already.
    has_room = set(old.revised_by) < set(linked.after.revised_by)
    return [linked] if has_room and _related(old, new) else []


def _repeats(old: Memory, new: Memory) -> bool:
    """Saying it again, with more detail or less."""
    a, b = old.claim, new.claim
    nested = bool(a.terms and b.terms) and (a.terms <= b.terms or b.terms <= a.terms)
    unchanged = (a.verb, a.negated) == (b.verb, b.negated) and not (b.ended or _turns(new))
    return says_the_same(old, new) or (nested and unchanged)


def _borne_out(old: Memory, new: Memory) -> bool:
    """Whether the words themselves speak of a change, and to this very thing."""
    before, after = old.claim, new.claim
    if old.pinned or old.edited or after.adds:
        return False
    if revision(old, new).verdict >= Verdict.LIKELY:
        return True
    if old.critical:
        return False
    if after.ended:
        named = before.terms | before.kinds | {before.verb}
        return not before.negated and any(2 * len(e.terms & named) > len(e.terms) for e in after.ended)
    hinted = new.cue == Cue.NOW or before.negated != after.negated
    return _same_matter(before, after) and (_turns(new) or (hinted and before.verb == after.verb != ""))


def _turns(memory: Memory) -> bool:
    return memory.cue == Cue.CHANGED or bool(_SAYS_FAREWELL.search(memory.text))


def _same_matter(a: Claim, b: Claim) -> bool:
    """Half of one's terms are in the other. Sharing a name is not enough: much can happen in Leeds."""
    x, y = (claim.terms - {*a.names, *b.names} for claim in (a, b))
    return bool(x & y) and 2 * len(x & y) >= min(len(x), len(y))


def _related(old: Memory, new: Memory) -> bool:
    a, b = old.claim, new.claim
    shared = (a.terms | a.kinds) & (b.terms | b.kinds)
    return bool(shared) or old.cosine(new.vector, new.vector_model) >= _RELATED
