"""BEAM (Tavakoli et al., ICLR 2026) as replay scripts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, cast

from ..engine.model.journal import MAX_MESSAGE_CHARS
from .script import Event

_PLAN_REFERENCE = re.compile(r"\s*->->[^\n]{0,40}$")
_ANSWERS = ("answer", "ideal_answer", "ideal_summary", "instruction_being_tested", "preference_being_tested")


def events(chat: Sequence[Mapping[str, Any]], questions: Mapping[str, Any], budget: int) -> Iterator[Event]:
    """One chat, a sitting for each batch, then each question that has evidence, two days after the last."""
    yield Event("reset")
    said = [event for batch in chat for event in _sitting(batch)]
    yield from said
    known = {event.id for event in said}
    at = max(event.at for event in said if event.at) + timedelta(days=2)
    for category, asked in questions.items():
        for number, question in enumerate(asked):
            sources: object = question.get("source_chat_ids")
            if evidence := [id for id in dict.fromkeys(_ids(sources)) if id in known]:
                answer = next((str(question[key]) for key in _ANSWERS if key in question), "")
                extra = {"evidence": evidence, "category": category, "answer": answer}
                yield Event(
                    "ask", f"{category}-{number}", at, question["question"], budget=budget, extra=extra
                )


def _sitting(batch: Mapping[str, Any]) -> Iterator[Event]:
    messages = [message for turn in batch["turns"] for message in turn]
    anchor = next(each["time_anchor"] for each in (batch, *messages) if each.get("time_anchor"))
    at = datetime.strptime(anchor, "%B-%d-%Y").replace(hour=9, tzinfo=UTC)
    for place, message in enumerate(messages):
        text = _PLAN_REFERENCE.sub("", message["content"]).strip()[:MAX_MESSAGE_CHARS]
        yield Event("say", str(message["id"]), at + timedelta(minutes=place), text, role=message["role"])


def _ids(sources: object) -> Iterator[str]:
    """Of an update, only the later value is evidence."""
    if isinstance(sources, dict):
        named = cast("dict[str, object]", sources)
        sources = named.get("updated_info") or list(named.values())
    if isinstance(sources, list):
        yield from (id for each in cast("list[object]", sources) for id in _ids(each))
    elif sources is not None:
        yield str(sources)
