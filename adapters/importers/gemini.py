"""Gemini, from Google Takeout's My Activity: an entry for each prompt with its reply, the newest first."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, tzinfo

from ...engine.model.imports import Finding, Note, Said, Talk, fingerprint
from .markup import plain_text
from .threads import NEVER, attachments, conversation
from .times import read_activity_time, read_time
from .values import Object, as_list, as_object, as_text

_FORMAT = "Gemini"
_PRODUCT = re.compile("Gemini|Bard")
_PROMPTED = re.compile(r"(?:Prompted|Asked)\s")
_LABELLED = re.compile(r"[^:：\n]{2,25}(?::\s|：)")
"""How Google introduces a prompt in some other languages. It labels other activity so too, with no reply."""
_CHAT = re.compile(r"gemini\.google\.com/(?:app|gem/\w+)/(?:c/)?(\w+)")
_NOT_A_PROMPT = Note("skipped", "entry", "not a prompt, or worded in a language that is not known")


def opens(record: Object) -> bool:
    return "title" in record and bool(_PRODUCT.search(as_text(record.get("header"))))


def continues(first: Object, record: Object) -> bool:
    return opens(record)


def read(run: Sequence[Object], zone: tzinfo) -> Iterator[Finding]:
    """Prompts that name no chat are grouped by their day."""
    yield Talk(_FORMAT, "", [])
    chats = defaultdict[str, list[Said | Note]](list)
    timed = [
        (read_time(each.get("time"), zone) or read_activity_time(as_text(each.get("time")), zone), each)
        for each in reversed(run)
    ]
    for at, entry in sorted(timed, key=lambda each: each[0] or NEVER):
        title, items = as_text(entry["title"]), map(as_object, as_list(entry.get("safeHtmlItem")))
        reply = plain_text("".join(as_text(item.get("html")) for item in items))
        if not (opening := _PROMPTED.match(title) or (reply and _LABELLED.match(title))):
            yield _NOT_A_PROMPT
            continue
        prompt = title[opening.end() :].strip()
        key = fingerprint(int(at.timestamp()) if at else as_text(entry.get("time")), "".join(prompt.split()))
        named = _CHAT.search(f"{entry.get('titleUrl')} {entry.get('details')}")
        turns = chats[(named[1] if named else f"{at.astimezone(UTC):%Y-%m-%d}") if at else "undated"]
        turns += [attachments(len(as_list(entry.get("attachedFiles")))), Said(key, "user", prompt, at)]
        if reply:
            turns.append(Said(f"{key} reply", "assistant", reply, at))
    for id, turns in chats.items():
        yield from conversation(_FORMAT, id, None, turns)
