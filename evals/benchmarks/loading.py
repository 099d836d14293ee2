"""The publishers' files, or parts of them, as benchmarks. Any may be gzipped."""

import gzip
import json
import zlib
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...engine.model.errors import BadInput
from .. import beam, locomo, longmemeval, msc, prefeval
from ..script import Event, read_script
from .answer_sentences import labelled
from .hashing import digest
from .model import Benchmark, History, Question

Retelling = Callable[[Iterable[Event]], Iterable[Event]]

_DAMAGED_GZIP = (EOFError, zlib.error, gzip.BadGzipFile)
_BUDGET = 2_000
_PREFERENCE_BUDGET = 1_000
_SMALL_BUDGET = 500
_LOCOMO_CATEGORIES = {"1": "multi-hop", "2": "temporal", "3": "open-domain", "4": "single-hop"}


def load_locomo(file: Path, limit: int | None = None, *, retold: Retelling = iter) -> Benchmark:
    data: dict[str, str] = {}
    with _reading(file, "LoCoMo"):
        histories = [
            _history(sample["sample_id"], retold(locomo.events(sample, _BUDGET)), _LOCOMO_CATEGORIES)
            for sample in read_samples(file, data)[:limit]
        ]
        return Benchmark("LoCoMo", _checked(histories), "whole", _BUDGET, data)


def load_nameless_locomo(file: Path, limit: int | None = None) -> Benchmark:
    return replace(load_locomo(file, limit, retold=locomo.nameless), title="Nameless LoCoMo")


def load_longmemeval(file: Path, limit: int | None = None) -> Benchmark:
    data: dict[str, str] = {}
    with _reading(file, "LongMemEval"):
        histories = [
            _history(sample["question_id"], longmemeval.events(sample, _BUDGET), {})
            for sample in read_samples(file, data)[:limit]
        ]
        return labelled(Benchmark("LongMemEval", _checked(histories), "sentence", _BUDGET, data))


def load_beam(folder: Path, limit: int | None = None) -> Benchmark:
    """`folder` has a numbered folder for each chat."""
    data: dict[str, str] = {}
    histories: list[History] = []
    with _reading(folder, "BEAM"):
        for chat in sorted(folder.glob("*/chat.json"), key=lambda file: int(file.parent.name))[:limit]:
            name, files = chat.parent.name, [chat, *chat.parent.rglob("probing_questions.json")]
            if len(files) != 2:
                raise ValueError(f"chat {name} needs one probing_questions.json")
            said, asked = (json.loads(_read(file, data, f"{name}/")) for file in files)
            histories.append(_history(name, beam.events(said, asked, _BUDGET), {}))
        return labelled(Benchmark("BEAM", _checked(histories), "sentence", _BUDGET, data))


def load_msc(file: Path, limit: int | None = None) -> Benchmark:
    data: dict[str, str] = {}
    with _reading(file, "MSC"):
        samples = map(json.loads, _read(file, data).splitlines()[:limit])
        histories = [_history(each["id"], msc.events(each, _SMALL_BUDGET), {}) for each in samples]
        return Benchmark("MSC", _checked(histories), "sentence", _SMALL_BUDGET, data)


def load_lives(folder: Path) -> Benchmark:
    """Scripts like the everyday chat's, whose questions give the phrase wanted of each message."""

    def answered(event: Event) -> Event:
        phrases: dict[str, str] = event.extra.get("evidence", {})
        extra = {"category": event.extra.get("kind"), "answer": " ".join(phrases.values())}
        return replace(event, extra={**extra, "evidence": list(phrases)})

    data: dict[str, str] = {}
    scripts = {file.stem: read_script(_read(file, data)) for file in sorted(folder.glob("*.jsonl"))}
    histories = [_history(id, map(answered, script), {}) for id, script in scripts.items()]
    return Benchmark("Lives", _checked(histories), "sentence", 2_000, data)


def load_prefeval(folder: Path, filler: Path, limit: int | None = None) -> Benchmark:
    """`folder` has a file for each topic. `filler` is a LongMemEval file, whose user turns go between."""
    data: dict[str, str] = {}
    with _reading(filler, "LongMemEval"):
        sittings = (turns for sample in read_samples(filler, data) for turns in sample["haystack_sessions"])
        said = {turn["content"].strip() for turns in sittings for turn in turns if turn["role"] == "user"}
    between = sorted(said - {""})
    with _reading(folder, "PrefEval"):
        topics = {file.stem: read_samples(file, data) for file in sorted(folder.glob("*.json"))}
        histories = [
            _history(f"round-{round + 1}", prefeval.events(topics, between, round, _PREFERENCE_BUDGET), {})
            for round in prefeval.rounds(topics)[:limit]
        ]
        return Benchmark("PrefEval", _checked(histories), "sentence", _PREFERENCE_BUDGET, data)


@contextmanager
def _reading(path: Path, title: str) -> Generator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError, *_DAMAGED_GZIP) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise BadInput(f"{path} is not {title} data as published: {cause}.") from None


def read_samples(file: Path, hashes: dict[str, str]) -> list[Any]:
    """The file's hash is added to `hashes`."""
    return list(json.loads(_read(file, hashes)))


def _read(file: Path, hashes: dict[str, str], folder: str = "") -> bytes:
    data = file.read_bytes()
    hashes[folder + file.name] = digest(data)
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def _checked(histories: list[History]) -> list[History]:
    if not any(history.questions for history in histories):
        raise ValueError("it has no questions")
    if len({history.id for history in histories}) < len(histories):
        raise ValueError("two samples have the same id")
    return [replace(history, place=place) for place, history in enumerate(histories)]


def _history(id: object, events: Iterable[Event], categories: Mapping[str, str]) -> History:
    script = list(events)
    questions = [_question(event, categories) for event in script if event.op == "ask"]
    return History(str(id), [event for event in script if event.op == "say" and event.text], questions)


def _question(event: Event, categories: Mapping[str, str]) -> Question:
    assert event.at
    extra, category = event.extra, str(event.extra["category"])
    return Question(
        id=str(event.id),
        text=event.text,
        at=event.at,
        category=categories.get(category, category),
        answer=extra["answer"],
        evidence=tuple(extra["evidence"]),
        outdated=tuple(extra.get("outdated", ())),
        unanswerable=extra.get("unanswerable", False),
    )
