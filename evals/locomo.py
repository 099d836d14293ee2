"""LoCoMo (Maharana et al., ACL 2024) as replay scripts."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from .script import Event

_EVIDENCE = re.compile(r"D:?(\d+):(\d+)")


def events(sample: Mapping[str, Any], budget: int) -> Iterator[Event]:
    """One conversation, then its questions of categories 1 to 4, each with its `evidence` ids."""
    yield Event("reset")
    said = list(_messages(sample["conversation"]))
    yield from said
    known = {event.id for event in said}
    at = max(event.at for event in said if event.at) + timedelta(days=1)
    for number, question in enumerate(sample["qa"]):
        cited = _EVIDENCE.findall(" ".join(question.get("evidence", ())))
        evidence = sorted({f"D{int(session)}:{int(turn)}" for session, turn in cited} & known)
        if evidence and question["category"] <= 4:
            extra = {
                "evidence": evidence,
                "category": question["category"],
                "answer": str(question["answer"]),
            }
            yield Event("ask", f"q{number}", at, question["question"], budget=budget, extra=extra)


def _messages(conversation: Mapping[str, Any]) -> Iterator[Event]:
    for name, turns in conversation.items():
        if re.fullmatch(r"session_\d+", name):
            when = conversation[f"{name}_date_time"]
            at = datetime.strptime(when, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            for turn in turns:
                photo = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
                yield Event("say", turn["dia_id"], at, turn["text"].strip() + photo, speaker=turn["speaker"])
