"""What comes of a model's grounded proposals. It can add, flag, link and retire, and never erase."""

from collections.abc import Collection, Iterator, Sequence

from ..model.journal import Message
from ..model.memory import Change, Memory, change
from ..model.reading import Statement
from ..tick.supersession import link, may_retire, retire
from .drafting import draft

_HARM = "The model judged that forgetting it could do harm"


def decide(
    message: Message,
    proposals: Sequence[Statement],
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
    drafted: Memory, proposal: Statement, known: dict[str, Memory], overruled: Collection[str]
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
    for target, effect in proposal.revises:
        if (old := known.get(target)) and old.id not in overruled:
            yield from _revised(old, known[new.id], proposal.reason, ended=effect == "ending")


def _revised(old: Memory, new: Memory, reason: str, *, ended: bool) -> list[Change]:
    if not old.holds or old.muted or old.order >= new.order or old.speaker != new.speaker:
        return []
    if may_retire(old, new) and not (old.pinned or old.edited):
        return retire(old, new, ended=ended, reason=reason, by="model")
    linked = link(old, new, "model")
    # A model's suspicion must not crowd out a correction that is linked already.
    return [linked] if set(old.revised_by) < set(linked.after.revised_by) else []
