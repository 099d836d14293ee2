"""Areas of life. "I keep halal" and "Where can I get tapas?" are far apart, but both are near food."""

from dataclasses import dataclass

import numpy as np

from ...model.embedding import Vector
from ...ports.embedder import Embedder

_DOMAINS = (
    "eating, cooking and going out for a meal",
    "what to drink",
    "the body, illness and treatment",
    "sleep, stress and peace of mind",
    "keeping fit and playing sport",
    "what to wear",
    "washing, grooming and looks",
    "the house and the things in it",
    "the town or area where one lives",
    "getting from place to place, by road, rail or air",
    "holidays, visits and nights away",
    "earning a living, the office and colleagues",
    "school, study and picking up a skill",
    "spending, saving and buying things",
    "devices, apps and the internet",
    "family, partners and bringing up children",
    "friends, company and celebrations",
    "faith, ethics and politics",
    "keeping and caring for animals",
    "nature, weather and being outside",
    "stories to read or watch",
    "listening to and making music",
    "play, pastimes and making things",
    "paperwork, the law and officials",
)
_SHARPNESS, _UNRELATED = 20, 0.1


@dataclass(frozen=True)
class Domains:
    anchors: Vector
    """A row for each area."""

    @classmethod
    async def seen_by(cls, embedder: Embedder) -> "Domains":
        return cls(np.array([vector for vector in await embedder.embed(_DOMAINS) if vector is not None]))

    def of(self, vector: Vector) -> Vector:
        """Where a text lies. The product of two of these is 1 for the same area, and 0 for none in common."""
        cosines = np.einsum("ad,d->a", self.anchors, vector)
        odds = np.exp(_SHARPNESS * cosines)
        return np.sqrt(odds / odds.sum()) * (cosines > _UNRELATED)
