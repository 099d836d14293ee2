"""Running the reader's network, and turning its outputs into judgements."""

from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...engine.language.reading.judgement import Comparison, Judgement, Passage
from ..embedders.encoder import is_readable
from ..embedders.runtime import open_session
from .inputs import CHOICES, COLUMNS, FLAGS, NETWORK, Inputs, Window

Logits = NDArray[np.float32]


class Network:
    def __init__(self, file: Path = NETWORK) -> None:
        self._inputs, self._session = Inputs(), open_session(file)

    def judge(self, passage: Passage) -> list[Judgement]:
        readable = [(a, b) for a, b in passage.clauses if _is_readable(passage.text[a:b])]
        windows = self._inputs.windows(Passage(passage.text, readable, passage.question))
        judged = dict(zip(readable, map(_judgement, self._run(windows)), strict=True))
        return [judged.get(clause, Judgement()) for clause in passage.clauses]

    def compare(self, pair: tuple[str, str]) -> Comparison:
        if not all(map(_is_readable, pair)):
            return Comparison()
        [logits] = self._run([self._inputs.pair(*pair)])
        odds = np.exp(logits[COLUMNS["effect"]] - logits[COLUMNS["effect"]].max())
        chances = dict(zip(CHOICES["effect"], (odds / odds.sum()).tolist(), strict=True))
        return Comparison(**{field.name: chances[field.name] for field in fields(Comparison)})

    def _run(self, windows: Iterable[Window]) -> list[Logits]:
        """One at a time: a batch is quantised as a whole, so its rows would sway each other."""
        found: list[Logits] = []
        for window in windows:
            inputs = {"ids": np.array([window.ids]), "segments": np.array([window.segments])}
            [[tokens]] = self._session.run(None, inputs)
            found += [tokens[part].mean(axis=0) for part in window.parts]
        return found


def _is_readable(text: str) -> bool:
    return text.isascii() or is_readable(text)


def _judgement(logits: Logits) -> Judgement:
    chosen: dict[str, Any] = {
        name: CHOICES[name][int(logits[COLUMNS[name]].argmax())] for name in ("voice", "kind", "attribute")
    }
    chosen |= {name: float(1 / (1 + np.exp(-logits[COLUMNS[name]][0]))) for name in FLAGS}
    return Judgement(**chosen)
