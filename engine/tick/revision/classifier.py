"""A logistic regression over `features`, for the changes that no rule foresaw."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...model.memory import Memory
from .features import features
from .verdict import Verdict


@dataclass(frozen=True)
class Classifier:
    vector_model: str
    """Whose cosines it was fitted on. Empty for the one that goes by words alone."""
    threshold: float
    """The score from which it retires."""
    weights: Mapping[str, float]

    def evidence(self, old: Memory, new: Memory, by_rules: Verdict) -> dict[str, float]:
        return features(old, new, by_rules, old.cosine(new.vector, self.vector_model))

    def score(self, evidence: Mapping[str, float]) -> float:
        """The log odds that the later statement replaces the earlier."""
        return sum(self.weights.get(name, 0) * value for name, value in evidence.items())
