"""Reading the labels, in the notation of `guide.md`. All are model-labelled.

`labelled/` points into the public conversations by hash and offset. `written/` is model-written text.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...engine.language.reading.judgement import Passage
from ...engine.language.reading.passages import last_question
from ...engine.language.sentences import Range, trimmed
from .corpus import Conversation, Turn

FOLDER = Path(__file__).parent
WRITTEN = "written"

Targets = Mapping[str, str | bool]
"""The right answers for one clause or pair, by output. One that is missing was not labelled."""

_VOICES = {"-": "own", "?": "request", "h": "hedged", "q": "quoted", "i": "imagined"}
_KINDS = {"f": "fact", "p": "preference", "i": "instruction", "e": "episode"}
_EFFECTS = {"u": "update", "e": "ending", "p": "partial", "r": "repeat", "b": "both", "n": "unrelated"}
_KEPT = re.compile(r"(?P<kind>[fpie])(?P<who>[so])\.(?P<attribute>[a-z]+)(?P<marks>[!^<]*)")


@dataclass(frozen=True)
class LabelledPassage:
    passage: Passage
    targets: Sequence[Targets]
    source: str
    held_out: bool = False
    turn: Turn | None = None
    sampled: bool = True
    """False for those picked for their talk of health, which no rate may be measured on."""


@dataclass(frozen=True)
class LabelledPair:
    earlier: str
    later: str
    effect: str
    source: str
    held_out: bool = False


def targets(label: str) -> Targets:
    if kept := _KEPT.fullmatch(label):
        marks = kept["marks"]
        return {
            "voice": "own",
            "worth": True,
            "kind": _KINDS[kept["kind"]],
            "attribute": kept["attribute"],
            "about_another": kept["who"] == "o",
            "critical": "!" in marks,
            "change": "^" in marks,
            "leans": "<" in marks,
        }
    return {"voice": _VOICES[label], "worth": False, "critical": False}


def real_passages(conversations: Sequence[Conversation], name: str = "clauses") -> Iterator[LabelledPassage]:
    turns = _by_key(conversations)
    for key, how, *labelled in _rows(name):
        conversation, turn = turns[key]
        places, labels = zip(*(each.split(":", 1) for each in labelled), strict=True)
        passage = Passage(turn.text, [_range(place) for place in places], last_question(turn.before))
        yield LabelledPassage(
            passage,
            [*map(targets, labels)],
            conversation.source,
            conversation.held_out,
            turn,
            how == "random",
        )


def real_pairs(conversations: Sequence[Conversation], name: str = "pairs") -> Iterator[LabelledPair]:
    turns = _by_key(conversations)
    for first, earlier, second, later, label in _rows(name):
        (conversation, old), (_, new) = turns[first], turns[second]
        texts = old.text[slice(*_range(earlier))], new.text[slice(*_range(later))]
        yield LabelledPair(*texts, _EFFECTS[label], conversation.source, conversation.held_out)


def written_passages() -> Iterator[LabelledPassage]:
    """Each line is `question >> {label}clause {label}clause`, with or without the question."""
    for line in _lines(FOLDER.glob("written/messages*.txt")):
        question, _, marked = line.replace("\\n", "\n").rpartition(" >> ")
        _, *pieces = re.split(r"\{([^{}]*)\}", marked)
        text, clauses = "", list[Range]()
        for words in pieces[1::2]:
            text += words
            clauses.append(trimmed(text, len(text) - len(words), len(text)))
        passage = Passage(text, clauses, last_question(question) or question)
        yield LabelledPassage(passage, [*map(targets, pieces[::2])], WRITTEN)
    for text, critical in critical_sentences("written/critical.jsonl"):
        known = {"critical": True, "worth": True, "voice": "own"} if critical else {"critical": False}
        yield LabelledPassage(Passage(text, [(0, len(text))]), [known], WRITTEN)


def written_pairs(files: str = "written/pairs*.txt") -> Iterator[LabelledPair]:
    """A line `= statement`, then a line `label statement` for each later one."""
    earlier = ""
    for line in _lines(FOLDER.glob(files)):
        if line[0] == "=":
            earlier = line[2:]
        else:
            yield LabelledPair(earlier, line[2:], _EFFECTS[line[0]], WRITTEN)


def critical_sentences(files: str) -> list[tuple[str, bool]]:
    return [(row["text"], row["critical"]) for row in map(json.loads, _lines(FOLDER.glob(files)))]


def _by_key(conversations: Sequence[Conversation]) -> dict[str, tuple[Conversation, Turn]]:
    """A turn that is in two conversations counts as set aside if either is."""
    in_order = sorted(conversations, key=lambda each: each.held_out)
    return {turn.key: (each, turn) for each in in_order for turn in each.said}


def _rows(name: str) -> list[list[str]]:
    return [line.split() for line in _lines(FOLDER.glob(f"labelled/{name}.txt"))]


def _lines(files: Iterator[Path]) -> list[str]:
    return [line for file in sorted(files) for line in file.read_text("utf-8").split("\n") if line.strip()]


def _range(place: str) -> Range:
    start, end = place.split("-")
    return int(start), int(end)
