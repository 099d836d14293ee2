"""Reading a model's answer. One that cannot be read is a failure, never "nothing to remember"."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, cast

from ..model.errors import ProviderError
from ..model.journal import Message, Span
from ..model.memory import Memory
from ..model.reading import Statement
from .model_prompt import MAX_PROPOSALS

_LIST = re.compile(r'"proposals"\s*:\s*(?=\[)|(?:\A|```(?:json)?)\s*(?=\[)')
_UNREADABLE = "The model for memory gave an answer that could not be read. A larger model may do better."

# A model's own reason can paraphrase anything it was shown, where no erasure would find it.
_REASONS = {
    "add": "The model judged it worth remembering",
    "update": "The model judged that something you said later replaces it",
    "end": "The model judged that you said it had ended",
}

Entry = Mapping[str, object]


def read_answer(answer: str, message: Message, shown: Sequence[Memory]) -> list[Statement]:
    """The proposals that quote this message and name only memories that were shown."""
    proposals = (_proposal(entry, message, shown) for entry in _entries(answer))
    return list(filter(None, proposals))[:MAX_PROPOSALS]


def _entries(answer: str) -> list[Entry]:
    """Fences and chatter may surround the list, and the chatter may mention an empty one."""
    lists = [_list_at(answer, opening.end()) for opening in _LIST.finditer(answer)]
    if not lists or lists[-1] is None:
        raise ProviderError(_UNREADABLE)
    listed = next(filter(None, reversed(lists)), list[object]())
    entries = [cast(Entry, each) for each in listed if isinstance(each, dict)]
    readable = [entry for entry in entries if _is_whole(entry)]
    if listed and not readable:
        raise ProviderError(_UNREADABLE)
    return readable


def _list_at(answer: str, start: int) -> list[Any] | None:
    try:
        return json.JSONDecoder(strict=False).raw_decode(answer, start)[0]
    except (ValueError, RecursionError):
        return None


def _is_whole(entry: Entry) -> bool:
    action = _word(entry, "action")
    return isinstance(entry.get("quote"), str) if action in _REASONS else bool(action)


def _proposal(entry: Entry, message: Message, shown: Sequence[Memory]) -> Statement | None:
    action, kind = _word(entry, "action"), _word(entry, "kind")
    if action not in ("add", "update", "end"):
        return None
    numbered = {str(number): memory.id for number, memory in enumerate(shown, 1)}
    target = None if action == "add" else numbered.get(str(entry.get("memory")))
    span = _located(str(entry["quote"]), message)
    if span is None or (action != "add" and target is None):
        return None
    kind = kind if kind in ("preference", "episode") else "fact"
    effect = "ending" if action == "end" else "update"
    return Statement(
        span,
        kept=True,
        reason=_REASONS[action],
        kind=kind,
        critical=entry.get("critical") is True,
        revises=[(target, effect)] if target else [],
    )


def _word(entry: Entry, name: str) -> str:
    value = entry.get(name)
    return value.strip().lower() if isinstance(value, str) else ""


def _located(quote: str, message: Message) -> Span | None:
    """Where these very words are. Case, spacing, a final stop and the curl of an apostrophe may differ."""
    words = quote.replace("’", "'").strip(' \n."“”').split()
    found = re.search(r"\s+".join(map(re.escape, words)), message.text.replace("’", "'"), re.IGNORECASE)
    return Span(message.id, *found.span()) if words and found else None
