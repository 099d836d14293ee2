"""Multi-Session Chat (Xu et al., ACL 2022) as replay scripts: find the turn behind each noted line."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from .script import Event

_START = datetime(2026, 1, 5, 18, tzinfo=UTC)


def events(sample: Mapping[str, Any], budget: int) -> Iterator[Event]:
    """Sittings a week apart. Whoever speaks first is the person, and what was noted of them is asked."""
    yield Event("reset")
    person = sample["sessions"][0]["turns"][0]["speaker"]
    noted: dict[str, list[str]] = {}
    for week, sitting in enumerate(sample["sessions"]):
        for place, turn in enumerate(sitting["turns"]):
            id, own = f"{week}.{place}", turn["speaker"] == person
            at = _START + timedelta(weeks=week, minutes=place)
            yield Event("say", id, at, turn["text"].strip(), role="user" if own else "assistant")
            if own and turn.get("noted", "").strip() and turn["text"].strip():
                noted.setdefault(turn["noted"].strip(), []).append(id)
    at = _START + timedelta(weeks=len(sample["sessions"]))
    for line, evidence in noted.items():
        extra = {"evidence": evidence, "category": "noted", "answer": line}
        yield Event("ask", f"q{evidence[0]}", at, line, budget=budget, extra=extra)
