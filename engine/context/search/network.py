"""A score from features: a weighted sum, and a few hidden units for what depends on the kind of question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...ports.index import Scores

BIAS, OUTPUT = "(bias)", "(output)"


@dataclass(frozen=True)
class Network:
    names: Sequence[str]
    inputs: Scores
    """A row for each feature and one for the bias. The first column is the plain sum's."""
    outputs: Scores

    @classmethod
    def of(cls, weights: Mapping[str, Sequence[float]]) -> "Network":
        names = [name for name in weights if name not in (BIAS, OUTPUT)]
        inputs = np.array([weights[name] for name in (*names, BIAS)], np.float32)
        return cls(names, inputs, np.array(weights[OUTPUT], np.float32))

    def score(self, columns: Mapping[str, Scores]) -> Scores:
        matrix = np.array([columns[name] for name in self.names])
        # Not a matrix product, which would wake a pool of threads for a few microseconds of work.
        sums: Scores = np.einsum("fh,fn->hn", self.inputs[:-1], matrix) + self.inputs[-1][:, None]
        return sums[0] + np.einsum("h,hn->n", self.outputs, np.tanh(sums[1:]))
