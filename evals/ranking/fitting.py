"""Fitting a network by a softmax in which each piece of evidence competes with all that is not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...engine.context.search.network import Network
from ...engine.ports.index import Scores

_BATCHES, _EPOCHS = 10, 24
_RATE, _SHRINK = 0.04, 0.005


@dataclass(frozen=True)
class Example:
    """One question's candidates, or one message's lines."""

    data: str
    fold: int
    columns: Mapping[str, Scores]
    wanted: NDArray[np.bool_]
    evidence: int
    """How many are wanted, whether or not they are among the candidates."""
    weight: float


@dataclass(frozen=True)
class _Batch:
    matrix: Scores
    owners: NDArray[np.intp]
    wanted: NDArray[np.bool_]
    weights: Scores

    @classmethod
    def of(cls, examples: Sequence[Example], names: Sequence[str], total: float) -> "_Batch":
        columns = [np.concatenate([each.columns[name] for each in examples]) for name in names]
        owners = np.repeat(np.arange(len(examples)), [len(each.wanted) for each in examples])
        weights = np.array([each.weight / each.evidence * _BATCHES / total for each in examples], np.float32)[
            owners
        ]
        matrix = np.column_stack([*columns, np.ones_like(columns[0])])
        return cls(matrix, owners, np.concatenate([each.wanted for each in examples]), weights)

    def slopes(self, inputs: Scores, outputs: Scores) -> list[Scores]:
        sums = self.matrix @ inputs
        hidden = np.tanh(sums[:, 1:])
        odds = np.exp(np.clip(sums[:, 0] + hidden @ outputs, -40, 40), dtype=np.float64)
        rivals = np.bincount(self.owners, odds * ~self.wanted)[self.owners]
        pulls = self.weights * self.wanted / (odds + rivals)
        pushes = odds * np.bincount(self.owners, pulls)[self.owners]
        errors = np.where(self.wanted, -pulls * rivals, pushes).astype(np.float32)
        back = np.column_stack([errors, errors[:, None] * outputs * (1 - hidden**2)])
        slopes = self.matrix.T @ back + _SHRINK * inputs, errors @ hidden + _SHRINK * outputs
        return [slope.astype(np.float32) for slope in slopes]


def fit(examples: Sequence[Example], names: Sequence[str], units: int) -> Network:
    """By Adam, from a fixed seed."""
    dice = np.random.default_rng(0)
    usable = [each for each in examples if each.wanted.any()]
    total = sum(each.weight for each in usable)
    batches = [
        _Batch.of(usable[start::_BATCHES], names, total) for start in range(min(_BATCHES, len(usable)))
    ]
    shapes = (len(names) + 1, units + 1), (units,)
    values = [dice.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    steps = _EPOCHS * len(batches)
    for step in range(1, steps + 1):
        rate = _RATE * min(1, 2 * (1 - step / steps)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        slopes = batches[step % len(batches)].slopes(values[0], values[1])
        for value, mean, square, slope in zip(values, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            value -= rate * mean / (np.sqrt(square) + 1e-8)
    return Network(names, values[0].round(2), values[1].round(2))
