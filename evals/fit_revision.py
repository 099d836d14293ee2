"""Fit the classifier of revisions, and measure it: `python -m perdure.evals.fit_revision`."""

import asyncio
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

import numpy as np

from ..adapters.embedders.minilm import MiniLM
from ..engine.memory.drafting import draft
from ..engine.memory.rules import RuleExtractor
from ..engine.model.journal import Message
from ..engine.model.memory import Memory
from ..engine.model.reading import MessageInContext
from ..engine.ports.embedder import Embedder
from ..engine.tick.revision import weights
from ..engine.tick.revision.classifier import Classifier
from ..engine.tick.revision.judge import by_rules, open_to_classifier, revision
from ..engine.tick.revision.verdict import Verdict
from .caching import CachingEmbedder
from .replay import START, throwaway

_PAIRS = Path(__file__).with_name("revision")
_FOLDS = 6
_PENALTY = 0.5
_STEPS = 10
_FALSE_SHARE = 0.008
"""How many of the pairs that both hold the classifier may retire, in cross-validation, beyond the rules."""


@dataclass(frozen=True)
class Pair:
    """The memories of two messages, a month apart."""

    topic: str
    earlier: Sequence[Memory]
    later: Sequence[Memory]
    update: bool

    def __iter__(self) -> Iterator[tuple[Memory, Memory]]:
        return ((old, new) for old in self.earlier for new in self.later)

    @property
    def judged(self) -> list[tuple[Memory, Memory]]:
        return [each for each in self if open_to_classifier(*each)]

    def retired(self, classifiers: Mapping[str, Classifier]) -> bool:
        return any(revision(old, new, classifiers).verdict >= Verdict.LIKELY for old, new in self)


async def pairs(name: str, embedder: Embedder) -> list[Pair]:
    """An update is also tried against the first statement beside its target, which it must leave alone."""
    rows = [json.loads(line) for line in (_PAIRS / f"{name}.jsonl").read_text("utf-8").splitlines()]
    found: list[Pair] = []
    async with throwaway(embedder) as player:
        extractor = RuleExtractor(player.entity.store.index, embedder)

        async def read(text: str, day: int) -> list[Memory]:
            at = START + timedelta(days=day)
            message = Message("me", f"day {day}", "user", text, at, at, place=day)
            return [
                draft(message, each, embedder.name)
                for each in (await extractor.read([MessageInContext(message)]))[0].proposals
            ]

        for row in rows:
            topic, earlier = row["topic"], await read(row["earlier"], 0)
            found += [Pair(topic, earlier, await read(text, 30), False) for text in row["beside"]]
            for text in row["updates"]:
                later, bystander = await read(text, 30), await read(row["beside"][0], 0)
                found += [Pair(topic, earlier, later, True), Pair(topic, bystander, later, False)]
    return found


def fit(training: Sequence[Pair], vector_model: str) -> Classifier:
    """By Newton's method, with a penalty on the squared weights. It has no threshold yet."""
    blank = Classifier(vector_model, np.inf, {})
    rows = [
        (blank.evidence(old, new, by_rules(old, new).verdict), pair.update)
        for pair in training
        for old, new in _examples(pair)
    ]
    names = sorted({name for evidence, _ in rows for name in evidence})
    x = np.array([[evidence.get(name, 0) for name in names] for evidence, _ in rows], np.float64)
    y = np.array([update for _, update in rows], np.float64)
    fitted = np.zeros(len(names))
    for _ in range(_STEPS):
        p = 1 / (1 + np.exp(-x @ fitted))
        curvature = (x.T * (p * (1 - p))) @ x + _PENALTY * np.eye(len(names))
        fitted = fitted - np.linalg.solve(curvature, x.T @ (p - y) + _PENALTY * fitted)
    return replace(blank, weights={name: round(float(w), 2) for name, w in zip(names, fitted, strict=True)})


def _examples(pair: Pair) -> list[tuple[Memory, Memory]]:
    """Of an update's clauses only one need do the revising: the nearest, a word of change counting too."""

    def nearness(each: tuple[Memory, Memory]) -> float:
        return by_rules(*each).closeness + 0.15 * bool(each[1].cue)

    return sorted(pair.judged, key=nearness)[-1:] if pair.update else pair.judged


def tuned(training: Sequence[Pair], vector_model: str) -> Classifier:
    """With the threshold that cross-validation allows. Whole topics are held out together."""
    topics = sorted({pair.topic for pair in training})
    folds = [topics[fold::_FOLDS] for fold in range(_FOLDS)]
    fits = [fit([pair for pair in training if pair.topic not in fold], vector_model) for fold in folds]
    blind = {topic: fitted for fold, fitted in zip(folds, fits, strict=True) for topic in fold}
    holding = [pair for pair in training if not pair.update]
    scores = sorted((_top_score(pair, blind[pair.topic]) for pair in holding), reverse=True)
    threshold = round(scores[int(_FALSE_SHARE * len(holding))] + 0.01, 2)
    verdicts = [pair.retired({"": replace(blind[pair.topic], threshold=threshold)}) for pair in training]
    report(f"Training, cross-validated, {vector_model or 'words alone'}", training, verdicts)
    return replace(fit(training, vector_model), threshold=threshold)


def _top_score(pair: Pair, classifier: Classifier) -> float:
    ruled = ((old, new, by_rules(old, new).verdict) for old, new in pair.judged)
    scores = (classifier.score(classifier.evidence(*each)) for each in ruled if each[2] < Verdict.LIKELY)
    return max(scores, default=-np.inf)


def report(title: str, tested: Sequence[Pair], retired: Sequence[bool]) -> None:
    def share(update: bool) -> str:
        flags = [flag for pair, flag in zip(tested, retired, strict=True) if pair.update == update]
        return f"{sum(flags)}/{len(flags)} ({sum(flags) / len(flags):.1%})"

    print(f"{title:<52} stale retired {share(True):<17} true retired {share(False)}")


def save(classifiers: Sequence[Classifier]) -> None:
    lines = ['"""Written by `python -m perdure.evals.fit_revision`."""', ""]
    lines += ["from .classifier import Classifier", "", "CLASSIFIERS = {"]
    for each in classifiers:
        name = json.dumps(each.vector_model)
        lines += [f"    {name}: Classifier(", f"        {name},", f"        {each.threshold},", "        {"]
        lines += [f'            "{feature}": {weight},' for feature, weight in each.weights.items()]
        lines += ["        },", "    ),"]
    Path(weights.__file__).write_text("\n".join([*lines, "}", ""]), "utf-8")


async def main(embedder: Embedder) -> None:
    await embedder.prepare()
    if not embedder.status.ready:
        raise SystemExit(embedder.status.detail)

    training = await pairs("training", embedder)
    classifiers = [tuned(training, model) for model in ("", embedder.name)]
    save(classifiers)

    tested = await pairs("held_out", embedder)
    ruled = [any(by_rules(*each).verdict >= Verdict.LIKELY for each in pair) for pair in tested]
    report("held_out, rules alone", tested, ruled)
    for each in classifiers:
        verdicts = [pair.retired({"": each}) for pair in tested]
        report(f"held_out, {each.vector_model or 'words alone'}", tested, verdicts)


if __name__ == "__main__":
    asyncio.run(main(CachingEmbedder(MiniLM())))
