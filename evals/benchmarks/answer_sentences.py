"""The sentences that bear the answers to 100 questions. They are model-labelled, and kept as offsets.

Each line of the file names a question, and the `parts` of its answer. A part lists the sentences of which any
one gives it, as a message's id with a start and an end. `check` starts the SHA-256 of those sentences, one to
a line, so that other data with the same ids is left unlabelled.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from .hashing import digest
from .model import Benchmark, History, Question

LABELS = Path(__file__).with_suffix(".jsonl")


def labelled(benchmark: Benchmark, file: Path = LABELS) -> Benchmark:
    rows = map(json.loads, file.read_text("utf-8").splitlines())
    labels = {(row["history"], row["question"]): row for row in rows if row["benchmark"] == benchmark.title}

    def marked(history: History, question: Question) -> Question:
        label = labels.get((history.id, question.id))
        return replace(question, answer_sentences=_sentences(label, history)) if label else question

    histories = [
        replace(history, questions=[marked(history, question) for question in history.questions])
        for history in benchmark.histories
    ]
    return replace(benchmark, histories=histories)


def _sentences(label: Mapping[str, Any], history: History) -> tuple[tuple[str, ...], ...]:
    parts = tuple(
        tuple(history.texts.get(id, "")[start:end] for id, start, end in part) for part in label["parts"]
    )
    text = "\n".join(sentence for part in parts for sentence in part)
    return parts if digest(text.encode(errors="replace")).startswith(label["check"]) else ()
