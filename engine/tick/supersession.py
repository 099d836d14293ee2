"""Supersession: link freely, retire carefully. Order is by when things were said, never by when stored."""

from collections.abc import Sequence
from typing import Any

from ..model.corrections import Author
from ..model.memory import Change, Memory, change
from .revision.judge import revision
from .revision.verdict import Revision, Verdict

_MAX_LINKS = 2
_CLEAR_LEAD = 0.1
_MAY_CORRECT = "Something you said later may correct it, so the two travel together"


def supersede(new: Memory, neighbours: Sequence[Memory]) -> list[Change]:
    """What one memory does to earlier ones, and later ones to it."""
    earlier = [
        (revision(old, new), old) for old in neighbours if old.order < new.order and _open_to(old, new)
    ]
    later = [(revision(new, other), other) for other in neighbours if other.order > new.order]
    retired = _retired(earlier)
    changes = [each for found, old in retired for each in retire(old, new, found.reason)]
    suspects = [old for found, old in _best_first(earlier) if old.holds and (found, old) not in retired]
    changes += [link(old, new) for old in suspects[:_MAX_LINKS] if new.id not in old.revised_by]
    if successors := [(found, other) for found, other in later if found.verdict >= Verdict.LIKELY]:
        found, first = min(successors, key=lambda pair: pair[1].order)
        return changes + retire(new, first, found.reason)
    return changes + [link(new, other) for _, other in _best_first(later)[:1]]


def retire(old: Memory, new: Memory, reason: str, by: Author = "tick") -> list[Change]:
    """What takes over from a critical memory or a preference is one too."""
    source = new.sources[0]
    ended: dict[str, Any] = {"state": "superseded", "ended_at": new.last_said_at, "successor": new.id}
    of_taste = old.kind in ("preference", "instruction") and new.kind != "instruction"
    kind = "preference" if of_taste else "fact" if new.kind == "episode" else new.kind
    inherited: dict[str, Any] = {
        "critical": new.critical or old.critical,
        "pinned": new.pinned or old.pinned,
        "kind": kind,
    }
    return [change("superseded", old, reason, source=source, by=by, **ended), change(None, new, **inherited)]


def link(old: Memory, new: Memory, by: Author = "tick") -> Change:
    revisers = (*old.revised_by, new.id)[-_MAX_LINKS:]
    return change("linked", old, _MAY_CORRECT, source=new.sources[0], by=by, revised_by=revisers)


def _open_to(old: Memory, new: Memory) -> bool:
    """A superseded memory can still learn that it ended sooner, when history arrives out of order."""
    ended_later = old.state == "superseded" and old.ended_at is not None and new.last_said_at < old.ended_at
    return old.holds or ended_later


def _retired(judged: Sequence[tuple[Revision, Memory]]) -> list[tuple[Revision, Memory]]:
    ranked = _best_first(judged)
    if sure := [pair for pair in ranked if pair[0].verdict == Verdict.SURE]:
        return sure
    likely = [pair for pair in ranked if pair[0].verdict == Verdict.LIKELY]
    unrivalled = len(likely) < 2 or likely[0][0].closeness - likely[1][0].closeness >= _CLEAR_LEAD
    return likely[:1] if unrivalled else []


def _best_first(judged: Sequence[tuple[Revision, Memory]]) -> list[tuple[Revision, Memory]]:
    related = [pair for pair in judged if pair[0].verdict > Verdict.UNRELATED]
    return sorted(related, key=lambda pair: pair[0], reverse=True)
