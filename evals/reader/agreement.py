"""How often a second, blind pass of labelling agreed with the first."""

from collections import Counter
from collections.abc import Sequence

from ..intervals import Rate
from ..report import table
from . import labels
from .corpus import Conversation

_OUTDATES = ("update", "ending")


def agreement(real: Sequence[Conversation]) -> str:
    first, second = (_clauses(real, name) for name in ("clauses", "clauses_again"))
    clauses = [(first[key], again) for key, again in second.items()]
    effects = {(each.earlier, each.later): each.effect for each in labels.real_pairs(real)}
    pairs = [(effects[e.earlier, e.later], e.effect) for e in labels.real_pairs(real, "pairs_again")]
    answers: dict[str, Sequence[tuple[object, object]]] = {
        **{name: [(a[name], b[name]) for a, b in clauses] for name in ("worth", "voice", "critical")},
        "pairs": pairs,
        "pairs, outdated or not": [(a in _OUTDATES, b in _OUTDATES) for a, b in pairs],
    }
    rows = [
        [name, str(Rate.of(a == b for a, b in both)), f"{kappa(both):.2f}"] for name, both in answers.items()
    ]
    return table(["label", "agreed", "kappa"], rows)


def kappa(answers: Sequence[tuple[object, object]]) -> float:
    """Cohen's: 1 for full agreement, and 0 for as much as chance would give."""
    first, second = (Counter(each) for each in zip(*answers, strict=True))
    chance = sum(first[answer] * second[answer] for answer in first) / len(answers) ** 2
    return (sum(a == b for a, b in answers) / len(answers) - chance) / (1 - chance)


def _clauses(real: Sequence[Conversation], name: str) -> dict[object, labels.Targets]:
    return {
        (each.turn, at): targets
        for each in labels.real_passages(real, name)
        for at, targets in zip(each.passage.clauses, each.targets, strict=True)
    }
