"""The network's inputs and the columns of its output. Fitting and reading share them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import get_args

from ...engine.language.reading.judgement import Attribute, Effect, Passage, StatedKind, Voice
from ...engine.language.tokens import GAP
from ..embedders.runtime import open_tokenizer

NETWORK = Path(__file__).with_name("reader.onnx")

CHOICES: dict[str, tuple[str, ...]] = {
    "voice": get_args(Voice),
    "kind": get_args(StatedKind),
    "attribute": get_args(Attribute),
    "effect": get_args(Effect),
}
FLAGS = ("worth", "critical", "change", "leans", "about_another")
_WIDTHS = {name: len(options) for name, options in CHOICES.items()} | dict.fromkeys(FLAGS, 1)
COLUMNS = {
    name: slice(end - _WIDTHS[name], end)
    for name, end in zip(_WIDTHS, accumulate(_WIDTHS.values()), strict=True)
}
WIDTH = sum(_WIDTHS.values())

_START, _STOP, _PAIR = 101, 102, 1
_WINDOW, _CLAUSE, _CONTEXT, _GAP = 112, 64, 32, 12
_GAP_CHARS = 80
_SHARED = 2
"""Added to the segment of a token that is on both sides of a pair."""


@dataclass(frozen=True)
class Window:
    ids: Sequence[int]
    segments: Sequence[int]
    parts: Sequence[slice]
    """The tokens whose outputs are averaged, for each answer."""


class Inputs:
    def __init__(self) -> None:
        self._token_ids = open_tokenizer(Path(__file__).with_name("tokenizer.json"))

    def windows(self, passage: Passage) -> Iterator[Window]:
        """The first follows the question. The rest follow the passage's opening, which says what it is."""
        text, at = passage.text, 0
        context = self._ids(passage.question, _CONTEXT)
        body, parts = list[int](), list[slice]()
        for start, end in passage.clauses:
            gap = self._ids(text[max(at, start - _GAP_CHARS) : start], _CLAUSE)[-_GAP:]
            clause = self._ids(text[start:end], _CLAUSE) or [_STOP]
            if parts and len(body) + len(gap) + len(clause) > _WINDOW:
                yield _window(context, body, parts)
                context, body, parts = self._ids(text[: passage.clauses[0][1] + _GAP_CHARS], _CONTEXT), [], []
            body += gap + clause
            parts.append(slice(len(body) - len(clause), len(body)))
            at = end
        if parts:
            yield _window(context, body + self._ids(text[at : at + _GAP_CHARS], _GAP), parts)

    def pair(self, earlier: str, later: str) -> Window:
        """Without their final stops, from which the network would learn who wrote them and nothing else."""
        first, second = (self._ids(each.rstrip(".! "), _CLAUSE) for each in (earlier, later))
        ids = [_PAIR, *first, _STOP, *second, _STOP]
        shared = {*first} & {*second}
        segments = [(at > len(first) + 1) + _SHARED * (id in shared) for at, id in enumerate(ids)]
        return Window(ids, segments, [slice(0, len(ids))])

    def _ids(self, text: str, most: int) -> list[int]:
        """The tokenizer drops line breaks, which often mark where a paste begins."""
        text = text[: 8 * most].replace("\r", "").replace("\n", " ¶ ").replace("’", "'").replace(GAP, " ")
        return self._token_ids(text, most + 2)[1:-1] if text.strip() else []


def _window(context: Sequence[int], body: Sequence[int], parts: Sequence[slice]) -> Window:
    head = [_START, *context, _STOP] if context else [_START]
    moved = [slice(part.start + len(head), part.stop + len(head)) for part in parts]
    return Window([*head, *body, _STOP], [0] * len(head) + [1] * (len(body) + 1), moved)
