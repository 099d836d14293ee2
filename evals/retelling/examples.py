"""The examples, and how a reader does on them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...engine.language import words
from ...engine.language.reading.retelling import RetellingReader
from ..intervals import Rate


@dataclass(frozen=True)
class Example:
    kind: Literal["summary", "order", "no"]
    text: str
    subject: str = ""


def examples(name: Literal["fitted", "set_aside"]) -> list[Example]:
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines()
    return [Example(**json.loads(line)) for line in lines]


def score(reader: RetellingReader, cases: Sequence[Example]) -> dict[str, Rate]:
    read = [(case, reader.read(case.text)) for case in cases]
    found = [(case, got) for case, got in read if got and case.subject]
    return {
        "requests recognised": Rate.of(bool(got) for case, got in read if case.subject),
        "look-alikes mistaken": Rate.of(bool(got) for case, got in read if not case.subject),
        "order told from summary": Rate.of(got.in_order == (case.kind == "order") for case, got in found),
        "subjects' terms kept": Rate.of(
            term in got.terms for case, got in found for term in words.terms(case.subject)
        ),
    }
