"""Vectors, and the choice of the model that makes them."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float32]


@dataclass(frozen=True)
class EmbedderChoice:
    model: str
    connection: str = ""
    """The name of a stored connection. Empty for a built-in model, as is all that follows."""
    url: str = ""
    hosted: bool = False
    dimensions: int = 0
    signature: tuple[float, ...] = ()
    """Tells this model from another that later goes by its name."""


MULTILINGUAL = EmbedderChoice("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
