"""Fit MiniLM's probe for critical statements, and measure it: `python -m perdure.evals.fit_critical`."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..adapters.embedders.minilm import CRITICAL_PROBE, MiniLM
from ..adapters.embedders.probe import Probe
from ..engine.language.reading.critical import is_critical
from ..engine.model.embedding import Vector
from ..engine.ports.embedder import Embedder

_SENTENCES = Path(__file__).with_name("critical")
_FOLDS = 10
_PENALTY = 1.0
_STEPS = 400
_STEP_SIZE = 0.005
_MOMENTUM = 0.9
_BIAS = -3.5
"""Fixed, not fitted, so that text unlike any of the training sentences comes out as ordinary."""


@dataclass(frozen=True)
class Example:
    text: str
    critical: bool
    vector: Vector | None

    def likelihood(self, probe: Probe) -> float | None:
        return None if self.vector is None else probe.probability(self.vector)


async def examples(name: str, embedder: Embedder) -> list[Example]:
    rows = [json.loads(line) for line in (_SENTENCES / f"{name}.jsonl").read_text("utf-8").splitlines()]
    vectors = await embedder.embed([row["text"] for row in rows])
    return [Example(row["text"], row["critical"], vector) for row, vector in zip(rows, vectors, strict=True)]


def fit(training: Sequence[Example]) -> Probe:
    """Logistic regression with a penalty on the squared weights, by gradient descent."""
    vectors = np.array([e.vector for e in training if e.vector is not None], np.float64)
    labels = np.array([e.critical for e in training if e.vector is not None], np.float64)
    weights = velocity = np.zeros(vectors.shape[1])
    for _ in range(_STEPS):
        errors = 1 / (1 + np.exp(-(vectors @ weights + _BIAS))) - labels
        velocity = _MOMENTUM * velocity + vectors.T @ errors + _PENALTY * weights
        weights = weights - _STEP_SIZE * velocity
    return Probe(weights.astype(np.float32), _BIAS)


def cross_validated(training: Sequence[Example]) -> list[float | None]:
    """Each example's likelihood, from a probe that was fitted without it."""
    probes = [fit([e for at, e in enumerate(training) if at % _FOLDS != fold]) for fold in range(_FOLDS)]
    return [example.likelihood(probes[at % _FOLDS]) for at, example in enumerate(training)]


def report(title: str, tested: Sequence[Example], likelihoods: Sequence[float | None]) -> None:
    verdicts = {
        "rules alone": [is_critical(e.text, None) for e in tested],
        "probe alone": [(likelihood or 0) >= 0.5 for likelihood in likelihoods],
        "both": [is_critical(e.text, likelihood) for e, likelihood in zip(tested, likelihoods, strict=True)],
    }
    print(title)
    for method, flags in verdicts.items():
        found = [flag for e, flag in zip(tested, flags, strict=True) if e.critical]
        alarms = [flag for e, flag in zip(tested, flags, strict=True) if not e.critical]
        print(f"  {method:<12} found {_share(found):<20} false alarms {_share(alarms)}")


def _share(flags: Sequence[bool]) -> str:
    return f"{sum(flags)}/{len(flags)} ({sum(flags) / len(flags):.1%})"


async def main() -> None:
    embedder = MiniLM()
    await embedder.prepare()
    if not embedder.status.ready:
        raise SystemExit(embedder.status.detail)

    training = await examples("training", embedder)
    fit(training).save(CRITICAL_PROBE)
    report(f"Training sentences, {_FOLDS}-fold cross-validation", training, cross_validated(training))

    probe = Probe.load(CRITICAL_PROBE)
    for name, title in (("held_out", "Held-out sentences"), ("held_out_rare", "Held-out rare cases")):
        held_out = await examples(name, embedder)
        report(title, held_out, [example.likelihood(probe) for example in held_out])


if __name__ == "__main__":
    asyncio.run(main())
