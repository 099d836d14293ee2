"""Whether a message is in a prompt. Every system is held to the same test."""

from collections.abc import Collection, Sequence

from ...engine.language.sentences import sentences
from ...engine.model.turns import Turn, size
from .model import Context, History, Question, Standard


def inspect(
    prompt: Sequence[Turn], cited: Collection[str], history: History, question: Question, standard: Standard
) -> Context:
    """`cited` holds the ids of the messages that the system says it used."""
    written = _written(prompt)

    def present(id: str) -> bool:
        text = history.texts[id]
        if standard == "whole":
            return _flat(text) in written
        return id in cited and any(_flat(sentence) in written for sentence in _sentences(text))

    found = frozenset(filter(present, (*question.evidence, *question.outdated)))
    return Context(tuple(prompt), size(prompt), found)


def answer_share(prompt: Sequence[Turn], question: Question) -> float | None:
    """How many of the answer's parts have a sentence in the prompt, word for word. None if unlabelled."""
    if not (parts := question.answer_sentences):
        return None
    written = _written(prompt)
    return sum(any(_flat(sentence) in written for sentence in part) for part in parts) / len(parts)


def quotations(text: str, written: str) -> list[str]:
    """The stretches of a message that a prompt has: whole lines, or failing that their sentences."""
    lines = filter(None, map(str.strip, text.splitlines()))
    pieces = (piece for line in lines for piece in ([line] if line in written else _sentences(line)))
    return [piece for piece in pieces if piece in written]


def _sentences(text: str) -> list[str]:
    """Without the likes of a list's "1.", which any prompt may have."""
    every = [text[start:end] for start, end in sentences(text)]
    return [sentence for sentence in every if any(map(str.isalpha, sentence))] or every


def _written(prompt: Sequence[Turn]) -> str:
    return _flat(" ".join(turn.content for turn in prompt))


def _flat(text: str) -> str:
    return " ".join(text.split())
