"""Whether two memories that both hold cannot both be true."""

from ...language.reading.judgement import Comparison
from ...language.reading.subjects import same_subject
from ...model.memory import Memory

_LIKELIER_THAN_NOT = 0.5


def why_in_conflict(found: Comparison, *, flagged: bool) -> str:
    """A reason to ask the person, or "". `flagged` says that a model took the later for a correction."""
    if found.outdates >= _LIKELIER_THAN_NOT:
        denies = found.ending > found.update
        return "One seems to deny the other" if denies else "The later one looks like a correction"
    if found.outdates + found.partial >= _LIKELIER_THAN_NOT:
        return "The later one may replace the earlier"
    return "The model took the later one for a correction" if flagged else ""


def comparable(old: Memory, new: Memory) -> bool:
    """Events do not conflict, and what expires settles itself."""
    lasting = all(
        each.kind != "episode" and not (each.expires_at or each.muted or each.rejected) for each in (old, new)
    )
    return lasting and same_subject(old.subject, new.subject)
