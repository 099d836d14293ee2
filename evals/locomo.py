"""LoCoMo (Maharana et al., ACL 2024) as replay scripts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from .script import Event

_EVIDENCE = re.compile(r"D:?(\d+):(\d+)")


_VERBS = {
    "I": {"does": "do", "has": "have", "is": "am"},
    "you": {"does": "do", "has": "have", "is": "are", "was": "were"},
}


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


def nameless(script: Iterable[Event], *, reworded: bool = True) -> Iterator[Event]:
    """As one person, who is the first speaker, and an assistant. `reworded` questions say "I" and "you"."""
    names: list[str] = []
    for event in script:
        if event.speaker and event.speaker not in names:
            names.append(event.speaker)
        if event.op == "say":
            event = replace(event, speaker="", role="user" if event.speaker == names[0] else "assistant")
        elif event.op == "ask" and reworded:
            event = replace(
                event, text=_as_said(_as_said(event.text, names[0], "I", "my"), names[1], "you", "your")
            )
        yield event


def _as_said(question: str, name: str, pronoun: str, possessive: str) -> str:
    verbs = _VERBS[pronoun]
    question = re.sub(rf"\b{re.escape(name)}['’]s?(?!\w)", possessive, question)

    def agreeing(match: re.Match[str]) -> str:
        return (f"{verbs[match[1].lower()]} " if match[1] else "") + pronoun

    return re.sub(rf"\b(?:((?i:{'|'.join(verbs)})) )?{re.escape(name)}\b", agreeing, question)
