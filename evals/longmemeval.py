"""LongMemEval (Wu et al., ICLR 2025) as replay scripts."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from .script import Event


def events(sample: Mapping[str, Any], budget: int) -> Iterator[Event]:
    """One haystack in time order, then its question with the `evidence` and any `outdated` ids.

    Ids are made up here, because the publishers' give the label away.
    """
    sittings = sorted(
        zip(map(_time, sample["haystack_dates"]), sample["haystack_sessions"], strict=True),
        key=lambda pair: pair[0],
    )
    yield Event("reset")
    evidence: list[list[str]] = []
    for number, (at, turns) in enumerate(sittings):
        said = [(f"{number}.{place}", turn) for place, turn in enumerate(turns) if turn["content"].strip()]
        for place, (id, turn) in enumerate(said):
            yield Event("say", id, at + timedelta(seconds=place), turn["content"], role=turn["role"])
        evidence += filter(None, [[id for id, turn in said if turn.get("has_answer")]])
    required = -1 if sample["question_type"] == "knowledge-update" else 0
    extra = {
        "evidence": [id for ids in evidence[required:] for id in ids],
        "outdated": [id for ids in evidence[:required] for id in ids],
        "category": sample["question_type"],
        "answer": str(sample["answer"]),
        "unanswerable": sample["question_id"].endswith("_abs"),
    }
    at = _time(sample["question_date"])
    yield Event("ask", sample["question_id"], at, sample["question"], budget=budget, extra=extra)


def _time(text: str) -> datetime:
    day, _, clock = text.split()
    return datetime.strptime(f"{day} {clock}", "%Y/%m/%d %H:%M").replace(tzinfo=UTC)
