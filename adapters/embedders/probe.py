"""A linear probe: one yes-or-no question, answered from a sentence's vector."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...engine.model.embedding import Vector


@dataclass(frozen=True)
class Probe:
    weights: Vector
    bias: float

    @classmethod
    def load(cls, path: Path) -> "Probe":
        saved = json.loads(path.read_text("utf-8"))
        return cls(np.array(saved["weights"], np.float32), saved["bias"])

    def save(self, path: Path) -> None:
        weights = [round(float(weight), 3) for weight in self.weights]
        path.write_text(json.dumps({"bias": round(self.bias, 3), "weights": weights}) + "\n", "utf-8")

    def probability(self, vector: Vector) -> float:
        return (1 + math.tanh((float(self.weights @ vector) + self.bias) / 2)) / 2
